from playwright.sync_api import expect


def go(page, place):
    page.evaluate("place => { location.hash = place }", place)
    return page.locator(".history")


def test_a_recap_names_the_ending_and_charts_each_turn(client, visit):
    position = {"outbreaks": 7, "epidemics": 1, "player_deck": {"drawn": 8}}
    client.start(infection_deck="real", position=position)
    client.play("draw", city="lima")
    client.play("draw", city="paris")
    client.play("epidemic", city="cairo")
    client.play("draw", city="cairo")
    client.play("outbreak", city="cairo")
    recap = go(visit(), "history/1")
    expect(recap.get_by_role("heading").first).to_have_text("Lost: too many outbreaks")
    expect(recap).to_contain_text("Turn 6: Cairo")
    expect(recap.get_by_role("img")).to_have_accessible_name(
        "Turns with an epidemic: 6. Outbreaks: turns 6."
    )
    recap.get_by_text("As a table").click()
    expect(recap.locator("tbody :is(th, td)")).to_have_text(["5", "0", "7", "6", "1", "8"])
    expect(recap.get_by_role("button", name="Delete")).to_have_count(0)


def test_games_are_paged_counted_deleted_and_resumed(client, visit):
    client.start(position={"outbreaks": 3})
    for outcome in ("won", "cubes", "won"):
        client.start(epidemics=6)
        client.play("set-outcome", outcome=outcome)
    for _ in range(18):
        client.start()
    page = visit()
    history = go(page, "history")
    games = history.locator(".history-games a")
    expect(history.locator(".history-wins tr")).to_have_text(["Players4", "6 epidemics2/3"])
    expect(games).to_have_count(20)
    history.get_by_role("button", name="Older").click()
    expect(games).to_contain_text(["The game is won", "Unfinished"])

    games.first.click()
    history.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Cancel").click()
    assert client.get("/api/games/2").status == 200
    history.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(history.locator(".history-record b").first).to_have_text("1/2")

    games.first.click()
    history.get_by_role("button", name="Resume").click()
    page.get_by_role("button", name="Switch games").click()
    expect(history).to_be_hidden()
    assert (client.state["game"], client.state["outbreaks"]) == (1, 3)
    expect(go(page, "history/2").get_by_role("link", name="All games")).to_be_visible()
    expect(history).to_contain_text(client.get("/api/games/2").json["error"]["message"])
