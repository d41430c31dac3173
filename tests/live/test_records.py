import csv
import io
import json
import random
import re
import threading
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.live import LiveGame
from companion.storage.backups.saving import save
from companion.storage.records.record import read_record
from companion.text import Words, error_text
from tests.support.daemon import ROOT, run_program

TYPED = re.search(
    r'```json\n(\{\n  "format".*?)```', (ROOT / "docs/developers/api-files.md").read_text(), re.S
)[1]
PASSING = (
    "offered",
    "habits",
    "habit_changes",
    "history_changes",
    "backup_failed",
    "campaign_id",
    "recovery",
    "revision",
    "game",
    "latest",
    "change",
    "text",
    "narration",
    "can_undo",
    "can_redo",
    "can_mend",
    "seats",
)


def settled(state):
    return {key: value for key, value in state.items() if key not in PASSING}


def play_at_random(client, plays, **choices):
    dice, state = random.Random(1), client.start(seed=123456789, **choices)
    for _ in range(plays):
        legal = [it for it in client.get("/api/legal").json["commands"] if it["type"] != "cure"]
        if state["outcome"]:
            break
        state = client.ok("/api/commands", dice.choice(legal))
    return state


@pytest.mark.parametrize(
    "choices",
    [
        {"edition": 1, "players": [{"name": "Zoë"}, {"name": "明"}]},
        {"box": "nine-cities", "infection_deck": "real"},
        {"tracking": "full", "player_deck": "dealt", "epidemics": 4},
        {
            "tracking": "full",
            "player_deck": "dealt",
            "epidemics": 4,
            "position": {"player_deck": {"drawn": 8}},
        },
    ],
)
def test_a_record_resumes_as_the_same_game_with_its_undo(client, choices):
    state = play_at_random(client, 40, **choices)
    record = client.get("/api/record").body
    assert b"123456789" not in record
    earlier = client.play("undo")
    client.ok("/api/records", record)
    assert client.state["game"] != state["game"]
    assert settled(client.state) == settled(state)
    assert settled(client.play("undo")) == settled(earlier)


def test_a_record_holds_no_order_so_each_import_deals_afresh(client):
    client.start(seed=1, position={})
    record, deals = client.get("/api/record").body, set()
    for _ in range(3):
        client.ok("/api/records", record)
        deals.add(tuple(client.play("event", card="forecast")["prompt"]["cities"]))
    assert len(deals) == 3


def test_private_hands_keep_the_record_until_the_game_ends(client):
    client.start(tracking="full", player_deck="dealt")
    assert client.get("/api/record").error == (422, "hands-are-private")
    client.play("set-outcome", outcome="cards")
    assert len(client.get("/api/record").json["new_game"]["players"][0]["hand"]) == 2


def test_replay_tells_the_story_or_the_final_state(client, tmp_path):
    state = play_at_random(client, 20, players=[{"name": "\x1b[2JAda"}, {}])
    (tmp_path / "game.json").write_bytes(client.get("/api/record").body)
    final = run_program(tmp_path, "replay", tmp_path / "game.json", "--json")
    assert settled(json.loads(final.stdout)) == settled(state)
    story = run_program(tmp_path, "replay", tmp_path / "game.json").stdout
    assert "Ada took two player cards" in story
    assert "\x1b" not in story


@pytest.mark.parametrize(
    "saved",
    [
        TYPED.encode(),
        TYPED.encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        TYPED.replace("\n", " \r\n\r\n").encode(),
        TYPED.upper().encode(),
        TYPED.replace("Sao Paulo", " 圣保罗 ").replace("new_game", "New game").encode(),
        re.sub('"(.*?)"', r"“\1”", TYPED).encode(),
    ],
    ids=range(7),
)
def test_a_record_as_people_type_it(saved):
    assert read_record(saved, "game").state.infection.discard == ("sao-paulo", "london")


def test_a_new_card_can_be_named_in_later_plays():
    record = json.loads(TYPED)
    record["plays"] = [
        {"type": "new-card", "id": "c1", "name": "Oslo", "group": 0},
        {"type": "draw", "city": "OSLO"},
    ]
    assert read_record(json.dumps(record).encode(), "game").state.infection.discard == ("c1",)


