"""Frames against the stored pictures, which only `python -m tools.gallery` rewrites."""

from itertools import combinations

import pytest
from PIL import Image, ImageChops

from hardware.boards import BOARDS
from hardware.screens.hints import key_cap
from tests.hardware.controller.frames import assert_whole
from tests.support.screen_kinds import KINDS
from tools import gallery
from tools.scenes import SCENES


@pytest.fixture(scope="module")
def screens(tmp_path_factory):
    return {it.name: gallery.screen_of(it, tmp_path_factory.mktemp(it.name)) for it in SCENES}


@pytest.mark.parametrize("name", [scene.name for scene in SCENES])
def test_a_frame_is_whole_and_matches_its_picture(screens, name):
    assert_whole([screens[name]])
    with Image.open(gallery.PICTURES / f"{name}.png") as stored:
        same = stored.tobytes() == gallery.picture(screens[name]).tobytes()
    assert same, "If the change is meant, run: make gallery"


def test_every_kind_of_screen_is_in_the_gallery(screens):
    assert {screen.kind for screen in screens.values()} == KINDS


def test_the_page_and_its_folder_hold_just_the_scenes():
    assert gallery.PAGE.read_text(encoding="utf-8") == gallery.page()
    stored = sorted(path.stem for path in gallery.PICTURES.iterdir())
    assert stored == sorted(scene.name for scene in SCENES)


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_no_two_key_caps_look_alike(board):
    def centred(label):
        cap, field = key_cap(label), Image.new("1", (21, 9))
        field.paste(cap, ((field.width - cap.width) // 2, 0))
        return field

    for one, other in combinations(set(board.labels.values()), 2):
        differing = ImageChops.logical_xor(centred(one), centred(other)).histogram()[-1]
        assert differing >= 6, (one, other)
