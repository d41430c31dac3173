import base64

from playwright.sync_api import expect


def click(page, key):
    with page.expect_response("**/api/panel/keys"):
        page.click(f"[data-key={key}]")


def type_key(page, key):
    with page.expect_response("**/api/panel/keys"):
        page.keyboard.press(key)


def expect_current_frame(page, client):
    frame = base64.b64encode(client.get("/api/panel/screen.png").body).decode()
    expect(page.locator("#frame")).to_have_attribute("src", f"data:image/png;base64,{frame}")


def test_a_whole_game_by_clicking_and_typing(client, visit):
    page = visit("/panel", width=900, height=800)
    assert "code" not in page.url
    while client.get("/api/state").status == 404:
        click(page, "outbreak")
    for _ in range(600):
        state = client.state
        if state["outcome"]:
            break
        if state["prompt"]["type"] in ("outbreak", "supply"):
            click(page, "outbreak")
        elif state["prompt"]["type"] == "turn" and state["epidemic_chance"] == 1:
            type_key(page, "e")
        else:
            type_key(page, "Space")
    assert state["outcome"] in ("outbreaks", "cubes")
    expect_current_frame(page, client)
    type_key(page, "u")
    assert client.state["outcome"] is None
    expect_current_frame(page, client)


def test_without_the_code_the_page_asks_for_it(client, visit):
    page = visit("/panel", code=None)
    page.fill("#code", "wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the table code.")
    page.fill("#code", "table7")
    page.keyboard.press("Enter")
    expect_current_frame(page, client)
