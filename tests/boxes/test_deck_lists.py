"""Decks as people keep them: each is read right, or asked about."""

import io
import json
import re
import zipfile
from collections import Counter

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import rules
from companion.boxes import Shelf, edition_box
from companion.boxes.lists.reader import Reader
from companion.typed_files import BadFile
from tests.support.daemon import run_program

MEANT = {"lagos": 2, "new-york": 3, "sao-paulo": 1}
SHEET = "City,Copies\nLagos,2\nNew York,3\nSão Paulo,1\n"
ROWS = [["City", "Copies"], ["Lagos", 2], ["New York", 3], ["São Paulo", 1]]
STRING = 'value-type="string"'
CHINESE = "城市,數量\n拉哥斯,2\n紐約,3\n聖保羅,1\n"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(content, answers=None):
    return Reader(as_bytes(content), "deck", answers or {})


def copies(reader):
    assert reader.faults() == []
    return {it.id: it.copies for it in reader.cards.values()}


def short(value):
    return "workbook" if isinstance(value, bytes) and value[:2] == b"PK" else ascii(value)[:24]


def xlsx(far=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if far:
            sheet[far] = "x"
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


def ods(rows):
    """With the empty rows and columns that LibreOffice pads a sheet with."""

    def cell(it):
        kind = f'value-type="float" office:value="{it}"' if isinstance(it, int) else STRING
        return f"<table:table-cell office:{kind}><text:p>{it}</text:p></table:table-cell>"

    pad = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    body = "".join(f"<table:table-row>{''.join(map(cell, it))}{pad}" for it in rows)
    body += f'<table:table-row table:number-rows-repeated="1048000">{pad}'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Deck">{body}</table:table>',
        }
    )


@pytest.mark.parametrize(
    "content",
    [
        "Lagos x2\nNew York x3\nSão Paulo",
        "2 Lagos\n3 New York\n1 Sao Paulo",
        "2x Lagos\n3 × NYC\nsao paulo",
        "Lagos\nLagos\nNew York\n\nnew york\nNEW YORK\nSan Paolo\n",
        "Lagos (2)\nNew York: 3\nSão Paulo - 1",
        "Lagos = 2\nNew York 3\nSão Paulo = 1",
        "- Lagos ×2\n• New York*3\n* São Paulo",
        "1. Lagos x2\n2. New York x3\n3. São Paulo",
        "Lagos x2, New York x3, São Paulo",
        "Cities\nLagos 2 cards\nNew York 3 copies\nSão Paulo 1 card",
        "Yellow:\nLagos x2\nSão Paulo\nBlue\nNew York X3",
        "Lagos x2 yellow\nNew York (blue) x3\nSão Paulo (yellow)",
        "拉各斯2张\n纽约 ｘ３\n圣保罗",
        *(SHEET.replace(",", it) for it in (";", "\t", "|", "，", " , ")),
        SHEET.encode("cp1252"),
        CHINESE.encode("big5"),
        "城市,数量\n拉各斯,2\n纽约,3\n圣保罗,1".encode("gbk"),
        SHEET.replace("\n", "\r"),
        SHEET.replace("\n", ",,\n") + ",,,\nTotal,6,,",
        SHEET.replace("\n", "," * 16_382 + "\n"),
        SHEET.replace(",", "," * 16_000),
        "sep=;\n" + SHEET.replace(",", ";"),
        "Season 2 deck,\n,\n" + SHEET,
        "Cards, as of March; by Bo\nOur deck:\n" + SHEET,
        'Qty,"CITY\nNAME",Notes\n2,Lagos,\n3.0,"New York",\n1,São Paulo,',
        ",Città,Colore,Quantità\n,Lagos,giallo,2\n,New York,blu,3\n,San Paolo,,1",
        "2;Lagos;yellow\n3;New York;blue\n1;São Paulo;yellow",
        "Lagos,Yellow,2\nNew York,Blue,3\nSão Paulo,Yellow,1",
        "| City | Cards |\n|---|---|\n| Lagos | 2 |\n| New York | 3 |\n| São Paulo | 1 |",
        "Deck:\nLagos x2\nDestroyed:\nLagos x1\nDiscards\nNew York x3\nSão Paulo",
        "Blue:\nNew York x3\nDestroyed:\nLondon\nYellow:\nLagos x2\nSão Paulo",
        "Gialle (3)\nLagos x2\nSão Paulo\nTotal 3\nBlue\nNY x3\nTotal: 3\nDestroyed (1):\nLima",
        SHEET + "Removed,\nCairo,2",
        "City,Copies\nYellow\nLagos,2\nSão Paulo,1\nBlue\nCity,Copies\nNew York,3",
        xlsx(Deck=[["Our deck"], [], *ROWS]),
        xlsx(Deck=ROWS[1:]),
        ods(ROWS),
    ],
    ids=short,
)
def test_a_deck_reads_the_same_however_it_is_kept(content):
    reader = read(content)
    assert (copies(reader), reader.unsure) == (MEANT, {})
    assert [it.colour for _, it in sorted(reader.cards.items())] == ["yellow", "blue", "yellow"]