def test_a_typed_position_and_colour():
    position = {"Cubes": {"Il Cairo": {"Black": 2}}, "cures": {"RED": "Cured"}}
    record = {
        "format": 1,
        "new_game": {"position": position},
        "plays": [{"type": "Cure", "color": "Black"}],
    }
    state = read_record(json.dumps(record).encode(), "game").state
    assert (state.count("cairo", "black"), state.cures["red"], state.cures["black"]) == (
        2,
        "cured",
        "cured",
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TYPED[:-20], "cut short"),
        (TYPED.replace('"format": 3', '"format": 4'), "newer"),
        (TYPED.replace("Londra", "Londn"), "play 2: “Londn” is unknown. Did you mean “London”?"),
        (TYPED.replace("Londra", "San Paolo"), "play 2: São Paulo is in the discard pile"),
        (TYPED.replace('"players": 2', '"players": 2, "players": 3'), "“players” is given twice"),
        (TYPED.replace('"players": 2', '"players": 9'), "new_game: “players” must be one of"),
        (TYPED.replace('"draw"', '"undo"', 1).replace(', "city": "Sao Paulo"', ""), "play 1"),
        (TYPED.replace("Londra", "\\ud800"), "not JSON"),
        ('{"format": 1}', "not a record"),
        ('{"plays": ' + "[" * 100_000, "nested too deep"),
        ("\ufeffgame,started,box\r\n1,2026-01-01,Second edition", "spreadsheet cannot be imported"),
        ('{"format": 1, "plays": [' + '{"type": "draw"},' * 10_000 + "{}]}", "over 10000 plays"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_record_names_its_cause_and_imports_nothing(client, content, cause):
    before = client.start()
    reply = client.post("/api/records?name=old.json", content.encode())
    assert (reply.status, cause in reply.json["error"]["message"]) == (422, True), reply.body
    assert (client.state, len(client.get("/api/games").json["games"])) == (before, 1)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"plays": [[]] * 10_001}, "over 10000 plays"),
        ({"plays": [{"type": "draw", "cards": ["Limx"] * 1001}]}, "play 1: there are over 1000"),
        ({"new_game": {"players": [{}] * 1001}}, "new_game: there are over 1000"),
        ({"new_game": dict.fromkeys(map(str, range(1001)))}, "new_game: there are over 1000"),
        ({"plays": [{"type": "draw", "cards": ["Limx"] * 1000}]}, "There may be more faults"),
        ({"plays": [{"type": "undo"}, "never read"]}, "play 1: nothing-to-undo"),
    ],
)
def test_a_record_is_refused_without_being_read_to_its_end(parts, cause):
    with pytest.raises(CompanionError, match=cause):
        read_record(json.dumps({"format": 3, "plays": []} | parts).encode(), "game")


KEYS = st.sampled_from(["type", "city", "cubes", "colour", "players", "position", "box", "cities"])
LEAVES = st.sampled_from(
    [None, True, -1, 2, 10**30, 1.5, "", "draw", "Lima", "red", "answer", "legendary"]
)
TREES = st.recursive(
    LEAVES,
    lambda it: st.lists(it, max_size=3) | st.dictionaries(KEYS, it, max_size=3),
    max_leaves=6,
)


@settings(max_examples=200, deadline=None)
@given(st.sampled_from(["plays", "new_game", "box", "format"]), TREES)
def test_any_record_is_read_or_refused_in_words(key, value):
    try:
        assert read_record(json.dumps(json.loads(TYPED) | {key: value}).encode(), "game").state
    except CompanionError as error:
        assert error_text(Words(), error)


def test_names_stay_text_in_the_spreadsheet(client):
    for name in ("=1+1", "@SUM(A1)", "007", 'Zoë "Z", jr', "a;=1"):
        client.start(players=[{"name": name}, {"name": "明"}])
    rows = list(csv.DictReader(io.StringIO(client.get("/api/games.csv").body.decode("utf-8-sig"))))
    assert [row["names"].removesuffix(" / 明") for row in reversed(rows)] == [
        "'=1+1",
        "'@SUM(A1)",
        "'007",
        'Zoë "Z", jr',
        "a;'=1",
    ]


def test_the_history_is_exported_in_the_readers_time(client):
    client.start()
    began = datetime.fromisoformat(client.get("/api/games/1").json["started"])
    sheet = client.get("/api/games.csv?zone=Asia/Calcutta").body.decode("utf-8-sig")
    local = began.replace(tzinfo=None) + timedelta(hours=5, minutes=30)
    assert next(csv.DictReader(io.StringIO(sheet)))["started"] == f"{local.isoformat()}+05:30"
    assert client.get("/api/games.csv?zone=Nowhere").status == 400


def test_a_backup_taken_in_mid_play_opens_whole(client, tmp_path):
    client.start()
    client.start(seed=2)
    player = threading.Thread(target=client.play_to_the_end)
    player.start()
    copies = [tmp_path / str(number) for number in range(5)]
    for copy in copies:
        copy.mkdir()
        assert save(tmp_path / "data", copy / "games.sqlite3").games == 2
    player.join()
    played = {entry.revision: entry.state for entry in client.live.timeline()}
    for copy in copies:
        with LiveGame(copy) as restored:
            assert restored.snapshot.state == played[restored.snapshot.revision]
    ran = run_program(tmp_path, "backup", tmp_path / "all.sqlite3", "--data-dir", tmp_path / "data")
    assert "Saved 2 games" in ran.stdout
    with pytest.raises(CompanionError, match="already exists"):
        save(tmp_path / "data", tmp_path / "all.sqlite3")
