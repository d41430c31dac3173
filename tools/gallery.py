"""Renders every scene into docs/images/screens and docs/developers/screens.md.

Run as `python -m tools.gallery` after changing a screen, and look at what changed.
"""

import tempfile
from pathlib import Path

from PIL import ImageOps

from companion.live import LiveGame
from companion.text import Words
from hardware.screens import render
from tests.support.rig import Rig
from tools.scenes import SCENES, SECTIONS

DOCS = Path(__file__).parents[1] / "docs"
PICTURES, PAGE = DOCS / "images/screens", DOCS / "developers/screens.md"
SCALE, BEZEL, COLUMNS = 2, 3, 3
INTRODUCTION = """# Screens

Every kind of screen, at twice the display's 128 by 64 pixels. Key labels are the Waveshare HAT's,
except in the last section. [Your first game](../first-game.md) says what the keys do.

`make gallery` writes this page and its pictures from `tools/scenes.py`. The tests fail if a
frame differs from its picture, or if a kind of screen has none.
"""


def screen_of(scene, folder, language="en"):
    with LiveGame(folder) as live:
        panel = Rig(live, scene.game, scene.board, Words(language))
        for step in scene.steps:
            if callable(step):
                step(panel)
            elif step.startswith(">"):
                panel.choose(step[1:])
            else:
                panel.press(step)
        return panel.screen


def picture(screen):
    framed = ImageOps.expand(render(screen), BEZEL)
    return framed.resize((framed.width * SCALE, framed.height * SCALE))


def page():
    lines = [INTRODUCTION]
    for heading, scenes in SECTIONS.items():
        cells = [f"![{it.name}](../images/screens/{it.name}.png)<br>{it.caption}" for it in scenes]
        cells += [""] * (-len(cells) % COLUMNS)
        rows = [cells[at : at + COLUMNS] for at in range(0, len(cells), COLUMNS)]
        lines += [f"## {heading}\n", "| " * COLUMNS + "|", "|---" * COLUMNS + "|"]
        lines += [*(f"| {' | '.join(row)} |" for row in rows), ""]
    return "\n".join(lines)


def main():
    with tempfile.TemporaryDirectory() as folder:
        pictures = {it.name: picture(screen_of(it, Path(folder, it.name))) for it in SCENES}
    PICTURES.mkdir(parents=True, exist_ok=True)
    for old in PICTURES.glob("*.png"):
        old.unlink()
    for name, image in pictures.items():
        image.save(PICTURES / f"{name}.png", optimize=True)
    PAGE.write_text(page(), encoding="utf-8")
    print(f"Wrote {len(pictures)} pictures and {PAGE.name}")


if __name__ == "__main__":
    main()
