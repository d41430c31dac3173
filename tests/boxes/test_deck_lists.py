"""Decks as people keep them. Each text here is meant to say the same few cards."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import rules
from companion.boxes import Shelf, edition_box
from companion.boxes.deck_lists import understand
from companion.typed_files import BadFile
from tests.support.daemon import run_program

MEANT = {"lagos": 2, "new-york": 3, "sao-paulo": 1}
SHEET = "City,Copies\nLagos,2\nNew York,3\nSão Paulo,1\n"
CHINESE = "城市,數量\n拉哥斯,2\n紐約,3\n聖保羅,1\n"


def read(content):
    return understand(content.encode() if isinstance(content, str) else content, "deck")


@pytest.mark.parametrize(
    "content",
    [
        "Lagos x2\nNew York x3\nSão Paulo",
        "2 Lagos\n3 New York\n1 Sao Paulo",
        "2x Lagos\n3 × NYC\nsao paulo",
        "Lagos\nLagos\nNew York\n\nnew york\nNEW YORK\nSan Paolo\n",
        "Lagos (2)\nNew York: 3\nSão Paulo - 1",
        "Lagos = 2\nNew York = 3\nSão Paulo = 1",
        "- Lagos ×2\n• New York*3\n* São Paulo",
        "1. Lagos x2\n2. New York x3\n3. São Paulo",
        "Lagos x2, New York x3, São Paulo",
        "Our deck, March\nLagos 2 cards\nNew York 3 copies\nSão Paulo 1 card".replace(",", ""),
        "# Season 2\nYellow:\nLagos x2\nSão Paulo\nBlue:\nNew York X3",
        "Lagos x2 yellow\nNew York (blue) x3\nSão Paulo (yellow)",
        "拉各斯2张\n纽约 ｘ３\n圣保罗",
        *(SHEET.replace(",", it) for it in (";", "\t", "|", "，", " , ")),
        SHEET.encode("cp1252"),
        CHINESE.encode("big5"),
        "城市,数量\n拉各斯,2\n纽约,3\n圣保罗,1".encode("gbk"),
        SHEET.replace("\n", "\r"),
        SHEET.replace("\n", ",,\n") + ",,,\nTotal,6,,",
        "sep=;\n" + SHEET.replace(",", ";"),
        "Season 2 deck,\n,\n" + SHEET,
        "Cities\n" + SHEET,
        'Qty,"CITY NAME",Notes\n2,Lagos,"torn, a bit"\n3.0,"New York",\n,São Paulo,',
        "No.,Città,Colore,Quantità\n1,Lagos,giallo,2\n2,New York,blu,3\n3,San Paolo,,1",
        "# of cards\tWhere\n2\tLagos\n3\tNew York\n1\tSão Paulo",
        "2;Lagos;yellow\n3;New York;blue\n1;São Paulo;yellow",
        "Lagos,Yellow,2\nNew York,Blue,3\nSão Paulo,Yellow,1",
        "| City | Cards |\n|---|---|\n| Lagos | 2 |\n| New York | 3 |\n| São Paulo | 1 |",
        "Blue,Yellow\nNew York x3,Lagos x2\n,São Paulo",
        "1,Lagos,2\n2,New York,3\n3,São Paulo,1",
        "#,City\n1,Lagos x2\n2,New York x3\n3,São Paulo",
        "1 - Lagos\n2 - Lagos\n3 - New York x3\n4 - São Paulo",
        SHEET.replace("Copies", "Numero di carte"),
        "City,Cards (player),Cards (infection)\nLagos,4,2\nNew York,4,3\nSão Paulo,4,1",
        "City,Qty,,City,Qty\nLagos,2,,New York,3\nSão Paulo,1,,,",
        "Qty,City,Qty,City\n2,Lagos,3,New York\n1,São Paulo",
        "City,Region,Color,N\nLagos,Africa,n/a,2\nNew York,America,blue,3\nSão Paulo,America,?,1",
        "Deck:\nLagos x2\nDestroyed:\nLagos x1\nDiscards\nNew York x3\nSão Paulo\nBox 6\nCairo",
        SHEET + "Removed,\nCairo,2",
        "City,Lagos,New York,São Paulo\nCopies,2,3,1",
        "Lagos\tNew York\tSão Paulo\n2\t3\t1",
        "City\nCopies\nLagos\n2\nNew York\n3\nSão Paulo\n1",
        "2\nLagos\n3\nNew York\n1\nSão Paulo",
        "Yellow (3)\nLagos ||\nSão Paulo |\nBlue (3)\nNew York |||",
        "Yellow: Lagos x2, São Paulo\nBlue: New York x3",
        "Tuesday group\nLagos 2\nNew York 3\nSão Paulo 1",
    ],
    ids=lambda it: ascii(it)[:24],
)
def test_a_deck_reads_the_same_however_it_is_kept(content):
    cards, unsure, *_ = read(content)
    assert ({it.id: it.copies for it in cards}, unsure) == (MEANT, {})
    assert [it.colour for it in sorted(cards, key=lambda it: it.id)] == ["yellow", "blue", "yellow"]


def test_rising_numbers_are_copies_where_they_are_few_or_so_headed():
    for text in ("1 Lagos\n2 Cairo\n3 Lima", "Copies,City\n1,Lagos\n2,Cairo\n3,Lima\n4,Paris"):
        assert [it.copies for it in read(text).cards][:3] == [1, 2, 3]


def test_known_cities_get_their_position_and_names_and_others_what_is_given(tmp_path):
    listed = (
        "Washington, D.C. x3\nBombay x3\nToronto x3\nZone 5, green, 2\nRaid x4, free\nFog, special"
    )
    box = Shelf(tmp_path).add(listed.encode(), "Game 1.1.txt")
    mumbai = edition_box(2).cities["mumbai"]
    assert (box.name, box.cities["mumbai"].names) == ("Game 1.1", mumbai.names)
    assert (box.cities["mumbai"].latitude, box.cities["toronto"].names["zh"]) == (
        mumbai.latitude,
        "多伦多",
    )
    assert Counter(box.infection_cards) == {
        "washington": 3,
        "mumbai": 3,
        "toronto": 3,
        "zone-5": 2,
        "raid": 4,
        "fog": 1,
    }
    assert (box.colours, box.free_cards) == (("blue", "black", "green"), ("raid",))
    assert Shelf(tmp_path).get(box.id) == box


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Lagso x2\nCairo", "line 1: “Lagso” is unknown. Did you mean “Lagos”?"),
        ("Lagso\nCairo", "Did you mean “Lagos”?"),
        ("Cairo\nNarnia", "line 2: “Narnia” is not a known city. Give its colour"),
        ("Narnia x2\nCairo", "line 1: “Narnia” is not a known city"),
        ("City,Copies\nLagos,two", "line 2: “two” is not a number of cards"),
        ("City,Copies\nLagos,-1", "“-1” is not a number of cards"),
        ("City,Copies\nLagos,2.5", "“2.5” is not a number of cards"),
        ("City,Colour\nOslo,yelow", "Did you mean “yellow”?"),
        ("5,Lagos,2\n2,Cairo,3", "two numbers"),
        ("Oslo 3\nCairo 3", "line 1: “Oslo” is not a known city"),
        ("Oslo\nCairo", "line 1: “Oslo” is not a known city"),
        ("Baton Rouge x2\nCairo", "“Baton Rouge” is not a known city"),
        ("City,Colour\nOslo,B", "“B” is no colour"),
        ("Lagos x30\nLagos x21", "at most 50 copies"),
        ("Oslo, blue\nOslo, red", "two colours"),
        ("\n \n", "names no city"),
        ("Lagos\n" * 3000, "too long"),
        ("City,Note" + "," * 2000 + "\nLagos" * 50, "too long"),
        *(
            (it, "a list with a city on each line, a spreadsheet saved as CSV, or a box as TOML")
            for it in (
                b"PK\3\4\x14\0",
                b"%PDF-1.7",
                '{"cities": []}',
                '["Lagos"]',
                "<html>",
                b"\x89PNG\r\n",
            )
        ),
    ],
    ids=lambda it: ascii(it)[:24],
)
def test_what_cannot_be_understood_is_named(tmp_path, content, cause):
    with pytest.raises(BadFile, match=re.escape(cause)):
        Shelf(tmp_path).add(content.encode() if isinstance(content, str) else content, "deck")
    assert list(tmp_path.iterdir()) == []


def test_the_api_and_check_box_take_a_list_and_say_what_they_skipped(client, tmp_path):
    sheet = b"March,,\nCity,Copies,Notes\nLagos,6,torn\nCairo,3,\n"
    added = client.ok("/api/boxes?name=Our%20deck", sheet)
    assert (added["name"], added["notes"]) == (
        "Our deck",
        ["Line 1 was skipped: “March”.", "These columns were not used: Notes."],
    )
    (deck,) = client.start(box=added["id"])["infection"]["groups"]
    assert deck == ["cairo"] * 3 + ["lagos"] * 6
    (path := tmp_path / "deck.csv").write_bytes(sheet)
    assert "6 × Lagos (yellow)" in run_program(tmp_path, "check-box", path).stdout
    assert (
        json.loads(run_program(tmp_path, "check-box", path, "--json").stdout)["infection_cards"]
        == deck
    )


PIECES = "Lagos|Oslo|紐約|City|Copies|Colour|Type|blue|special|free|Total|"
PIECES += "x2|3|0|99|-1|epidemic|_|#|(|)|:|D.C.|Lat|Lon|1.5"
JOINS = ["\n", "\n", ",", ";", "\t", " ", '"', "|", "", "\0"]


@settings(max_examples=300, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from(JOINS)), max_size=10),
    st.binary(max_size=2),
)
def test_any_list_is_refused_or_can_be_set_up(tmp_path_factory, pieces, junk):
    shelf = Shelf(tmp_path_factory.getbasetemp() / "lists")
    try:
        box = shelf.add("".join(map("".join, pieces)).encode() + junk, "deck", replacing=True)
    except BadFile as faults:
        assert str(faults)
        return
    assert shelf.get(box.id) == box
    assert rules.start(box, rules.usual_choices(box)).infection.size == len(box.infection_cards)
