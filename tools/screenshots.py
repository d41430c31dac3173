"""Redraws the pages' pictures in docs/images: python -m tools.screenshots"""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.support.browser import Visitor, launched
from tests.support.server import serving

FOLDER = Path(__file__).parents[1] / "docs" / "images"
SEATS = [{"role": "scientist"}, {"role": "researcher"}, {"role": "dispatcher"}]


def play_to_the_middle(client):
    """Stops at a full city's card, after the second epidemic has given the deck groups."""
    before = state = client.start(players=SEATS, epidemics=5, seed=7)
    while not (state["epidemics"] >= 2 and overflows(before, state) == "red"):
        if state["turn"] == 6 and state["cures"]["blue"] == "none":
            state = client.play("cure", colour="blue")
        before, state = state, client.advance(state)
    # Turned once more at the panel, which would otherwise say that a phone did it.
    client.play("undo")
    client.ok("/api/go-on", {})
    client.press("draw")


def play_a_deal(client):
    """Nobody treats, and a full city's card breaks it out, until the fifth outbreak."""
    state = client.start(players=SEATS, epidemics=5, deal="pears", epidemic_cards="dealt")
    while state["turn"] < 19:
        before, state = state, client.play("draw")
        if overflows(before, state) and state["outbreaks"] < 5:
            state = client.play("outbreak")
    for colour in state["cures"]:
        client.play("cure", colour=colour)


def overflows(before, state):
    """The colour of an infection card that has just come up for a full city."""
    card = state["card"]
    if not card or card["kind"] != "infect" or state["step"] == before["step"]:
        return None
    cubes = before["cubes"].get(card["city"], {})
    return card["colour"] if cubes.get(card["colour"]) == 3 else None


def save(name, png):
    path, picture = FOLDER / f"{name}.png", Image.open(io.BytesIO(png)).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} KB")


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data)) as client,
        launched() as browser,
        closing(Visitor(browser, client.port)) as visitor,
    ):
        play_to_the_middle(client)
        panel = visitor.open("/panel", width=712, height=760, color_scheme="dark")
        panel.wait_for_timeout(1000)
        save("panel-page", panel.locator(".device").screenshot())
        page = visitor.open(height=780, color_scheme="dark", device_scale_factor=1.5)
        page.wait_for_timeout(1500)
        save("phone-card", page.screenshot())
        client.press("outbreak")
        for view in ("now", "map", "decks"):
            page.click(f".tab-{view}")
            page.wait_for_timeout(1000)
            save(f"phone-{view}", page.screenshot())
        television = visitor.open(
            width=1920, height=1080, color_scheme="dark", device_scale_factor=2 / 3
        )
        television.wait_for_timeout(1500)
        save("television", television.screenshot())
        play_a_deal(client)
        page.evaluate("location.hash = '#history/2'")
        page.wait_for_selector(".recap-story")
        save("phone-recap", page.screenshot())
        client.start(players=SEATS, seed=7, tracking="full", player_deck="dealt", hands="open")
        for _ in range(9):
            client.play("draw")
        client.ok("/api/go-on", {})
        page.click(".tab-now")
        page.wait_for_timeout(1000)
        save("phone-full", page.screenshot())


if __name__ == "__main__":
    main()
