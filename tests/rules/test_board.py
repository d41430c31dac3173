from collections import Counter

import pytest

from companion.boxes import edition_box
from companion.text import Words, city_name
from tests.support import rulebook


@pytest.fixture(params=[1, 2], ids=["first edition", "second edition"])
def box(request):
    return edition_box(request.param)


def links(box):
    return [(name, other) for name, city in box.cities.items() for other in city.links]


def test_48_cities_12_of_each_colour_one_card_each(box):
    assert Counter(city.colour for city in box.cities.values()) == dict.fromkeys(box.colours, 12)
    assert box.cubes == dict.fromkeys(rulebook.COLOURS, 24)
    assert sorted(box.infection_cards) == sorted(rulebook.CITIES)
    assert {name: city.colour for name, city in box.cities.items()} == rulebook.COLOUR


def test_93_links_that_run_both_ways(box):
    assert len(links(box)) == 2 * 93
    assert set(links(box)) == {*rulebook.LINKS, *((b, a) for a, b in rulebook.LINKS)}
    assert sum(box.colour_of(a) != box.colour_of(b) for a, b in links(box)) == 2 * 19


def test_how_many_cities_have_each_number_of_links(box):
    degrees = Counter(len(city.links) for city in box.cities.values())
    assert degrees == {1: 1, 2: 4, 3: 12, 4: 16, 5: 13, 6: 2}


def test_names_and_populations():
    for name, city in edition_box(2).cities.items():
        row = rulebook.CITIES[name]
        assert city.names == {"en": row["name"], "it": row["name_it"], "zh": row["name_zh"]}
        assert city.population == int(row["population"])


def test_the_first_edition_has_toronto_in_montreals_place():
    names = [city_name(Words(code), edition_box(1), "montreal") for code in ("en", "it", "zh")]
    assert names == ["Toronto", "Toronto", "多伦多"]
    assert city_name(Words(), edition_box(2), "montreal") == "Montréal"


def test_the_rate_track(box):
    assert [box.rate_after(seen) for seen in range(7)] == [2, 2, 2, 3, 3, 4, 4]


def test_the_second_edition_adds_two_roles():
    first, second = set(edition_box(1).roles), set(edition_box(2).roles)
    assert len(first) == 5
    assert second == first | {"contingency-planner", "quarantine-specialist"}
