"""Coming back to an instruction, or taking one back, never puts cubes or cards wrong."""

import pytest

from companion import text
from companion.boxes import edition_box
from companion.rules.commands import Cure, Event, SetActive, SetOutbreaks, Undo
from companion.text import Words
from tests.panel.rig import position, words_on

FULL = {"black": 3}
RED = {"tokyo": {"red": 1}}
CARDS = {
    "first card": (position(["cairo", "lima"], RED), ["draw"]),
    "last card": (position(["cairo", "lima"], RED), ["draw", "draw"]),
    "epidemic": (position(cubes=RED, bottom="lima"), ["epidemic"]),
    "outbreak": (position(["cairo"], {"cairo": FULL, **RED}), ["draw", "outbreak"]),
    "chain": (position(["algiers"], {"algiers": FULL, "cairo": FULL, **RED}), ["draw", "outbreak"]),
}


def by_menu(*rows):
    def act(box):
        box.press("menu")
        for row in rows:
            box.choose(row)
        if box.screen.kind in ("any-left", "count"):
            box.press("outbreak")

    return act


CHANGES = {
    "cure": by_menu("cure", "red"),
    "quiet night": by_menu("one-quiet-night"),
    "forecast": by_menu("forecast", "keep"),
    "correction": by_menu("count", "outbreaks"),
    "phone's cure": lambda box: box.phone(Cure("red")),
    "phone's quiet night": lambda box: box.phone(Event("one-quiet-night")),
    "phone's corrections": lambda box: (box.phone(SetActive(2)), box.phone(SetOutbreaks(3))),
    "cure, then a restart": lambda box: (box.phone(Cure("red")), box.restart()),
}
# No event can be played while a question is open.
CASES = [
    (card, change)
    for card in CARDS
    for change in CHANGES
    if card != "chain" or not ("night" in change or change == "forecast")
]


@pytest.mark.parametrize(("card", "change"), CASES)
def test_a_change_in_mid_card_never_asks_for_its_cubes_again(rig, card, change):
    game, keys = CARDS[card]
    box = rig(game)
    for key in keys:
        box.press(key)
    cubes = box.screen.place
    assert cubes
    CHANGES[change](box)
    if "restart" not in change:
        assert "Shown before" in words_on(box.screen)
        assert all(
            box.state.box.cities[it.city].names["en"] in words_on(box.screen) for it in cubes
        )
    revision = box.live.snapshot.revision
    while box.live.snapshot.revision == revision:
        assert box.screen.place == ()
        box.press("draw")


class Wordy(Words):
    def say(self, message, /, **values):
        said = super().say(message, **values)
        return f"{said} {said}"


@pytest.mark.parametrize(
    "change", [CHANGES["phone's cure"], CHANGES["forecast"], by_menu("recall")]
)
def test_cubes_on_a_screen_not_yet_reached_are_still_asked_for_once(rig, change):
    cubes = {"hong-kong": {"red": 3}}
    box = rig(position(["hong-kong"], cubes, shields=("quarantine-specialist",)), words=Wordy())
    links = list(edition_box(2).cities["hong-kong"].links)
    box.press("draw")
    placed = list(box.press("outbreak").place)
    assert len(placed) < len(links)
    change(box)
    revision = box.live.snapshot.revision
    while box.live.snapshot.revision == revision:
        placed += box.screen.place
        box.press("draw")
    assert [it.city for it in placed] == links


def undo_says(box):
    """The phone's sentence, before and after the undo, which the panel must also show."""
    happened = box.live.snapshot.latest.effects
    offered = text.undo_text(box.words, box.state, happened)
    box.phone(Undo())
    assert text.undo_text(box.words, box.state, happened) == offered
    shown = []
    while box.screen.kind == "undo":
        shown += box.screen.body.text
        box.press("outbreak")
    cards = text.put_back_texts(box.words, box.state, happened)
    assert all(it in " ".join(shown) and it in offered for it in cards)
    return cards


def test_undo_with_a_real_deck_puts_every_card_back(rig):
    box = rig(position(bottom="lima", discard=["cairo", "paris", "essen"], infection_deck="real"))
    box.follow(("menu", "menu"), (">resilient-population", "picker"), (">essen", "turn"))
    box.follow(("epidemic", "picker"), (">lima", "epidemic"), ("draw", "intensify"))
    box.follow(("draw", "picker"), (">paris", "card"), ("draw", "picker"), (">cairo", "card"))
    assert undo_says(box) == ["Put Cairo back on top"]
    assert undo_says(box) == [
        "Put Paris back on top",
        "Move the top 3 cards back to the discards",
    ]
    assert undo_says(box) == [
        "If you shuffled, move the top 3 cards back to the discards",
        "Put Lima back at the bottom of the deck",
    ]
    assert undo_says(box) == ["Put Essen back in the discards"]


def test_undo_with_a_dealt_deck_speaks_of_no_cards(rig):
    box = rig(position(["cairo"]))
    box.press("draw")
    assert undo_says(box) == []
