"""The hotspot, from the panel's keys through the real nmcli to a stand-in NetworkManager."""

import re
import subprocess
from contextlib import ExitStack
from functools import partial

import pytest

from companion.app.doctor.machine import Machine
from companion.app.doctor.wifi import check_wifi
from companion.app.hotspot import nmcli, prepare, switch
from companion.app.hotspot.profiles import PROFILE
from companion.app.settings import Settings
from companion.text import LANGUAGES, Words
from hardware.screens import faults
from tests.hardware.test_joining import scanned
from tests.support.network_manager import network_manager, until
from tests.support.panel_host import FakeHost, invitation
from tests.support.positions import position
from tests.support.repeats import some_of
from tests.support.rig import REAL_BOARDS, Rig, words_on

GAME = position(["cairo", "lima"], {})
AT_HOME = {"at home": True}


class Table:
    def __init__(self, folder, monkeypatch, stack, facts, board="breadboard", language="en"):
        self.folder, self.root = folder / "data", folder / "root"
        self.manager = stack.enter_context(network_manager(folder / "bus", monkeypatch, facts))
        for name, text in {
            "proc/device-tree/model": "Raspberry Pi 5",
            nmcli.COUNTRY: (facts or {}).get("country", "GB"),
        }.items():
            (self.root / name).parent.mkdir(parents=True)
            (self.root / name).write_text(text)
        self.host = FakeHost()
        self.restart()
        self.rig = stack.enter_context(
            Rig.wired(board, self.folder, GAME, language, host=self.host)
        )

    def restart(self, host="0.0.0.0"):
        self.host.hotspot = switch.find_hotspot(self.folder, host, self.root)

    def settle(self):
        self.rig.wait(0.1)
        until(lambda: not self.host.hotspot.status().busy)
        self.rig.wait(1)
        return self.rig.screen.kind

    def open(self):
        self.rig.menu("settings", "wifi")
        return self.settle()

    def press(self, *keys):
        self.rig.press(*keys)
        return self.settle()

    def option(self, name):
        while self.rig.screen.kind != "wifi-options":
            self.rig.press("draw")
        self.rig.choose(name)
        return self.settle()

    def read(self):
        """A message to its last screen."""
        said = [words_on(self.rig.screen)]
        while self.rig.hinted_keys()[0] == "draw" and len(self.rig.screen.hints) > 1:
            self.rig.press("draw")
            said.append(words_on(self.rig.screen))
        return re.sub(r"( \| )?Own Wi-Fi \| | \| ", " ", "".join(said))

    def doctor(self):
        machine = Machine(self.root, None, False, False)
        [found] = check_wifi(Settings(data_dir=self.folder), machine, Words())
        return found


@pytest.fixture
def table(folder, monkeypatch):
    with ExitStack() as stack:
        yield partial(Table, folder, monkeypatch, stack)


@some_of(("board", "language"), list(zip(REAL_BOARDS, LANGUAGES, strict=True)), keep=[1])
def test_with_no_network_the_join_screen_starts_it_and_both_codes_decode(table, board, language):
    it = table({}, board, language)
    it.host.invites = None
    it.rig.menu("join")
    assert it.press("outbreak") == "wifi"
    protected, _ = it.manager.calls("add")
    security = protected["802-11-wireless-security"]
    assert scanned(it.rig) == [f"WIFI:T:WPA;S:{protected['ssid']};P:{security['psk']};;"]
    assert security["psk"] in words_on(it.rig.screen)
    assert Words(language).say("Turn mobile data off") in words_on(it.rig.screen)
    it.host.invites = invitation("10.42.0.1:8080")
    it.press("draw")
    assert scanned(it.rig) == ["http://10.42.0.1:8080/?code=HK7M4P"]
    assert (it.manager.network, security["proto"], security["pmf"]) == (PROFILE, ["rsn"], 1)
    assert it.option("trouble") == "wifi-notice"
    it.read()
    assert (it.press("outbreak"), it.option("off")) == ("wifi", "wifi-notice")
    assert it.manager.network != PROFILE
    assert [fault for screen in it.rig.seen for fault in faults(screen)] == []


@pytest.mark.parametrize(
    ("facts", "home", "opens", "complains"),
    [({}, None, True, False), ({}, "Home", True, True), (AT_HOME, "Home", False, False)],
)
def test_the_card_opens_it_unless_it_is_at_home(table, monkeypatch, facts, home, opens, complains):
    it, complaints = table(facts), []
    prepare.prepare_for_service(it.folder)
    monkeypatch.setattr(switch, "JOIN_SECONDS", 0)
    monkeypatch.setattr(switch, "_in_the_background", lambda job: job())
    it.host.hotspot.open_unless_joined(home, lambda: complaints.append(home))
    assert (it.manager.network == PROFILE, bool(complaints)) == (opens, complains)


def test_it_asks_before_it_leaves_a_network_and_goes_back_to_it(table):
    it = table(AT_HOME | {"name": "Home: Zoë's"})
    assert (it.open(), "Leave Home: Zoë's?" in words_on(it.rig.screen)) == ("wifi-question", True)
    it.press("draw")
    assert it.manager.calls("down") == []
    it.rig.choose("wifi")
    assert (it.settle(), it.press("outbreak"), it.manager.network) == (
        "wifi-question",
        "wifi",
        PROFILE,
    )
    assert (it.option("off"), it.manager.calls("up")[-1]) == ("wifi-notice", "Home: Zoë's")