@pytest.mark.parametrize(
    ("content", "meant"),
    [
        ("Lagos\nTornado x2 special\nCairo", {"lagos": 1, "tornado": 2, "cairo": 1}),
        ("Nome, blue\nLagos, 2", {"nome": 1, "lagos": 2}),
        ("Station 7 x2, blue\n3 Oslo blue", {"station-7": 2, "oslo": 3}),
        ("City,Copies,Colour\nStation 7,2,blue", {"station-7": 2}),
        ("1 Lagos\n2 Cairo\n3 Lima", {"lagos": 1, "cairo": 2, "lima": 3}),
        ("Red:\nBaton Rouge x2\nCape Verde", {"baton-rouge": 2, "cape-verde": 1}),
    ],
    ids=short,
)
def test_a_card_is_not_taken_for_something_else(content, meant):
    reader = read(content)
    assert (copies(reader), reader.unsure) == (meant, {})


@pytest.mark.parametrize(
    ("content", "answers", "meant"),
    [
        ("City,Population,Colour\nLagos,12,yellow", {"column 2": "nothing"}, {"lagos": 1}),
        (
            "City,Cards at start,Cards now\nLagos,3,2",
            {"column 2": "nothing", "column 3": "copies"},
            {"lagos": 2},
        ),
        ("City,Qty,Count\nLagos,3,2", {"column 2": "copies", "column 3": "nothing"}, {"lagos": 3}),
        ("City,Cards,Left\nLagos,3,2", {"column 3": "copies"}, {"lagos": 2}),
        ("Where,Copies\nLagos,3", {"column 1": "name"}, {"lagos": 3}),
        ("No.,City\n4,Lagos", {"column 1": "nothing"}, {"lagos": 1}),
        ("City,Copies\nLagos,3,torn", {"column 3": "nothing"}, {"lagos": 3}),
        ("Lagos x3\nLagos -1", {"line 2": ""}, {"lagos": 3}),
        ("Lagos x3\nLagos - 1", {"line 2": "Lagos"}, {"lagos": 4}),
        ("Cairo x3 (forsaken)\nLima", {"line 1": "Cairo x3"}, {"cairo": 3, "lima": 1}),
        ("Station 7, blue", {"line 1": "Station 7 x1, blue"}, {"station-7": 1}),
        ("Lagos\nInoculated:\nCairo", {"section 2": "out"}, {"lagos": 1}),
        ("Lagos\nBox 6\nCairo", {"section 2": "out"}, {"lagos": 1}),
        ("# March\nLagos", {"section 1": "in"}, {"lagos": 1}),
        ("Destroyed:\nLima\n\nLagos\nCairo", {"section 4": "in"}, {"lagos": 1, "cairo": 1}),
        (
            "Lima\nDestroyed:\nBlue:\nParis\nYellow:\nLagos",
            {"section 3": "out", "section 5": "out"},
            {"lima": 1},
        ),
        ("City,Copies\nLagos,1\n,2", {"line 3": "Cairo; 2"}, {"lagos": 1, "cairo": 2}),
        ("City,Copies\nLagos,", {"line 2": "Lagos;0"}, {"lagos": 0}),
        ("City,Lat,Lon\nLima,59.9 N,10", {"line 2": "Lima; 59,9; 10"}, {"lima": 1}),
        ("Lagos x3\nTotal: 4", {"line 2": ""}, {"lagos": 3}),
        ("Blue:\nLagos", {"line 2": "Lagos, blue"}, {"lagos": 1}),
        ("Blue\nParis\nNot in deck\nEssen", {"section 3": "out"}, {"paris": 1}),
        ("Giallo\nLima x3\nEliminate\nLima", {"section 3": "out"}, {"lima": 3}),
        ("Lima\nBox 6 (inoculated)\nLima", {"section 2": "out"}, {"lima": 1}),
        ("Destroyed:\nCairo\nMarch\nLima", {"section 3": "in"}, {"lima": 1}),
        ("Lima x3\n-Lima", {"line 2": ""}, {"lima": 3}),
        ("3x Lima, Cairo", {"line 1": "3x Lima, 3x Cairo"}, {"lima": 3, "cairo": 3}),
        ("Lagos |||", {"line 1": "Lagos x3"}, {"lagos": 3}),
        ("Lima\n~~Lagos~~", {"line 2": ""}, {"lima": 1}),
        ("1 Lima\n2 Lima\n3 Lima\n4 Lima", {"numbers": "lines"}, {"lima": 4}),
        ("1 Lima\n2 Lima\n3 Lima\n4 Lima", {"numbers": "copies"}, {"lima": 10}),
        (xlsx(Old=[["Lima", 1]], New=ROWS), {"sheet": "New"}, MEANT),
        (xlsx(Deck=[["Lima", "#REF!"]]), {"line 1": "Lima 2"}, {"lima": 2}),
    ],
    ids=short,
)
def test_what_is_unclear_is_asked_and_an_upload_is_refused(tmp_path, content, answers, meant):
    assert list(read(content).questions.asked) == list(answers)
    assert copies(read(content, answers)) == meant
    assert read(content, dict.fromkeys(answers, "?")).faults()
    place = next(iter(answers)).replace("section", "line").replace("numbers", "line 1")
    with pytest.raises(BadFile, match=place):
        Shelf(tmp_path).add(as_bytes(content), "deck")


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
        ("Yellow:\nLagso", "Did you mean “Lagos”?"),
        ("Cairo\nNarnia", "line 2: “Narnia” is not a known city. Give its colour"),
        ("Tuesdays\nCairo", "line 1: “Tuesdays” is not a known city"),
        ("Black\nCairo\nEpidemic x5", "line 3: “Epidemic” is not a known city"),
        ("Kano x3\nCity,Copies\nCairo,2", "line 2"),
        ("City,Copies\nLagos,two", "line 2: “two” is not a number of cards"),
        ("City,Copies\nLagos,-1", "“-1” is not a number of cards"),
        ("City,Copies\nLagos,2.5", "“2.5” is not a number of cards"),
        ("City,Colour\nOslo,yelow", "“yelow” is no colour"),
        ("5,Lagos,2\n2,Cairo,3", "two numbers"),
        ("Lagos x30\nLagos x21", "at most 50 copies"),
        ("Oslo, blue\nOslo, red", "two colours"),
        ("\n \n", "names no city"),
        ("Lagos\n" * 3000, "too long"),
        ("City,Copies\nOslo" + " red" * 4000 + ",1", "too long"),
        ("City,Copies" + ",a" * 2000 + "\nLagos" * 50, "too long"),
        (xlsx(Deck=ROWS, far="XFD1048576"), "a cell very far from the rest"),
        (xlsx(Deck=ROWS)[:-40], "is damaged"),
        (zipped({"word/document.xml": "Lagos"}), "no .xlsx or .ods workbook"),
        (zipped({"content.xml": " " * 9_000_000}), "unpacks to over 8 MB"),
        *(
            (it, "a list with a city on each line, a spreadsheet as .xlsx, .ods or CSV, or a box")
            for it in (b"%PDF-1.7", '{"cities": []}', '["Lagos"]', "<html>", b"\x89PNG\r\n")
        ),
    ],
    ids=short,
)
def test_what_cannot_be_understood_is_named(tmp_path, content, cause):
    with pytest.raises(BadFile, match=re.escape(cause)):
        Shelf(tmp_path).add(as_bytes(content), "deck")
    assert list(tmp_path.iterdir()) == []


def test_the_api_and_check_box_take_a_workbook_and_say_what_they_left_out(client, tmp_path):
    book = xlsx(Deck=[["March"], ROWS[0], ["Lagos", 6], ["Cairo", 3], ["Removed"], ["Lima", 1]])
    added = client.ok("/api/boxes?name=Our%20deck.xlsx", book)
    assert (added["name"], added["notes"]) == (
        "Our deck",
        [
            "Rows that are hidden or struck through count like any other.",
            "Line 1 is the title: “March”.",
            "The cards under “Removed” were left out.",
        ],
    )
    (deck,) = client.start(box=added["id"])["infection"]["groups"]
    assert deck == ["cairo"] * 3 + ["lagos"] * 6
    (path := tmp_path / "deck.xlsx").write_bytes(book)
    assert "6 × Lagos (yellow)" in run_program(tmp_path, "check-box", path).stdout
    assert (
        json.loads(run_program(tmp_path, "check-box", path, "--json").stdout)["infection_cards"]
        == deck
    )


PIECES = "Lagos|Oslo|紐約|City|Copies|Colour|Destroyed|blue|special|free|Total|"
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
