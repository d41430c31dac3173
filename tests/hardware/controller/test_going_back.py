"""Coming back to an instruction, or taking one back, never puts cubes or cards wrong."""

import pytest

from companion import text
from companion.boxes import edition_box
from companion.rules.commands import Cure, Event, SetActive, SetOutbreaks, Undo
from hardware.screens import lines
from tests.hardware.controller.frames import named, placed
from tests.support.positions import position
from tests.support.rig import words_on

FULL = {"black": 3}
RED = {"tokyo": {"red": 1}}
CARDS = {
    "first card": (position(["cairo", "lima"], RED), ["draw"]),
    "last card": (position(["cairo", "lima"], RED), ["draw", "draw"]),
    "epidemic": (position(cubes=RED, bottom="lima"), ["epidemic"]),
    "outbreak": (position(["cairo"], {"cairo": FULL, **RED}), ["draw", "outbreak"]),
    "chain": (
        position(["algiers"], {"algiers": FULL, "cairo": FULL, **RED}),
        ["draw", *["outbreak"] * 3],
    ),
}


def by_menu(*rows):
    def act(panel):
        panel.menu(*rows)
        if panel.screen.kind == "count":
            panel.press("up", "outbreak")

    return act


def forecast(panel):
    panel.menu("event", "forecast")
    # What has not been read comes before Forecast's cards.
    while panel.screen.kind != "forecast":
        panel.placed += placed(panel.press("draw"))
    panel.press("draw")


CHANGES = {
    "cure": by_menu("cure", "cure red"),
    "quiet night": by_menu("event", "one-quiet-night"),
    "forecast": forecast,
    "correction": by_menu("corrections", "outbreaks"),
    "phone's cure": lambda panel: panel.phone(Cure("red")),
    "phone's quiet night": lambda panel: panel.phone(Event("one-quiet-night")),
    "phone's corrections": lambda panel: (panel.phone(SetActive(2)), panel.phone(SetOutbreaks(3))),
    "cure, then a restart": lambda panel: (panel.phone(Cure("red")), panel.restart()),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("card", CARDS)
def test_a_change_in_mid_card_never_asks_for_its_cubes_again(rig, card, change):
    game, keys = CARDS[card]
    panel = rig(game)
    for key in keys:
        panel.press(key)
    cubes, panel.placed, panel.seen = placed(panel.screen), [], {}
    assert cubes
    CHANGES[change](panel)
    cities = {city for city, *_ in cubes}
    shown = [panel.screen] if change != "forecast" else [panel.screen, *panel.seen]
    assert any("Shown before" in words_on(it) and cities <= {*named(it)} for it in shown)
    assert panel.placed == []
    revision = panel.live.snapshot.revision
    while panel.live.snapshot.revision == revision:
        assert placed(panel.screen) == []
        panel.press("draw")


@pytest.mark.parametrize("change", [CHANGES["phone's quiet night"], forecast])
def test_cubes_on_a_screen_not_yet_reached_are_still_asked_for_once(rig, change):
    cubes = {"hong-kong": {"red": 3}}
    panel = rig(position(["hong-kong"], cubes, shields=("medic",), cures={"red": "cured"}))
    links = list(edition_box(2).cities["hong-kong"].links)
    panel.press("draw")
    panel.placed = placed(panel.press("outbreak"))
    assert len(panel.placed) < len(links)
    change(panel)
    revision = panel.live.snapshot.revision
    for _ in range(4):
        if panel.live.snapshot.revision == revision:
            panel.placed += placed(panel.screen)
            panel.press("draw")
    assert panel.live.snapshot.revision > revision, "Draw no longer goes on"
    assert [city for city, *_ in panel.placed] == links


def undo_says(panel):
    """Where the narration says that cards go, which the panel must also show."""
    panel.phone(Undo())
    *_, scene = (it for it in panel.live.snapshot.narration.scenes if it.kind == "undo")
    cards = [it for it in scene.beats[1:] if it.do in ("card", "note")]
    said = [text.beat_text(panel.words, panel.state, scene, it) for it in cards]
    shown = [panel.screen]
    while panel.screen.hints[0].text == "More":
        shown.append(panel.press("draw"))
    words = " ".join(line for screen in shown for line in lines(screen))
    assert [it for it in said if it not in words] == []
    return said


def test_undo_with_a_real_deck_puts_every_card_back(rig):
    panel = rig(position(bottom="lima", discard=["cairo", "paris", "essen"], infection_deck="real"))
    panel.follow(("menu>event>resilient-population", "picker"), (">essen", "turn"))
    panel.follow(("epidemic", "picker"), (">lima", "epidemic"), ("draw", "shuffle"))
    panel.follow(("draw", "picker"), (">paris", "card"), ("draw", "picker"), (">cairo", "card"))
    assert undo_says(panel) == ["Put Cairo back on top"]
    assert undo_says(panel) == ["Put Paris back on top", "Shuffled cards stay on top"]
    panel.follow(("draw", "shuffle", "If you have not"))
    assert undo_says(panel) == [
        "If you shuffled, move the top 3 cards back to the discards",
        "Put Lima back at the bottom of the deck",
    ]
    assert undo_says(panel) == ["Put Essen back in the discards"]


def test_undo_with_a_dealt_deck_speaks_of_no_cards(rig):
    panel = rig(position(["cairo"]))
    panel.press("draw")
    assert undo_says(panel) == []