def test_a_yes_about_one_network_drops_no_other(table):
    it = table(AT_HOME)
    it.host.hotspot.ask("on", "The club")
    it.settle()
    assert (it.host.hotspot.status().in_the_way, it.manager.network) == ("Home", "Home")


def test_the_password_is_kept_and_nothing_starts_by_itself(table):
    it = table({})
    it.open()
    code = scanned(it.rig)
    assert it.doctor().text.startswith("On, as Pandemic")
    it.press("undo")
    it.restart()
    until(lambda: it.host.hotspot.status().running)
    it.rig.menu("join")
    assert scanned(it.rig) == code
    it.press("undo")
    it.open(), it.option("off"), it.press("draw"), it.open()
    assert scanned(it.rig) == code
    assert [bool(it["connection"]["autoconnect"]) for it in it.manager.calls("add")] == [False] * 2


def test_an_open_one_says_what_it_exposes_and_is_not_the_next_start(table):
    it = table({})
    it.open(), it.option("trouble")
    said = it.read()
    assert said.index("mobile data") < said.index("no password")
    assert "Anyone near can then join" in said and "until shutdown" in said
    assert (it.press("undo"), it.manager.network) == ("wifi", PROFILE)
    it.option("trouble"), it.read(), it.press("outbreak")
    _, unprotected = it.manager.calls("add")
    assert scanned(it.rig) == [f"WIFI:T:nopass;S:{unprotected['ssid']};;"]
    assert "802-11-wireless-security" not in unprotected
    it.option("off"), it.press("draw"), it.open()
    assert it.manager.network == PROFILE


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        (None, "NetworkManager is not running"),
        ({"adapter": None}, "No Wi-Fi adapter"),
        ({"adapter": "client only"}, "No Wi-Fi adapter"),
        ({"radio": "off", "country": "00"}, "until its country is set"),
        ({"radio": "off"}, "is switched off"),
        ({"denied": ["network-control"]}, "may not do that"),
        ({"denied": ["settings.modify.system"]}, "may not do that"),
    ],
)
def test_what_is_missing_is_named_on_the_panel_and_by_the_doctor(table, facts, cause):
    it = table(facts)
    assert (it.open(), cause in it.read(), cause in it.doctor().text) == (
        "wifi-notice",
        True,
        True,
    )
    assert it.press("outbreak") == "wifi-notice"


def test_without_nmcli_a_pi_says_so_and_a_laptop_offers_nothing(table, monkeypatch):
    it = table(None)
    monkeypatch.setenv("PATH", "")
    assert (it.open(), "NetworkManager is not running" in it.read()) == ("wifi-notice", True)
    assert switch.find_hotspot(it.folder, "", it.folder) is None


def test_a_companion_that_listens_on_one_address_starts_none(table):
    it = table({})
    it.restart("192.168.1.23")
    assert (it.open(), "Take host out" in it.read()) == ("wifi-notice", True)


@pytest.mark.parametrize(
    ("how", "cause"), [("fails", "supplicant failed"), ("stalls", "not answer")]
)
def test_after_a_failed_start_the_usual_network_is_back(table, monkeypatch, how, cause):
    monkeypatch.setattr(switch, "START_SECONDS", 1)
    it = table(AT_HOME | {"start": how})
    it.open()
    assert (it.press("outbreak"), cause in it.read()) == ("wifi-notice", True)
    assert (it.manager.calls("down")[0], it.manager.network) == ("Home", "Home")


def test_the_game_goes_on_while_it_hangs(table, monkeypatch):
    monkeypatch.setattr(nmcli, "ANSWER_SECONDS", 1)
    it = table({})
    it.manager.hang()
    it.rig.menu("settings", "wifi")
    it.rig.wait(0.1)
    assert it.rig.screen.kind == "wifi-working"
    it.rig.press("undo", "draw")
    assert it.rig.state.card.city == "cairo"
    it.settle()
    assert it.host.hotspot.status().problem is nmcli.NO_ANSWER
    assert "did not answer" in it.doctor().text


def test_once_the_installer_has_prepared_it_no_right_to_change_a_network_is_needed(table):
    it = table({})
    (settings := it.root / "settings.toml").write_text(f"data_dir = '{it.folder}'")
    assert [prepare.main(str(settings)) for _ in range(2)] == [0, 0]
    it.manager.set({"denied": ["settings.modify.system"]})
    assert (it.open(), len(it.manager.calls("add"))) == ("wifi", 2)
    assert prepare.main("--remove") == 0
    listed = subprocess.run(["nmcli", "-g", "NAME", "connection"], capture_output=True, text=True)
    assert listed.stdout == "Home\n"


def test_a_password_edited_into_one_that_cannot_be_used_is_named_and_kept(table):
    it, edited = table({}), '{"name": "Club", "password": "short"}'
    (it.folder / "hotspot.json").write_text(edited)
    assert (it.open(), "no usable name or password" in it.read()) == ("wifi-notice", True)
    assert (it.folder / "hotspot.json").read_text() == edited
