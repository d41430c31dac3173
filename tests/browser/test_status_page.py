from playwright.sync_api import expect


def test_the_page_follows_the_game(client, visit):
    page = visit(code=None)
    client.start(infection_deck="real", position={"outbreaks": 3})
    client.play("draw", city="sao-paulo")
    expect(page.locator("#title")).to_have_text("São Paulo")
    expect(page.locator("#steps")).to_have_text("Add 1 yellow")
    expect(page.locator("#outbreaks")).to_have_text("3 / 8")
