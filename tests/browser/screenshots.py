"""Redraws the phone page's pictures in docs/images: python -m tests.browser.screenshots"""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.support.browser import Visitor, launched
from tests.support.server import serving

FOLDER = Path(__file__).parents[2] / "docs" / "images"
SEATS = [{"role": "scientist"}, {"role": "researcher"}, {"role": "dispatcher"}]


def play_to_the_middle(client):
    """Stops at an outbreak after the second epidemic, when the deck has groups to show."""
    state = client.start(players=SEATS, seed=7)
    while state["text"]["instruction"]["kind"] != "outbreak":
        crowded = state["prompt"].get("colour") == "black" and not state["prompt"].get("epidemic")
        state = client.advance(state, yes=crowded and state["epidemics"] >= 2)
        if state["turn"] == 6 and "blue" in state["offers"]["cure"]:
            state = client.play("cure", colour="blue")
    return state


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data)) as client,
        launched() as browser,
        closing(Visitor(browser, client.port)) as visitor,
    ):
        play_to_the_middle(client)
        page = visitor.open(height=780, color_scheme="dark", device_scale_factor=1.5)
        page.wait_for_selector(".stage-title")
        for view in ("now", "map", "decks"):
            page.click(f".tab-{view}")
            page.wait_for_timeout(1000)
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            path = FOLDER / f"phone-{view}.png"
            picture.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
            print(f"{path.name}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
