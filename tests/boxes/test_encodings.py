"""Lists, spreadsheets and boxes in each encoding that is read."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.typed_files import BadFile, decode_text
from tests.support.daemon import ROOT

BASE = 'extends = "second-edition"\n'
FILES = {
    "cp1252": [
        "Città del Messico x2\nBogotá x3\nMilano\n",
        "Città;Quantità\nForlì;2\nIl Cairo;3\n",
        BASE + 'name = "Campagna del lunedì"\n[copies]\n"Città del Messico" = 2\n',
        "São Paulo x3\nLima x2\nNew York x2\n",
        "Cidade;Cópias\nBrasília;2\nMilão;1\n",
        BASE + 'name = "Infecção de março"\n',
        "Köln, blau, 2\nEssen x2\n",
        "Stadt;Anzahl;Farbe\nMünchen;2;blau\nGießen;1;blau\n",
        BASE + 'name = "März"\n',
        "# Perché no?\n" + BASE,
    ],
    "gb18030": [
        "北京 x2\n上海 x3\n纽约\n伦敦\n",
        "城市,数量\n拉各斯,2\n纽约,3\n圣保罗,1\n",
        BASE + 'name = "我们的战役"\n[copies]\n"北京" = 2\n"圣保罗" = 0\n',
        "# 这是我们的牌\n" + BASE,
    ],
    "big5": [
        "臺北 x2\n東京 x3\n紐約\n倫敦\n",
        "城市,數量\n拉哥斯,2\n紐約,3\n聖保羅,1\n",
        BASE + 'name = "我們的戰役"\n[copies]\n"東京" = 2\n"聖保羅" = 0\n',
        "# 這是我們的牌\n" + BASE,
    ],
}
SAVED = [(encoding, text) for encoding, texts in FILES.items() for text in texts]


@pytest.mark.parametrize(("local_encoding", "text"), SAVED, ids=range(len(SAVED)))
def test_a_file_reads_the_same_however_it_is_saved(local_encoding, text):
    for encoding in (local_encoding, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
        for line_end in ("\n", "\r\n"):
            saved = text.replace("\n", line_end).encode(encoding)
            assert decode_text(saved, "file") == text, encoding


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_valid_utf_8_is_read_as_utf_8(text):
    assert decode_text(text.encode(), "file") == text


@pytest.mark.parametrize("saved", [BASE.encode("utf-16")[:-1], "Città più".encode("mac-roman")])
def test_what_fits_no_encoding_is_refused(saved):
    with pytest.raises(BadFile, match="Save it as UTF-8"):
        decode_text(saved, "file")


def test_utf_8_files_do_not_load_the_detector(tmp_path):
    (path := tmp_path / "settings.toml").write_text("# Città\nport = 9000", "utf-8-sig")
    script = f"""
import pathlib, sys
from companion.app import cli
from companion.boxes.included import included, included_ids
cli.load_settings(pathlib.Path({str(path)!r}))
list(map(included, included_ids()))
print("charset_normalizer" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT) == b"False\n"
