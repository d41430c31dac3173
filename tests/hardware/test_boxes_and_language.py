"""The shelf and the language, through the panel's own loop."""

from tests.support.rig import Rig


def test_an_own_box_is_played_in_the_chosen_language_and_a_broken_one_is_left_out(tmp_path):
    (tmp_path / "boxes").mkdir()
    (tmp_path / "boxes/ours.toml").write_text('extends = "nine-cities"')
    (tmp_path / "boxes/broken.toml").write_text("extends = 3")
    with Rig.wired("waveshare-hat", tmp_path) as rig:
        rig.press("outbreak")
        rig.choose("more", "box")
        assert "broken" not in rig.rows()
        rig.choose("ours")
        rig.menu("settings", "language", "language")
        rig.press("undo", "undo", "draw", "draw")
        box = rig.live.snapshot.state.box
        assert (box.id, rig.host.preferences.language) == ("ours", "zh")
        assert rig.screen.body.name == box.cities[rig.state.card.city].names["zh"]
