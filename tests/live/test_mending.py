import pytest

# Fields that say how a state was reached, rather than what it is.
PASSING = ("revision", "game", "latest", "change", "text", "narration")
POSITION = {
    "cubes": {"cairo": {"black": 3}, "lima": {"yellow": 2}, "delhi": {"black": 2}},
    "epidemics": 1,
    "player_deck": {"drawn": 2},
    "infection": {
        "groups": [["cairo", "delhi", "essen", "lima", "osaka", "paris", "seoul", "tokyo"]]
    },
}
CAIRO, LIMA = ({"type": "outbreak", "city": city} for city in ("cairo", "lima"))
LIMA_FULL = {"type": "set-cubes", "city": "lima", "colour": "yellow", "cubes": 3}


def draw(city):
    return {"type": "draw", "city": city}


def enter(client, *entries):
    """Plays a game, and gives each entry's revision."""
    client.start(infection_deck="real", position=POSITION)
    commands = (draw(it) if isinstance(it, str) else it for it in entries)
    return [client.ok("/api/commands", command)["revision"] for command in commands]


def settled(client):
    return {key: value for key, value in client.state.items() if key not in PASSING}


def edit(action, play, *commands):
    return {"action": action, "play": play, "commands": commands}


@pytest.mark.parametrize(
    ("wrong", "action", "at", "new", "right"),
    [
        (
            "paris essen tokyo seoul osaka",
            "change",
            0,
            [draw("lima")],
            "lima essen tokyo seoul osaka",
        ),
        ("paris tokyo seoul", "insert", 1, [draw("essen")], "paris essen tokyo seoul"),
        ("paris essen tokyo", "remove", 1, [], "paris tokyo"),
        ("paris essen tokyo", "change", 1, [draw("cairo")], "paris cairo tokyo"),
        ("cairo paris", "change", 0, [draw("essen")], "essen paris"),
        (["paris", "cairo", CAIRO], "change", 0, [draw("essen")], ["essen", "cairo", CAIRO]),
        (["cairo", CAIRO, "paris"], "remove", 1, [], "cairo paris"),
        ("cairo paris", "insert", 1, [CAIRO], ["cairo", CAIRO, "paris"]),
        ([LIMA_FULL, "lima", LIMA, "paris"], "remove", 0, [], ["lima", LIMA, "paris"]),
    ],
)
def test_a_mended_game_equals_one_entered_correctly(client, wrong, action, at, new, right):
    wrong, right = (it.split() if isinstance(it, str) else it for it in (wrong, right))
    enter(client, *right)
    expected = settled(client)
    body = {"edits": [edit(action, enter(client, *wrong)[at], *new)]}
    before = client.state
    preview = client.ok("/api/mend/preview", body)
    assert client.state == before
    assert client.ok("/api/mend", body)["changes"] == preview["changes"]
    assert settled(client) == expected


def test_the_preview_says_what_would_change(client):
    body = {"edits": [edit("change", enter(client, "paris", "essen")[0], draw("lima"))]}
    assert client.ok("/api/mend/preview", body)["changes"][:4] == [
        "Paris (blue): 1 becomes 0",
        "Lima (yellow): 2 becomes 3",
        "Now in the discards: Lima",
        "No longer in the discards: Paris",
    ]


def test_a_mend_is_one_undo_step_and_the_log_and_record_tell_the_mended_game(client):
    first = enter(client, "paris", "essen", "tokyo")[0]
    client.ok("/api/mend", {"edits": [edit("change", first, draw("lima"))]})
    client.play("draw", city="seoul")
    steps = ["undo"] * 3 + ["redo"] * 3
    assert [" ".join(client.play(it)["infection"]["discard"]) for it in steps] == [
        "lima essen tokyo",
        "paris essen tokyo",
        "paris essen",
        "paris essen tokyo",
        "lima essen tokyo",
        "lima essen tokyo seoul",
    ]
    assert b"Paris" not in client.get("/api/log").body
    assert client.get("/api/record").json["plays"] == [
        draw(it) for it in ("lima", "essen", "tokyo", "seoul")
    ]
    mended_first = client.get("/api/log").json["turns"][0]["plays"][0]["revision"]
    assert client.play("undo", to=mended_first)["infection"]["discard"] == ["lima"]
    assert client.play("redo")["infection"]["discard"] == ["lima", "essen"]


