import pytest
from playwright.sync_api import expect

POSITION = {"infection": {"groups": [["london"]]}, "epidemics": 1, "player_deck": {"drawn": 2}}


@pytest.mark.parametrize(
    ("locale", "language", "london", "epidemic"),
    [
        ("it-CH", "it", "Londra", "Epidemia"),
        ("zh-CN", "zh", "伦敦", "蔓延"),
        ("de-DE", "en", "London", "Epidemic"),
    ],
)
def test_a_phone_follows_its_browser(client, visit, locale, language, london, epidemic):
    client.start(position=POSITION)
    page = visit(locale=locale)
    client.play("draw")
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.get_by_text(london, exact=True).first).to_be_visible()
    expect(page.get_by_role("button", name=epidemic).first).to_be_visible()


def test_a_phone_can_switch_and_keeps_to_it(client, visit):
    client.start(position=POSITION)
    page = visit(locale="en-GB")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click(delay=500)
    page.get_by_role("radio", name="中文").click(delay=500)
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    page.goto(page.url.partition("#")[0])
    expect(page.locator("html")).to_have_attribute("lang", "zh")


def test_refusals_and_the_log_come_in_the_language_asked_for(client):
    client.start(position=POSITION, infection_deck="real")
    client.play("draw", city="london")
    refused = client.post("/api/commands?lang=it", {"type": "draw", "city": "london"})
    assert refused.json["error"]["message"].startswith("Londra è")
    assert "伦敦" in client.get("/api/log", {"Accept-Language": "fr, zh;q=0.5"}).body.decode()


def test_a_chinese_list_keeps_its_names_apart(client, visit):
    client.start(players=[{"name": "安"}, {"name": "明"}])
    page = visit(locale="zh-CN")
    page.evaluate("location.hash = 'history'")
    expect(page.locator(".history-games")).to_contain_text("安、明")
