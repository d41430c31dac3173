from playwright.sync_api import expect

FULL_CAIRO = {"cubes": {"cairo": {"black": 3}}, "epidemics": 1, "player_deck": {"drawn": 2}}


def open_log(client, visit):
    client.start(infection_deck="real", players=[{"name": "<b>Ada"}, {}], position=FULL_CAIRO)
    for city in ("lima", "paris", "cairo"):
        client.play("draw", city=city)
    page = visit()
    page.get_by_role("link", name="Log").click()
    expect(page.locator(".log-play")).to_have_count(3)
    return page


def test_the_log_is_newest_first_and_goes_back_after_a_preview(client, visit):
    page = open_log(client, visit)
    client.play("answer", yes=True)
    plays = page.locator(".log-play")
    expect(plays).to_contain_text(["Outbreak 1 in Cairo", "Cairo, card 1", "Paris", "Lima"])
    expect(page.locator(".log-turn header")).to_have_text(["Turn 3<b>Ada", "Turn 2Player 2"])

    plays.filter(has_text="Paris").click()
    page.get_by_role("button", name="Go back to before it").click()
    preview = page.get_by_role("dialog")
    expect(preview.locator("ul")).to_contain_text("Riyadh -1 black")
    expect(preview.locator("ol > li")).to_have_text(
        ["Put Cairo back on top", "Put Paris back on top"]
    )
    expect(preview).not_to_contain_text("Lima")
    preview.get_by_role("button", name="Undo 3 plays").click()
    expect(plays).to_have_count(1)
    assert (client.state["infection"]["discard"], client.state["outbreaks"]) == (["lima"], 0)

    page.locator(".log").get_by_role("button", name="Redo").click()
    expect(plays).to_contain_text(["Paris", "Lima"])


def test_a_preview_that_the_game_has_outrun_cannot_be_accepted(client, visit):
    page = open_log(client, visit)
    page.locator(".log-play").first.click()
    page.get_by_role("button", name="Go back to before it").click()
    undo = page.get_by_role("dialog").get_by_role("button", name="Undo 1 play")
    expect(undo).to_be_enabled()
    client.play("answer", yes=False)
    expect(undo).to_be_disabled()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("out of date")
