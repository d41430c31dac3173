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
    """Stops at a card that may be full, after the second epidemic has given the deck groups."""
    state = client.start(players=SEATS, seed=7, questions=False)
    while not (state["epidemics"] >= 2 and is_crowded(state)):
        state = client.advance(state)
        if state["turn"] == 6 and "blue" in state["offers"]["cure"]:
            state = client.play("cure", colour="blue")
    # Turned once more at the panel, which would otherwise say that a phone did it.
    client.play("undo")
    client.ok("/api/go-on", {})
    client.press("draw")


def is_crowded(state):
    card, suspects = state["card"], state["narration"]["keys"]["outbreak"]["suspects"]
    full = [it["city"] for it in suspects if it["may_be_full"]]
    return card["kind"] == "infect" and card["colour"] == "black" and card["city"] in full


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
        client.press("outbreak")
        page = visitor.open(height=780, color_scheme="dark", device_scale_factor=1.5)
        page.wait_for_selector(".stage-title")
        for view in ("now", "map", "decks"):
            page.click(f".tab-{view}")
            page.wait_for_timeout(1000)
            save(f"phone-{view}", page.screenshot())


if __name__ == "__main__":
    main()
