"""Coming back to an instruction, or taking one back, never puts cubes or cards wrong."""

import pytest

from companion import text
from companion.boxes import edition_box
from companion.rules.commands import Cure, Event, SetActive, SetOutbreaks, Undo
from companion.text import Words
from tests.support.positions import position
from tests.support.rig import words_on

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
    def act(panel):
        panel.press("menu")
        for row in rows:
            # What has not been read comes before Forecast's cards.
            while row == "keep" and panel.screen.kind != "forecast":
                panel.placed += panel.press("draw").place
            panel.choose(row)
        if panel.screen.kind == "count":
            panel.press("outbreak")

    return act


CHANGES = {
    "cure": by_menu("cure red"),
    "quiet night": by_menu("one-quiet-night"),
    "forecast": by_menu("forecast", "keep"),
    "correction": by_menu("count", "outbreaks"),
    "phone's cure": lambda panel: panel.phone(Cure("red")),
    "phone's quiet night": lambda panel: panel.phone(Event("one-quiet-night")),
    "phone's corrections": lambda panel: (panel.phone(SetActive(2)), panel.phone(SetOutbreaks(3))),
    "cure, then a restart": lambda panel: (panel.phone(Cure("red")), panel.restart()),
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
    panel = rig(game)
    for key in keys:
        panel.press(key)
    cubes, panel.placed, panel.seen = panel.screen.place, [], {}
    assert cubes
    CHANGES[change](panel)
    names = [panel.state.box.cities[it.city].names["en"] for it in cubes]
    shown = [panel.screen] if change != "forecast" else [panel.screen, *panel.seen]
    assert any(all(it in words_on(each) for it in ("Shown before", *names)) for each in shown)
    assert panel.placed == []
    revision = panel.live.snapshot.revision
    while panel.live.snapshot.revision == revision:
        assert panel.screen.place == ()
        panel.press("draw")


class Wordy(Words):
    def say(self, message, /, **values):
        said = super().say(message, **values)
        return f"{said} {said}"


@pytest.mark.parametrize("change", [CHANGES["phone's cure"], CHANGES["forecast"]])
def test_cubes_on_a_screen_not_yet_reached_are_still_asked_for_once(rig, change):
    cubes = {"hong-kong": {"red": 3}}
    panel = rig(position(["hong-kong"], cubes, shields=("quarantine-specialist",)), words=Wordy())
    links = list(edition_box(2).cities["hong-kong"].links)
    panel.press("draw")
    panel.placed = list(panel.press("outbreak").place)
    assert len(panel.placed) < len(links)
    change(panel)
    revision = panel.live.snapshot.revision
    if change is not CHANGES["phone's cure"]:
        panel.press("draw")
    while panel.live.snapshot.revision == revision:
        panel.placed += panel.screen.place
        panel.press("draw")
    assert [it.city for it in panel.placed] == links


def undo_says(panel):
    """Where the narration says that cards go, which the panel must also show."""
    panel.phone(Undo())
    scene = panel.live.snapshot.narration.scenes[0]
    cards = [it for it in scene.beats[1:] if it.do in ("card", "note")]
    said = [text.beat_text(panel.words, panel.state, scene, it) for it in cards]
    shown = []
    while panel.screen.kind == "undo":
        shown += panel.screen.body.text
        panel.press("outbreak")
    assert all(it in " ".join(shown) for it in said)
    return said


def test_undo_with_a_real_deck_puts_every_card_back(rig):
    panel = rig(position(bottom="lima", discard=["cairo", "paris", "essen"], infection_deck="real"))
    panel.follow(("menu", "menu"), (">resilient-population", "picker"), (">essen", "turn"))
    panel.follow(("epidemic", "picker"), (">lima", "epidemic"), ("draw", "intensify"))
    panel.follow(("draw", "picker"), (">paris", "card"), ("draw", "picker"), (">cairo", "card"))
    assert undo_says(panel) == ["Put Cairo back on top"]
    assert undo_says(panel) == ["Put Paris back on top", "Shuffled cards stay on top"]
    panel.follow((0, "intensify", "If you have not"))
    assert undo_says(panel) == [
        "If you shuffled, move the top 3 cards back to the discards",
        "Put Lima back at the bottom of the deck",
    ]
    assert undo_says(panel) == ["Put Essen back in the discards"]


def test_undo_with_a_dealt_deck_speaks_of_no_cards(rig):
    panel = rig(position(["cairo"]))
    panel.press("draw")
    assert undo_says(panel) == []
