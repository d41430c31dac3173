import json

from playwright.sync_api import expect

from tests.support.axe import faults
from tests.support.phone import click_afresh


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def choose(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_a_game_is_downloaded_and_imported_and_faults_are_listed(client, visit):
    client.start(infection_deck="real", players=[{"name": "Zoë"}, {}])
    played = [client.play("draw", city=city) for city in ("lima", "paris")][-1]
    client.start(tracking="full", hands="private")
    page = visit(width=320, height=568, reduced_motion="reduce")
    page.get_by_role("link", name="History").click()
    page.get_by_role("button", name="Download the game in play").click()
    expect(page.get_by_role("dialog")).to_contain_text("every player's cards")
    page.get_by_role("button", name="OK", exact=True).click()
    assert download(page, "CSV") == ("pandemic-games.csv", client.get("/api/games.csv").body)

    page.get_by_role("link", name="Zoë").click()
    name, record = download(page, "Download this game")
    assert name == "pandemic-game-1.json"
    page.get_by_role("link", name="All games").click()
    page.get_by_role("button", name="Import a game").click()
    spoilt = json.loads(record)
    spoilt["box"]["copies"] = {"Limaa": 1, "Pariss": 1}
    choose(page, "a&b.json", json.dumps(spoilt).encode())
    lines = page.get_by_role("dialog").get_by_role("listitem")
    expect(lines).to_contain_text(["Limaa", "Pariss"])
    expect(lines.first).to_contain_text("a&b.json")
    assert (client.state["game"], faults(page)) == (2, [])

    choose(page, name, record.decode().encode("utf-16"))
    expect(page.locator("dialog[open]").last).to_contain_text("would count twice")
    click_afresh(page.get_by_role("button", name="Import again"))
    expect(page.locator(".history")).to_be_hidden()
    state = client.state
    assert state["game"] == 3
    assert all(state[key] == played[key] for key in ("players", "infection", "cubes", "prompt"))
