"""Whatever was accepted comes back, through every form that it can be written in."""

import json

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.boxes import LARGEST_BOX, Shelf, box_from_table, box_to_table, box_to_toml
from companion.boxes.campaigns import Campaign
from companion.boxes.drafts import box_from_deck, deck_of
from companion.boxes.included import known_cities
from companion.boxes.lists.reader import Reader
from companion.boxes.names import make_id
from companion.live import LiveGame
from companion.rules import NewGame
from companion.storage.files import decode_campaign
from companion.storage.records.record import read_record
from companion.typed_files import plain
from companion.values import replace

names = st.text("aB é台\"'\\#.,+=[“", min_size=1, max_size=8).filter(plain)
names = (names | st.sampled_from(["Lima", "Toronto", "Start", "Names", "Colour"])).map(
    lambda it: " ".join(it.split())
)


@st.composite
def tables(draw):
    cards = draw(
        st.lists(names, min_size=2, max_size=6, unique_by=(plain, lambda it: plain(make_id(it))))
    )
    special, *cities = cards
    colours = st.sampled_from(["blue", "faded"])
    return {
        "name": draw(names),
        "campaign": draw(st.booleans()),
        "setup_draw": [1],
        "cubes": {"blue": 9, "faded": 9},
        "spare_colours": ["faded"],
        "wording": draw(
            st.dictionaries(st.sampled_from(["infection", "epidemic", "outbreak"]), names)
        ),
        "cities": {
            it: {
                "colour": draw(colours),
                "copies": draw(st.integers(1, 50)),
                "links": cities[at + 1 :][: draw(st.integers(0, 2))],
            }
            for at, it in enumerate(cities)
        },
        "cards": {
            special: {
                "counts": draw(st.booleans()),
                "copies": 2,
                "discarded": draw(st.integers(0, 2)),
            }
        },
    } | draw(
        st.sampled_from([{}, {"epidemics": [5, 6], "up_to_city_cards": [40], "city_cards": 41}])
    )


@settings(max_examples=30, deadline=None)
@given(tables())
def test_a_box_survives_as_a_file_a_table_a_campaign_and_in_the_editor(tmp_path_factory, table):
    folder, box = tmp_path_factory.mktemp("trip"), box_from_table(table, "table")
    assert Shelf(folder).add(box_to_toml(box).encode(), "box") == box
    assert box_from_table(json.loads(msgspec.json.encode(box_to_table(box))), "record") == box
    campaign = Campaign(replace(box, id="campaign_1"))
    assert decode_campaign("campaigns/campaign_1.json", msgspec.json.encode(campaign)) == campaign
    edited = box_from_deck(deck_of(box, "it"), box, "it", "deck")
    assert replace(edited, cubes=box.cubes) == box


@settings(max_examples=60, deadline=None)
@given(
    st.dictionaries(st.sampled_from(sorted(known_cities())), st.integers(1, 50), min_size=1),
    st.sampled_from(["{name} x{n}", "{n} {name}", "{n};{name}", '"{name}"\t{n}']),
    st.sampled_from(["en", "it", "zh"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_deck_survives_as_a_list(copies, form, language, encoding):
    lines = (form.format(name=known_cities()[it].names[language], n=n) for it, n in copies.items())
    cards = Reader("\n".join(lines).encode(encoding), "list", {"numbers": "copies"}).cards.values()
    assert {it.id: it.copies for it in cards} == copies


def comes_back(folder, text):
    box = Shelf(folder / "boxes").add(text.encode(), "box")
    assert Shelf(folder / "again").add(box_to_toml(box).encode(), "box") == box
    with LiveGame(folder) as live:
        live.start(NewGame(box=box.id), "phone")
        assert read_record(live.record(), "record").box == box
    return box


def test_a_hub_of_many_links_comes_back(tmp_path):
    spokes = "".join(f'c{n} = {{colour = "red", links = ["hub"]}}\n' for n in range(30))
    box = comes_back(tmp_path, f'[cities]\nhub = {{colour = "red"}}\n{spokes}')
    assert len(box.cities["hub"].links) == 30


def test_a_box_at_the_size_limit_comes_back(tmp_path):
    aliases = ",".join(f'"{n}"' for n in range(160))
    text = "[cities]\n" + "".join(
        f'c{n}={{colour="red",aliases=[{aliases}]}}\n' for n in range(295)
    )
    assert 0.97 * LARGEST_BOX < len(text) <= LARGEST_BOX
    assert len(box_to_toml(comes_back(tmp_path, text))) > LARGEST_BOX


def test_a_game_past_ten_thousand_commands_comes_back(client):
    client.start(tracking="decks")
    record = json.loads(client.get("/api/record").body)
    record["plays"] = [[{"type": "set-outbreaks", "outbreaks": n % 2} for n in range(5001)]] * 2
    client.ok("/api/records", record)
    assert len(read_record(client.get("/api/record").body, "record").plays) == 2
