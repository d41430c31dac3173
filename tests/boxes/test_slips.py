"""Box files that once played as something other than what they said."""

import re
from collections import Counter

import pytest

from companion.boxes import Shelf, box_to_toml, resolver
from companion.rules import Refusal
from companion.typed_files import BadFile

BASE = 'extends = "second-edition"\n'


@pytest.fixture
def shelf(tmp_path):
    (folder := tmp_path / "data/boxes").mkdir(parents=True)
    return Shelf(folder)


def add(shelf, text, **more):
    return shelf.add(text.encode(), "box.toml", **more)


def named(name, limit=8):
    return f'{BASE}name = "{name}"\noutbreak_limit = {limit}\n'


@pytest.mark.parametrize(
    "names",
    [
        ("Game 1.1", "Game 11", "Game 1 1 "),
        ("Torncards", "Torn cards+"),
        ("A" * 40 + " March", "A" * 40 + " April"),
        ("Deck+", "Deck", "Deck++"),
        ("Città", "Citta"),
        ("Legendary!",),
        ("Legacy Season 2",),
    ],
)
def test_every_name_is_a_box_of_its_own(shelf, names):
    ids = [add(shelf, named(name, limit)).id for limit, name in enumerate(names, 20)]
    for limit, (name, box_id) in enumerate(zip(names, ids, strict=True), 20):
        assert shelf.get(box_id).outbreak_limit == shelf.get(name).outbreak_limit == limit
        with pytest.raises(Refusal) as asked:
            add(shelf, named(name.upper()))
        assert asked.value.values == {"name": name.strip()}
        assert add(shelf, named(name, 99), replacing=True).id == box_id


def test_files_whose_names_differ_by_a_sign_are_both_listed(shelf):
    for name in ("Deck", "Deck+"):
        (shelf.folder / f"{name}.toml").write_text(BASE)
    assert sorted(it.name for key, it in shelf.boxes().items() if not shelf.is_shipped(key)) == [
        "Deck",
        "Deck+",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[cubes]\nyelow = 20", "cubes.yelow: no city has this colour. Did you mean “yellow”?"),
        ("[cubes]\ngiallo = 20", "Did you mean “yellow”?"),
        ("[cubes]\nsupply = 20", "list it in spare_colours"),
        *(
            (f"{table}\noutbreak_limit = 10", "outbreak_limit: this belongs at the top of the file")
            for table in (
                "[cubes]",
                "[copies]",
                "[hands]",
                "[cities]",
                "[cities.Lima]",
                "[cards.Fog]",
                "[wording]",
            )
        ),
        ('[copies]\nname = "Ours"', "copies.name: this belongs at the top"),
        (
            '[cities.Fog]\ncolour = "green"',
            "as green = 24. A card that is not a city goes under [cards]",
        ),
        ("[copies]\nStockholm = 2", "“Stockholm” is unknown: this box has no such card"),
        ("[copies]\nL'Aquila = 2", "this box has no such card"),
        ("[copies]\nLima = 1\nLima = 2", "line 4: this is given twice"),
        ("rate_track = [2, 2\nplayers = [2]", "a bracket is not closed"),
        ("epidemics = [5, 6]\nup_to_city_cards = [40]", "city_cards: the epidemics follow this"),
        ("epidemics = [5, 6]\ncity_cards = 9\nup_to_city_cards = [9, 20]", "one for each count"),
    ],
)
def test_a_slip_is_refused_with_its_real_cause(shelf, text, cause):
    with pytest.raises(BadFile, match=re.escape(cause)) as refused:
        add(shelf, BASE + text)
    assert len(refused.value.causes) == 1


