"""The package works away from the checkout: its fonts, pages and boxes travel with it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.daemon import ROOT, Daemon
from tests.support.tools import need

SOURCES = ("companion", "hardware", "web")


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def pip(*arguments, cwd):
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")
    run(sys.executable, "-m", "pip", *arguments, *offline, cwd=cwd)


def wheel(source):
    pip("wheel", source, "--wheel-dir", source.parent, cwd=source.parent)
    return next(source.parent.glob("*.whl"))


def git_url(source):
    git = (
        need("git", how="install git"),
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@localhost",
    )
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Sources"]):
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_plays_a_game(tmp_path, package):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in SOURCES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    wanted = {path.relative_to(source) for name in SOURCES for path in (source / name).rglob("*.*")}
    pip("install", package(source), "--target", site, cwd=tmp_path)
    # Only the linters read these.
    wanted -= {Path(f"web/{it}") for it in ("biome.json", "jsconfig.json", "api.d.ts")}
    # The image is built from a checkout.
    wanted = {it for it in wanted if not it.is_relative_to("hardware/image")}
    assert [path for path in wanted if not (site / path).exists()] == []

    program = (sys.executable, site / "bin" / "pandemic-companion")
    with Daemon(tmp_path, program=program, PYTHONPATH=str(site)) as daemon:
        client = daemon.client
        client.start(seed=3)
        assert client.play_to_the_end()["prompt"]["type"] == "over"
        assert client.get("/api/panel/screen.png").body.startswith(b"\x89PNG")
        for page in ("/", "/panel"):
            assets = re.findall(r'"(/static/[^"]+)"', client.get(page).body.decode())
            assert {client.get(asset).status for asset in assets} == {200}
