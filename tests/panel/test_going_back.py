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
            # What has not been read comes before Forecast's cards.
            while row == "keep" and box.screen.kind != "forecast":
                box.placed += box.press("draw").place
            box.choose(row)
        if box.screen.kind == "count":
            box.press("outbreak")

    return act


CHANGES = {
    "cure": by_menu("cure red"),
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
    cubes, box.placed, box.seen = box.screen.place, [], {}
    assert cubes
    CHANGES[change](box)
    names = [box.state.box.cities[it.city].names["en"] for it in cubes]
    shown = [box.screen] if change != "forecast" else [box.screen, *box.seen]
    assert any(all(it in words_on(each) for it in ("Shown before", *names)) for each in shown)
    assert box.placed == []
    revision = box.live.snapshot.revision
    while box.live.snapshot.revision == revision:
        assert box.screen.place == ()
        box.press("draw")


class Wordy(Words):
    def say(self, message, /, **values):
        said = super().say(message, **values)
        return f"{said} {said}"


@pytest.mark.parametrize("change", [CHANGES["phone's cure"], CHANGES["forecast"]])
def test_cubes_on_a_screen_not_yet_reached_are_still_asked_for_once(rig, change):
    cubes = {"hong-kong": {"red": 3}}
    box = rig(position(["hong-kong"], cubes, shields=("quarantine-specialist",)), words=Wordy())
    links = list(edition_box(2).cities["hong-kong"].links)
    box.press("draw")
    box.placed = list(box.press("outbreak").place)
    assert len(box.placed) < len(links)
    change(box)
    revision = box.live.snapshot.revision
    if change is not CHANGES["phone's cure"]:
        box.press("draw")
    while box.live.snapshot.revision == revision:
        box.placed += box.screen.place
        box.press("draw")
    assert [it.city for it in box.placed] == links


def undo_says(box):
    """Where the narration says that cards go, which the panel must also show."""
    box.phone(Undo())
    scene = box.live.snapshot.narration.scenes[0]
    cards = [it for it in scene.beats[1:] if it.do in ("card", "note")]
    said = [text.beat_text(box.words, box.state, scene, it) for it in cards]
    shown = []
    while box.screen.kind == "undo":
        shown += box.screen.body.text
        box.press("outbreak")
    assert all(it in " ".join(shown) for it in said)
    return said


def test_undo_with_a_real_deck_puts_every_card_back(rig):
    box = rig(position(bottom="lima", discard=["cairo", "paris", "essen"], infection_deck="real"))
    box.follow(("menu", "menu"), (">resilient-population", "picker"), (">essen", "turn"))
    box.follow(("epidemic", "picker"), (">lima", "epidemic"), ("draw", "intensify"))
    box.follow(("draw", "picker"), (">paris", "card"), ("draw", "picker"), (">cairo", "card"))
    assert undo_says(box) == ["Put Cairo back on top"]
    assert undo_says(box) == ["Put Paris back on top", "Shuffled cards stay on top"]
    box.follow((0, "intensify", "If you have not"))
    assert undo_says(box) == [
        "If you shuffled, move the top 3 cards back to the discards",
        "Put Lima back at the bottom of the deck",
    ]
    assert undo_says(box) == ["Put Essen back in the discards"]


def test_undo_with_a_dealt_deck_speaks_of_no_cards(rig):
    box = rig(position(["cairo"]))
    box.press("draw")
    assert undo_says(box) == []
