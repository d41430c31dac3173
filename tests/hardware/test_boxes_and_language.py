"""The shelf and the language, through the panel's own loop."""

from tests.support.rig import Rig


def choose(panel, row):
    while panel.screen.body.rows[panel.screen.body.selected].id != row:
        panel.press("down")
    panel.press("outbreak")


def test_an_own_box_is_played_in_the_chosen_language_and_a_broken_one_is_left_out(tmp_path):
    (tmp_path / "boxes").mkdir()
    (tmp_path / "boxes/ours.toml").write_text('extends = "nine-cities"')
    (tmp_path / "boxes/broken.toml").write_text("extends = 3")
    with Rig.wired("waveshare-hat", tmp_path) as rig:
        panel = rig.panel
        choose(panel, "more")
        choose(panel, "box")
        assert "broken" not in [it.id for it in panel.screen.body.rows]
        choose(panel, "ours")
        for _ in range(3):
            panel.press("up")
        panel.press("menu")
        choose(panel, "settings")
        for key in ("outbreak", "outbreak", "undo", "undo", "outbreak", "draw"):
            panel.press(key)
        box = rig.live.snapshot.state.box
        assert (box.id, rig.host.preferences.language) == ("ours", "zh")
        assert panel.screen.body.name == box.cities[panel.screen.city].names["zh"]
