import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion import rules
from companion.boxes import Shelf, box_to_toml, edition_box, read_box_file, shipped_box
from companion.rules import Refusal
from companion.typed_files import BadFile
from tests.support.daemon import ROOT, run_program

CAMPAIGN, OWN = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/box-files.md").read_text(), re.S)
BASE = 'extends = "second-edition"\n'


@pytest.fixture
def read(tmp_path):
    def read(content, name="box.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_box_file(tmp_path / name)

    return read


def test_the_manuals_campaign(read):
    box = read(CAMPAIGN)
    copies = Counter(box.infection_cards)
    assert [copies[it] for it in ("sao-paulo", "essen", "lima", "paris", "wild-card")] == [
        0,
        0,
        2,
        1,
        2,
    ]
    assert (box.cities, box.levels) == (edition_box(2).cities, ("decks", "cubes"))
    state = rules.start(box, rules.NewGame())
    assert (state.infection.size, state.infection.discard) == (47, ("wild-card", "wild-card"))
    assert state.player_deck.size == 55 - 8 + 5


def test_a_box_without_links_plays_at_decks(read):
    box = read(OWN)
    assert (len(box.infection_cards), box.colours) == (9, ("blue", "yellow", "black"))
    assert rules.start(box, rules.NewGame(epidemics=3)).table.tracking == "decks"
    with pytest.raises(Refusal, match="tracking"):
        rules.start(box, rules.NewGame(epidemics=3, tracking="full"))


@pytest.mark.parametrize(
    ("name", "players", "piles"),
    [("legendary", 4, (8, 8, 8, 7, 7, 7, 7)), ("five-players", 5, (10, 10, 10, 9, 9))],
)
def test_the_shipped_options(client, name, players, piles):
    state = client.start(box=name)
    assert (len(state["players"]), tuple(state["piles"])) == (players, piles)


def test_the_boxes_that_screens_do_not_list_still_start_a_game(client):
    shelf = client.get("/api/boxes").json["boxes"]
    unlisted = {it["id"] for it in shelf if not it["listed"]}
    assert unlisted == {"legendary", "five-players", "torn-cards", "nine-cities"}
    for name in unlisted:
        client.start(box=name)
        assert client.get("/api/box").json["id"] == name
        assert len(client.play("draw")["infection"]["discard"]) == 1


def test_links_are_two_way_and_a_list_replaces_the_old_ones(read):
    box = read(
        BASE + 'remove_cities = ["Osaka"]\n[cities.Santiago]\nlinks = ["Quito"]\n'
        '[cities.Quito]\ncolour = "yellow"\nlinks = ["bogota"]'
    )
    assert box.cities["quito"].links == ("bogota", "santiago")
    assert box.cities["lima"].links == ("bogota", "mexico-city")
    assert "osaka" not in (*box.cities, *box.infection_cards, *box.cities["tokyo"].links)


def test_a_box_extends_a_file_beside_it_but_not_itself(read):
    read(CAMPAIGN, "January.toml")
    assert "lima" not in read('extends = "january"\n[copies]\nLima = 0').infection_cards
    with pytest.raises(BadFile, match="extends itself"):
        read('extends = "loop"', "loop.toml")


@pytest.mark.parametrize("name", ["first-edition", "five-players", "torn-cards", "nine-cities"])
def test_a_written_box_reads_back_the_same(read, name):
    assert replace(read(box_to_toml(shipped_box(name))), id=name) == shipped_box(name)


@pytest.mark.parametrize(
    "saved",
    [
        CAMPAIGN.encode("cp1252"),
        CAMPAIGN.replace("\n", "  \r\n\r\n "),
        CAMPAIGN.replace("copies", "Copies")
        .replace("extends", "EXTENDS")
        .replace("false", "False"),
        CAMPAIGN.replace("second-edition", " Second Edition "),
        *(
            CAMPAIGN.replace('"São Paulo"', it)
            for it in ('"Sao Paulo"', '" SAN PAOLO"', '"圣保罗"')
        ),
        *(CAMPAIGN.replace('"São Paulo"', it) for it in ("São Paulo", "圣保罗", "“São Paulo”")),
        CAMPAIGN.replace('[cards."Wild card"]', "[cards.Wild card]"),
    ],
    ids=range(11),
)
def test_a_box_as_people_type_it_reads_like_a_clean_one(read, saved):
    assert read(saved) == read(CAMPAIGN)


def test_color_is_colour(read):
    assert read(OWN.replace("colour", "Color").replace('"blue"', '"Blue "')) == read(OWN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BASE + "[copies]\nLimma = 2", "copies.Limma: “Limma” is unknown. Did you mean “Lima”?"),
        (BASE + "[cities.Limma]\ncopies = 2", "Did you mean “Lima”?"),
        (BASE + '[cities.Lima]\ncolour = "yelow"', "cities.Lima.colour: “yelow” is unknown"),
        (BASE + '[cities.Lima]\nlinks = ["Lima"]', "two different cities"),
        (BASE + "[copies]\nLondon = 1\nLondra = 2", "given twice"),
        (BASE + '[cities.Lima]\naliases = ["Pechino"]\n[copies]\nPechino = 2', "beijing, lima"),
        (BASE + "rate_trak = [2]", "Did you mean “rate_track”?"),
        (BASE + "rate_track = []", "rate_track: expected a list"),
        (BASE + "players = [6]", "no hand for 6"),
        (BASE + "player_cards = 5", "the deal alone takes 9"),
        (BASE + "[copies]\nLima = 51", "from 0 to 50"),
        (
            BASE + "[copies]\n" + "".join(f"{it} = 50\n" for it in edition_box(2).cities),
            "1000 cards",
        ),
        ("[cities]\n" + "".join(f'c{n} = {{colour = "red"}}\n' for n in range(301)), "over 300"),
        ('extends = "secnd-edition"', "Did you mean “second-edition”?"),
        ('extends = "../../settings"', "is unknown"),
        ('[cities.Oslo]\ncolour = "blue"', "9 cards from a deck of 1"),
        (BASE + "remove_cities = [" + '"Limma",' * 60 + "]", "“Lima”?\nThere may be more faults"),
        (BASE + "[cubes]\n" + "".join(f"c{n} = 1\n" for n in range(9)), "there are over 8"),
        ("name = '" + "a" * 20_000 + "'", "line 1 is too long"),
        ("", "needs cities"),
        (CAMPAIGN[:40], "cut short"),
        ("format = 4\n" + CAMPAIGN, "newer"),
        ("#" * 300_000, "limit of 256 KB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_with_its_place(read, content, cause):
    with pytest.raises(BadFile, match=re.escape(cause)):
        read(content)


def test_check_box_reports_every_fault_or_the_box(tmp_path):
    (tmp_path / "bad.toml").write_text(
        BASE + 'outbreak_limit = "8"\n[copies]\nLimma = 2\nPariss = 0'
    )
    ran = run_program(tmp_path, "check-box", tmp_path / "bad.toml")
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 3)
    (tmp_path / "good.toml").write_text(CAMPAIGN)
    understood = json.loads(
        run_program(tmp_path, "check-box", tmp_path / "good.toml", "--json").stdout
    )
    assert understood["copies"] == {"essen": 0, "lima": 2, "sao-paulo": 0}


def test_upload_play_save_and_delete(client):
    assert client.post("/api/boxes", CAMPAIGN.encode("utf-16")).json["id"] == "our-campaign"
    assert client.post("/api/boxes", CAMPAIGN.encode()).json["error"]["forceable"]
    assert client.post("/api/boxes", b"name = 4").error == (422, "bad-file")
    position = {"infection": {"discard": ["lima", "paris", "tokyo"]}}
    client.start(box="our-campaign", infection_deck="real", position=position)
    client.play("remove-card", city="paris", destroy=True)
    client.play("remove-card", city="tokyo")
    client.play("add-card", city="essen", group=0)
    assert client.request("DELETE", "/api/boxes/our-campaign").status == 200
    assert client.post("/api/box/save", {"name": "x", "game": 9}).error == (409, "another-game")
    saved = client.ok("/api/box/save", {"name": "二月 / ../x"})["id"]
    client.start(box=saved)
    copies = client.get("/api/box").json["copies"]
    assert [copies.get(it, 0) for it in ("paris", "tokyo", "essen", "lima")] == [0, 1, 1, 2]
    assert [it["id"] for it in client.get("/api/boxes").json["boxes"] if not it["shipped"]] == [
        saved
    ]
    assert client.request("DELETE", "/api/boxes/legendary").status == 422


def test_a_shelf_keeps_what_another_box_extends_and_lists_a_broken_file(tmp_path):
    shelf = Shelf(tmp_path)
    shelf.add(CAMPAIGN.encode(), "a.toml")
    shelf.add(b'extends = "Our campaign"', "March.toml")
    with pytest.raises(Refusal, match="box-is-extended"):
        shelf.delete("our-campaign")
    with pytest.raises(BadFile, match="extends itself"):
        shelf.add(b'name = "Our campaign"\nextends = "march"', "a.toml", replacing=True)
    (tmp_path / "broken.toml").write_text("=")
    assert [name for name, box in shelf.boxes().items() if isinstance(box, BadFile)] == ["broken"]


VALUES = [
    "0",
    "-1",
    "99",
    "1.5",
    "nan",
    "true",
    '""',
    '"Lima"',
    '"_"',
    "[]",
    "[0]",
    '["Lima"]',
    "{}",
]
VALUES += ["{a = 1}", "{en = 1}", '{colour = "red"}', "1979-05-27"]
WORDS = "name id extends cities cards copies cubes hands players epidemics start roles links"
WORDS += " names Lima colour discarded remove_cities setup_draw latitude events 4 _"
LINES = st.builds(
    lambda keys, value: f"{'.'.join(keys)} = {value}",
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3),
    st.sampled_from(VALUES),
)


@settings(max_examples=200, deadline=None)
@given(st.sampled_from([BASE, 'extends = "nine-cities"\n', ""]), st.lists(LINES, max_size=3))
def test_any_box_is_refused_or_can_be_set_up(tmp_path_factory, base, lines):
    path = tmp_path_factory.getbasetemp() / "fuzzed" / "box.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(base + "\n".join(lines))
    try:
        box = read_box_file(path)
    except BadFile as faults:
        assert str(faults)
        return
    state = rules.start(box, replace(rules.usual_choices(box), infection_deck="real"))
    while rules.prompt(state).type == "setup":
        state = rules.apply(state, rules.legal(state)[0]).state
    assert len(state.step) == len(box.setup_draw)