def test_a_later_entry_that_becomes_impossible_is_named_and_two_edits_can_swap(client):
    plays = enter(client, "paris", "essen", "lima")
    before, first = client.state, edit("change", plays[0], draw("lima"))
    error = client.post("/api/mend", {"edits": [first]}).json["error"]
    assert (error["code"], error["play"]) == ("cannot-follow", plays[2])
    assert "“Lima, card 1 of 2” in turn 3" in error["message"]
    assert client.state == before
    client.ok("/api/mend", {"edits": [first, edit("change", plays[2], draw("paris"))]})
    assert client.state["infection"]["discard"] == ["lima", "essen", "paris"]


def test_what_cannot_be_mended(client):
    _, play, outbreak = enter(client, "paris", "cairo", CAIRO)
    no_card = client.post("/api/mend", {"edits": [edit("remove", play)]}).json["error"]
    assert (no_card["code"], no_card["play"]) == ("cannot-follow", outbreak)
    assert "Cairo" in no_card["message"]
    assert client.post("/api/mend", {"edits": [edit("remove", 999)]}).error == (422, "no-such-play")
    assert client.post("/api/mend", {"edits": [edit("change", play)]}).error == (
        422,
        "field-needed",
    )
    assert client.post("/api/mend", {"edits": [edit("remove", play)], "revision": 1}).status == 409
    client.start()
    dealt = client.play("draw")["revision"]
    assert client.post("/api/mend", {"edits": [edit("remove", dealt)]}).error == (
        422,
        "cannot-mend",
    )


def test_the_edit_that_fails_is_named(client):
    plays = enter(client, "paris", "essen")
    edits = [edit("change", plays[0], draw("lima")), edit("insert", plays[1], draw("miami"))]
    error = client.post("/api/mend/preview", {"edits": edits}).json["error"]
    assert (error["play"], error["edit"], error["forceable"]) == (None, 1, True)


def test_the_cards_that_could_have_come_before_a_play(client):
    cards = client.get(f"/api/mend/cards?play={enter(client, 'paris', 'essen')[1]}").json
    assert set(cards["top"]) == set(POSITION["infection"]["groups"][0]) - {"paris"}
    assert len(cards["all"]) == 48
    assert client.get("/api/mend/cards?play=999").error == (422, "no-such-play")


@pytest.mark.parametrize(
    "later",
    [
        {"type": "remove-card", "city": "tokyo", "group": 0, "destroy": True},
        {"type": "remove-card", "city": "madrid", "group": 1},
        {"type": "add-card", "city": "lima", "group": 1},
    ],
)
def test_a_later_deck_change_finds_its_pile_after_an_inserted_epidemic(client, later):
    epidemic = {"type": "epidemic", "city": "miami", "force": True}
    enter(
        client,
        "paris",
        "essen",
        epidemic,
        {"type": "intensify"},
        later | {"group": later["group"] + 1},
    )
    right = client.state["infection"]
    plays = enter(client, "paris", "essen", later)
    edits = [edit("insert", plays[2], epidemic, {"type": "intensify"})]
    client.ok("/api/mend", {"edits": edits, "revision": plays[2]})
    assert client.state["infection"] == right


def test_a_destroyed_discard_is_found_in_the_deck_after_an_inserted_epidemic(client):
    plays = enter(
        client, "paris", "essen", {"type": "remove-card", "city": "paris", "destroy": True}
    )
    edits = [
        edit(
            "insert",
            plays[2],
            {"type": "epidemic", "city": "miami", "force": True},
            {"type": "intensify"},
        )
    ]
    client.ok("/api/mend", {"edits": edits, "revision": plays[2]})
    assert client.state["infection"]["groups"][0] == ["essen", "miami"]
