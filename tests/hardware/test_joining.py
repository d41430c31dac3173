import pytest
import zxingcpp
from PIL import ImageOps

from companion.app import host as host_module
from companion.app.host import BoxHost
from companion.app.table_code import StoredCode
from hardware.host import Preferences
from hardware.screens import faults
from tests.support.panel_host import invitation
from tests.support.rig import REAL_BOARDS, Rig

LONGEST = "192.168.200.200"


def box_host(folder, code="WWMWWM", port=65535, address=LONGEST):
    """Binds nothing: the address is only written out."""
    return BoxHost(folder, address, port, StoredCode(folder, code), None)


def scanned(rig):
    """The frame as a camera meets it, on a dark bezel."""
    frame = ImageOps.expand(rig.frame().convert("L"), 16)
    return [it.text for it in zxingcpp.read_barcodes(frame.resize((640, 384), 0))]


@pytest.mark.parametrize("board", REAL_BOARDS)
def test_the_longest_address_decodes_from_the_display_before_any_game(tmp_path, board):
    with Rig.wired(board, tmp_path, host=box_host(tmp_path)) as rig:
        rig.menu()
        assert "shut-down" not in rig.rows()
        rig.menu("join")
        assert scanned(rig) == [f"http://{LONGEST}:65535/?code=WWMWWM"]
        assert (faults(rig.screen), rig.screen.body.code) == ([], "WWMWWM")
        assert f"{LONGEST}:65535" in rig.screen.body.text
        rig.press("undo")
        assert rig.screen.kind == "new-game"


@pytest.mark.parametrize(
    ("code", "query"),
    [
        ("a&b#c/d", "?code=a%26b%23c%2Fd"),
        ("W" * 18, "?code=" + "W" * 18),
        ("W" * 19, ""),
        ("W." * 32, ""),
    ],
)
def test_a_long_code_leaves_the_qr_code_and_is_still_shown_whole(tmp_path, code, query):
    with Rig.wired("breadboard", tmp_path, host=box_host(tmp_path, code)) as rig:
        rig.menu("join")
        assert scanned(rig) == [f"http://{LONGEST}:65535/{query}"]
        shown = rig.screen.body.code
        while rig.screen.kind != "new-game":
            assert faults(rig.screen) == []
            shown += "".join(rig.screen.body.text)
            rig.press("draw")
        assert code in shown
        assert f"{LONGEST}:65535" in shown


def test_an_address_too_long_to_scan_is_given_in_text(tmp_path):
    address = "fd12:3456:789a:bcde:f012:3456:789a:bcde"
    with Rig.wired("breadboard", tmp_path, host=box_host(tmp_path, address=address)) as rig:
        rig.menu("join")
        assert f"[{address}]:65535" in "".join(rig.screen.body.text)


def test_the_page_follows_a_network_that_comes_late_changes_and_goes(tmp_path):
    with Rig.wired("waveshare-hat", tmp_path) as rig:
        rig.host.invites = None
        rig.menu("join")
        for address in ("10.42.0.1:8080", "192.168.1.7:8080"):
            rig.host.invites = invitation(address)
            rig.wait(2)
            assert scanned(rig) == [f"http://{address}/?code=HK7M4P"]
        rig.host.invites = None
        rig.wait(2)
        assert (rig.screen.kind, scanned(rig)) == ("no-network", [])
        rig.wait(20 * 60)
        assert not rig.oled.lit


def test_the_host_has_no_invitation_without_a_network(tmp_path, monkeypatch):
    monkeypatch.setattr(host_module, "reachable_address", lambda _: None)
    assert box_host(tmp_path).invitation() is None


def test_preferences_outlast_a_restart(tmp_path):
    box_host(tmp_path).keep(Preferences(2, False))
    assert box_host(tmp_path).preferences == Preferences(2, False)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00",
        b"[" * 9000,
        b'{"version":2,"brightness":1}',
        b'{"version":1,"brightness":9}',
    ],
    ids=["empty", "binary", "nested", "newer", "out of range"],
)
def test_damaged_preferences_give_way_to_the_defaults(tmp_path, content, caplog):
    (tmp_path / "preferences.json").write_bytes(content)
    assert box_host(tmp_path).preferences == Preferences()
    assert "preferences.json" in caplog.text


def test_preferences_that_cannot_be_stored_still_apply(tmp_path):
    host = box_host(tmp_path / "absent")
    host.keep(Preferences(1, False))
    assert host.preferences == Preferences(1, False)


def test_a_chosen_language_lasts_until_the_setting_changes(tmp_path):
    def started(setting):
        return host_module.BoxHost(tmp_path, "127.0.0.1", 8080, None, None, language=setting)

    started("it").keep(Preferences(2, language="zh"))
    assert started("it").preferences == Preferences(2, language="zh")
    assert started("en").preferences == Preferences(2)
    assert started("it").preferences == Preferences(2)