def test_a_fifth_disease_that_is_meant_is_taken(shelf):
    box = add(shelf, BASE + 'spare_colours = ["faded"]\n[cubes]\npurple = 12\nfaded = 30')
    assert box.colours[4:] == ("purple", "faded")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("epidemics = [4，5，6]", "epidemics = [4, 5, 6]"),
        ("epidemics = ４ ５", "epidemics = [4, 5]"),
        (
            "rate_track = [2 2 3]\nlast_cure_wins = False",
            "rate_track = [2, 2, 3]\nlast_cure_wins = false",
        ),
        ("name = Our game, part 2 # ours", 'name = "Our game, part 2"'),
        ("[copies]\nSt.Petersburg = 2", "[copies]\nst-petersburg = 2"),
        (
            "[cities]\nL'Aquila = {colour = blue, links = [Milan, New York]}",
            """[cities."L'Aquila"]\ncolour = "blue"\nlinks = ["milan", "new-york"]""",
        ),
        ('[cities.St.Louis]\ncolor = "Blu"', '[cities."St. Louis"]\ncolour = "blue"'),
        ("[cities.New York.names]\nit = Nuova York", '[cities.new-york.names]\nit = "Nuova York"'),
        (
            'name = "The “big” one, l’altro"\n[copies]\nSão Paulo = 2',
            'name = "The “big” one, l’altro"\ncopies.sao-paulo = 2',
        ),
        ("name = ‘L’Aquila’", 'name = "L’Aquila"'),
        *(
            (f"[copies]\n{name} = 2", f"[copies]\n{city} = 2")
            for name, city in {
                "紐約": "new-york",
                "Washington DC": "washington",
                "Washington D.C.": "washington",
                "New Delhi": "delhi",
                "Bombay": "mumbai",
                "Toronto": "montreal",
            }.items()
        ),
        ("[cities.Bombay]\ncopies = 2", "[copies]\nmumbai = 2"),
        ("name = “Bob’s”", 'name = "Bob\'s"'),
    ],
    ids=lambda it: ascii(it)[:24],
)
def test_what_was_plainly_meant_is_read(shelf, typed, clean):
    assert add(shelf, BASE + typed) == add(shelf, BASE + clean, replacing=True)


def test_toronto_with_a_colour_is_still_a_city_of_its_own(shelf):
    box = add(shelf, BASE + '[cities.Toronto]\ncolour = "blue"\n[copies]\nToronto = 2')
    assert [Counter(box.infection_cards)[it] for it in ("toronto", "montreal")] == [2, 1]


def test_a_stored_slip_still_plays_with_a_warning(client, shelf):
    (shelf.folder / "old.toml").write_text(BASE + "[cubes]\nyelow = 20")
    warning = "Did you mean “yellow”? It is played as one more disease."
    assert warning in client.get("/api/boxes").json["boxes"][-1]["warnings"]
    cures = client.start(box="old")["cures"]
    client.ok("/api/records", client.get("/api/record").body)
    assert client.state["cures"] == cures
    assert client.post("/api/boxes?force", box_to_toml(shelf.get("old")).encode()).status == 200


def test_one_change_reads_only_that_box_and_those_that_extend_it(shelf, monkeypatch):
    for name in ("a", "b", "c"):
        add(shelf, named(name))
    add(shelf, 'extends = "a"\nname = "d"')
    shelf.boxes()
    read, parse = [], resolver.parse_box
    monkeypatch.setattr(resolver, "parse_box", lambda *it: read.append(it[1]) or parse(*it))
    add(shelf, named("a", 30), replacing=True)
    assert (shelf.boxes()["d"].outbreak_limit, shelf.get("b").name) == (30, "b")
    assert read == ["a.toml", "d.toml"]


def test_a_format_1_download_with_a_spare_colour_comes_back_and_keeps_it_when_edited(client, shelf):
    box = add(shelf, BASE + 'name = "Faded"\nspare_colours = ["faded"]\n[cubes]\nfaded = 30')
    old = re.sub(r"spare_colours = [^]]*]", "", box_to_toml(box)).replace(
        "format = 2", "format = 1"
    )
    client.ok("/api/boxes?force", old.encode())
    opened = client.get("/api/boxes/faded/deck").json
    client.ok("/api/decks", {"deck": opened["deck"], "base": "faded", "version": opened["version"]})
    assert client.live.shelf.get("faded").cubes["faded"] == 30


def test_an_owners_file_keeps_a_name_that_the_companion_came_to_use(client, shelf):
    for name in ("legacy_season_1", "campaign_1"):
        (shelf.folder / f"{name}.toml").write_text(named(name, 20))
        (shelf.folder / f"after-{name}.toml").write_text(f'extends = "{name}"')
    assert client.start(box="legacy_season_2")["campaign_id"] == "campaign_2"
    for name in ("legacy_season_1", "campaign_1", "after-legacy-season-1", "after-campaign-1"):
        assert client.start(box=name)["settings"]["outbreak_limit"] == 20
