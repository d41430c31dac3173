import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.app.settings import fitted_board, load_settings
from companion.app.wiring import Wiring, rewired
from companion.errors import CompanionError
from companion.text import Words
from companion.typed_files import parse_toml
from hardware.boards import BOARDS, I2c, Oled, Spi
from tests.support.daemon import ROOT, Daemon, run_program

CLEAN = """# Café table
board = "breadboard"
port = 9000
language = "it"

[pins]
draw = 17
buzzer = 12

[display]
controller = "sh1106"
address = 0x3D
rotation = 180
"""


@pytest.fixture
def load(tmp_path):
    def load(content, **overrides):
        path = tmp_path / "settings.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        settings = load_settings(path, **overrides)
        return settings, fitted_board(settings, Words())

    return load


def test_a_file_changes_only_what_it_names(load):
    settings, board = load(CLEAN)
    assert (settings.port, settings.language, settings.host) == (9000, "it", "0.0.0.0")
    assert board.pins == replace(BOARDS["breadboard"].pins, draw=17)
    assert board.oled == Oled("sh1106", I2c(1, 0x3D), upside_down=True)
    assert (board.buzzer_pin, board.led_pin, board.labels["draw"]) == (12, None, "1")


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_alone_is_that_boards_profile(load, name):
    assert load(f'board = "{name}"')[1] == BOARDS[name]


def test_flags_override_the_file(load):
    settings, _ = load(CLEAN, port=0, language=None)
    assert (settings.port, settings.language) == (0, "it")


def test_a_display_moves_to_spi_and_labels_follow_their_pins(load):
    _, board = load(
        'board = "adafruit-bonnet"\npins = { draw = 6, epidemic = 5 }\n'
        'display = { bus = "spi", dc = 16, megahertz = 4 }'
    )
    assert board.oled.bus == Spi(dc_pin=16, hertz=4_000_000)
    assert (board.labels["draw"], board.labels["epidemic"]) == ("#6", "#5")


@pytest.mark.parametrize(
    ("board", "wiring", "menu"),
    [
        ("waveshare-hat", "", 26),
        ("waveshare-hat", "pins = { led = 12 }", 26),
        ("waveshare-hat", "pins = { led = 26 }", None),
        ("waveshare-hat", "pins = { buzzer = 26 }", None),
        ("waveshare-hat", "pins = { undo = 26 }", None),
        ("waveshare-hat", "display = { dc = 26 }", None),
        ("adafruit-bonnet", "pins = { led = 26 }", 23),
        ("adafruit-bonnet", "pins = { draw = 23 }", None),
    ],
)
def test_the_sticks_menu_pin_gives_way_to_any_other_use(load, board, wiring, menu):
    _, fitted = load(f'board = "{board}"\n{wiring}')
    assert fitted.pins.menu == menu
    assert (fitted.labels.get("menu") == "▶") == (menu is not None)


def test_a_relative_data_folder_is_beside_the_file(load, tmp_path):
    assert load('data_dir = "games"')[0].data_dir == tmp_path / "games"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n\n\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.upper().replace("0X", "0x"),
        CLEAN.replace('"breadboard"', '" Bread board "').replace("0x3D", '"3d"'),
        re.sub(r'"(\w+)"', r"“\1”", CLEAN),
        CLEAN.replace('"', ""),
        CLEAN.replace("=", "＝"),
        CLEAN.replace("Café table", "瘟疫危机").encode("gbk"),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, saved):
    assert load(saved) == load(CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("prot = 1", "prot: “prot” is unknown. Did you mean “port”?"),
        ("[pins]\ndarw = 4", "pins.darw: “darw” is unknown. Did you mean “draw”?"),
        ('board = "waveshar"', "Did you mean “waveshare-hat”?"),
        ('[display]\ncontroller = "ssd1305"', "Did you mean “ssd130"),
        ('port = "eighty"', "port: expected a whole number from 0 to 65535, not 'eighty'"),
        ("port = true", "port: expected a whole number"),
        ("pins = 4", "pins: expected a table"),
        ("port = 1\nPort = 2", "Port: this is given twice"),
        ("[display]\nrotation = 90", "expected one of 0, 180"),
        ('board = "breadboard"\n[pins]\nled = 5', "GPIO 5 is used twice: draw, led"),
        ('board = "breadboard"\n[pins]\nundo = 3', "GPIO 3 is used twice: undo, I2C"),
        ('board = "waveshare-hat"\n[pins]\nundo = 24', "GPIO 24 is used twice: undo, dc"),
        ('board = "breadboard"\n[pins]\nup = 20', "both up and down"),
        ('board = "waveshare-hat"\n[display]\naddress = 60', "display.address"),
        ("board breadboard", "line 1: a line is a [heading], or has the form key = value"),
        ("code = ab#cd\n", "Put text in quotes"),
        ("port =\n", "a value is missing"),
        ("port = 1\nport = 2\n", "line 2: this is given twice"),
        ('board = "bread\nport = 1', "line 1: a quote in this is not closed"),
        ("[pins]\ndraw = 5\nlanguage = 'it'", "pins.language: this belongs at the top"),
        ('board = "bread', "cut short"),
        ("format = 3\nnovelty = 1", "newer"),
        ("a = " + "[" * 5000, "nested too deep"),
        ("a" + ".a" * 5000 + " = 1", "nested too deep"),
        ("port = 0x" + "f" * 9000, "port: expected a whole number"),
        ("#" * 70_000, "limit of 64 KB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_place(load, content, cause):
    with pytest.raises(CompanionError, match=re.escape(cause)):
        load(content)


def test_every_fault_is_reported_at_once(tmp_path):
    (tmp_path / "bad.toml").write_text('prot = 1\nlanguage = "english"\n')
    ran = run_program(tmp_path, "--host", "127.0.0.1", "--config", tmp_path / "bad.toml")
    assert ran.returncode == 1
    assert ["Did you mean" in line for line in ran.stderr.splitlines()] == [True, True]


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(CompanionError, match=r"Cannot read .*missing\.toml"):
        load_settings(tmp_path / "missing.toml")


def test_the_daemon_uses_the_file(tmp_path):
    (tmp_path / "box.toml").write_text('code = "from-file"\nhost_names = "Games.Example"\n')
    with Daemon(tmp_path, "--config", tmp_path / "box.toml", code=None) as daemon:
        assert daemon.code == "from-file"
        assert daemon.client.get("/", {"Host": "games.example"}).status == 200


def test_the_manuals_example_loads(load):
    example = re.search(r"```toml\n(.*?)```", (ROOT / "docs/settings.md").read_text(), re.S)[1]
    assert load(example)[1].oled == Oled("sh1106", I2c(1, 0x3D), upside_down=True)


@given(st.binary(max_size=40), st.integers(0, len(CLEAN)))
def test_damaged_text_is_read_or_refused_but_never_a_crash(junk, at):
    content = CLEAN.encode()
    try:
        assert isinstance(parse_toml(content[:at] + junk + content[at:], "file"), dict)
    except CompanionError as error:
        assert str(error).startswith("file")


def test_a_boards_own_buzzer_led_and_chip_stand_unless_the_file_moves_them():
    board = replace(BOARDS["breadboard"], buzzer_pin=12, led_pin=16, gpio_chip=4)
    assert rewired(board, Wiring(), "settings.toml") == board
    moved = rewired(board, Wiring({"led": 20}, gpio_chip=0), "settings.toml")
    assert (moved.buzzer_pin, moved.led_pin, moved.gpio_chip) == (12, 20, 0)
