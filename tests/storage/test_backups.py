"""Everything as one file: downloaded, backed up, merged and restored."""

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing
from operator import attrgetter

import pytest

from companion.app import backups
from companion.app.doctor.machine import Machine
from companion.app.settings import Settings
from companion.errors import CompanionError
from companion.live import LiveGame, dealer
from companion.storage.backups import opening
from companion.storage.backups.saving import save
from companion.storage.database import FILE_NAME, PAGE
from companion.text import Words
from tests.formats.test_migration import check_whole
from tests.formats.test_stored_samples import FIRST
from tests.live.test_campaigns import SEASON_2, STARTING, destroy, next_deck, start
from tests.live.test_disk_faults import three_cards
from tests.live.test_live_game import MADE_NEWER
from tests.storage.test_damage import sql
from tests.support.client import Client
from tests.support.daemon import run_program
from tests.support.disks import NOBODY, full_disk, read_only
from tests.support.server import serving

BOX = b'extends = "second-edition"\nname = "Ours"\noutbreak_limit = %d'
PRIVATE = {"tracking": "full", "player_deck": "dealt", "hands": "private"}
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can play another user")


@pytest.fixture
def other(tmp_path):
    with serving(tmp_path / "other") as client:
        yield client


def draw(client, times=3):
    return [client.play("draw")["card"]["city"] for _ in range(times)]


def games(client):
    return [(it.started, it.state) for it in client.live.games(99)]


def everything(client):
    return games(client), client.get("/api/boxes").json, client.state


def test_a_download_makes_another_companion_the_same(client, other):
    client.ok("/api/boxes", BOX % 9)
    first = start(client, SEASON_2)["game"]
    client.ok(f"/api/games/{first}/note", {"note": "January"})
    client.play("set-outcome", outcome="won")
    start(client)
    destroy(client, "lagos")
    assert Client(client.port, None).get("/api/backup").error == (401, "no-code")
    restored = other.ok("/api/restore", client.get("/api/backup").body)
    assert [restored[it] for it in ("games", "boxes", "campaigns")] == [2, 1, 1]
    for path in ("games", "boxes", "log", "record"):
        assert other.get(f"/api/{path}").body == client.get(f"/api/{path}").body
    assert next_deck(other) == STARTING | {"lagos": 2}
    other.play("undo")
    assert next_deck(other) == STARTING


def test_a_download_gives_away_no_deal_and_no_private_hand(client, other, tmp_path):
    for seed, choices in ((1, {}), (2, {}), (3, PRIVATE), (2, {})):
        if client.start(seed=seed, **choices)["game"] < 3:
            client.play("set-outcome", outcome="won")
    seen, (file, headers) = draw(client), attrgetter("body", "headers")(client.get("/api/backup"))
    assert headers["X-Games-Left-Out"] == "1"
    assert [dealer.new_secret(it) in file for it in (1, 2, 3)] == [True, False, False]
    assert b"private" not in file
    assert "shuffled anew" in other.ok("/api/restore", file)["lines"][1]
    assert [it.id for it in other.live.games(9)] == [4, 2, 1]
    assert other.state["step"] == seen
    assert draw(other, 6) != (coming := draw(client, 6))
    # At home the deal is still known.
    client.ok("/api/restore?replace", file)
    assert draw(client, 6) == coming
    (tmp_path / "by-hand").mkdir()
    (tmp_path / "by-hand" / FILE_NAME).write_bytes(file)
    with LiveGame(tmp_path / "by-hand") as live:
        assert len(live.history.read(lambda it: it.log.game.secret)) == dealer.SECRET_BYTES


def test_a_merge_adds_what_is_new_once_and_leaves_the_game_in_play(client, other):
    for companion, limit in ((client, 9), (other, 10)):
        companion.ok("/api/boxes", BOX % limit)
        start(companion, SEASON_2)
        destroy(companion, "lagos" if companion is client else "cairo")
    before, file = games(other), client.get("/api/backup").body
    other.ok("/api/restore", file)
    assert games(other) == before + games(client)
    merged = everything(other)
    assert other.ok("/api/restore", file)["already_here"] == 1
    assert everything(other)[:2] == merged[:2]
    limits = [other.get(f"/api/boxes/{it}").json["outbreak_limit"] for it in ("ours", "ours-2")]
    assert (limits, next_deck(other), next_deck(other, "campaign_2")) == (
        [10, 9],
        STARTING | {"cairo": 2},
        STARTING | {"lagos": 2},
    )
    other.ok("/api/games/2/resume", {})
    assert len(other.play("undo")["infection"]["groups"][0]) == 27


def test_a_game_that_went_on_elsewhere_comes_back_longer_and_one_that_split_twice(client, other):
    start(client, SEASON_2)
    other.ok("/api/restore", client.get("/api/backup").body)
    destroy(other, "lagos")
    client.ok("/api/restore", other.get("/api/backup").body)
    assert (games(client), next_deck(client)) == (games(other), STARTING | {"lagos": 2})
    destroy(other, "cairo")
    destroy(client, "london")
    own = games(client)
    for _ in range(2):
        client.ok("/api/restore", other.get("/api/backup").body)
        assert games(client) == own + games(other)
    for _ in range(2):
        other.ok("/api/restore", client.get("/api/backup").body)
        client.ok("/api/restore", other.get("/api/backup").body)
    assert games(client) == games(other)[::-1]


def test_a_campaigns_edits_and_notes_travel_and_one_that_split_is_added_once(client, other):
    def send(giver, taker):
        taker.ok("/api/restore", giver.get("/api/backup").body)
        return [
            it["id"] for it in taker.get("/api/boxes").json["boxes"] if it["campaign"] == "kept"
        ]

    start(client, SEASON_2)
    send(client, other)
    opened = client.get("/api/boxes/campaign_1/deck").json
    opened["deck"]["cards"][0]["copies"] = 5
    client.ok(
        "/api/decks", {"deck": opened["deck"], "base": "campaign_1", "version": opened["version"]}
    )
    send(client, other)
    client.ok("/api/games/1/note", {"note": "January"})
    start(other)
    assert (send(other, client), next_deck(client)["london"]) == (["campaign_1"], 5)
    assert client.get("/api/games/1").json["campaign"]["note"] == "January"
    start(client), start(other)
    for pair in [(other, client), (other, client), (client, other), (other, client)]:
        assert send(*pair) == ["campaign_1", "campaign_2"]


def test_a_whole_copy_mends_a_damaged_game_and_keeps_its_deal(client, tmp_path):
    client.start()
    seen = draw(client)
    [coming] = draw(client, 1)
    client.play("undo")
    file = client.get("/api/backup").body
    sql(tmp_path / "data", "UPDATE entries SET effects = '?' WHERE revision = 3")
    shutil.rmtree(tmp_path / "data/backups", ignore_errors=True)
    client.get("/api/log")
    client.ok("/api/restore?replace=false", file)
    assert [(it.damaged, list(it.state.step)) for it in client.live.games(9)] == [(False, seen)]
    assert draw(client, 1) == [coming]


def changed(content, tmp_path, *statements):
    (path := tmp_path / "changed").write_bytes(content)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(";".join(statements))
    return path.read_bytes()


def test_a_file_that_will_not_do_is_refused_with_its_cause(client, tmp_path, monkeypatch):
    client.ok("/api/boxes", BOX % 9)
    client.start()
    file = client.get("/api/backup").body
    client.start()
    before, names = everything(client), sorted((tmp_path / "data").glob("[!b]*"))
    causes = {
        "is cut short": [
            file[:10],
            file[:5000],
            file[:-PAGE],
            (FIRST / FILE_NAME).read_bytes()[:9000],
        ],
        "is not a backup": [
            b"",
            b"PK\3\4" * 99,
            client.get("/api/record").body,
            changed(b"", tmp_path, "CREATE TABLE games (id)"),
            changed(b"", tmp_path, "CREATE TABLE notes (id)", "PRAGMA user_version = 70"),
        ],
        "from a newer": [changed(file, tmp_path, *MADE_NEWER)],
        "is damaged": [changed(file, tmp_path, "UPDATE files SET content = 'x'")],
    }
    for cause, contents in causes.items():
        for content in contents:
            refused = client.post("/api/restore?replace&name=Ours", content)
            assert (refused.status, cause in refused.json["error"]["message"]) == (422, True), cause
    monkeypatch.setattr(opening, "LARGEST_BACKUP", 9000)
    assert "over the limit" in client.post("/api/restore", file).json["error"]["message"]
    assert (everything(client), sorted((tmp_path / "data").glob("[!b]*"))) == (before, names)


def test_a_full_disk_refuses_a_restore_and_changes_nothing(tmp_path):
    with LiveGame(tmp_path) as live:
        before = three_cards(live)
        with full_disk(), pytest.raises(CompanionError, match="Cannot save"):
            live.backups.restore(FIRST / FILE_NAME, "file", "phone", merge=False)
        assert ([it.id for it in live.games(9)], live.snapshot) == ([1], before)


def test_the_terminal_restores_the_first_releases_backup_and_leaves_the_boxes(tmp_path):
    (boxes := tmp_path / "data/boxes").mkdir(parents=True)
    (boxes / "ours.toml").write_bytes(BOX % 9)
    command = "restore", FIRST / FILE_NAME, "--data-dir", tmp_path / "data"
    assert "Games: 3." in run_program(tmp_path, *command).stdout
    with LiveGame(tmp_path / "data") as live:
        check_whole(live)
        assert live.shelf.get("ours")
        assert "The companion is running" in run_program(tmp_path, *command).stderr


def test_a_backup_of_a_damaged_file_has_the_intact_games_and_names_the_rest(tmp_path):
    with LiveGame(data := tmp_path / "data") as live:
        for _ in range(6):
            three_cards(live)
        whole = {it.id: live.timeline(game_id=it.id) for it in live.games(9)}
    content = bytearray((data / FILE_NAME).read_bytes())
    at = content.rindex(b"card-drawn") // PAGE * PAGE
    content[at : at + PAGE] = bytes(PAGE)
    (data / FILE_NAME).write_bytes(content)
    said = run_program(tmp_path, "backup", tmp_path / "copy", "--data-dir", data).stdout
    assert "damaged" in said and (data / FILE_NAME).read_bytes() == content
    for name, given in (("a", [tmp_path / "copy"]), ("b", [data / FILE_NAME, "--salvage"])):
        assert run_program(tmp_path, "restore", *given, "--data-dir", tmp_path / name).stdout
        with LiveGame(tmp_path / name) as live:
            intact = [it.id for it in live.games(9) if live.timeline(game_id=it.id) == whole[it.id]]
        assert 3 <= len(intact) < 6
        assert all((str(it) in said.partition("intact.")[2]) != (it in intact) for it in whole)


@pytest.mark.parametrize("killed", [False, True])
def test_a_read_only_folder_can_be_backed_up(folder, killed):
    with ExitStack() as running:
        three_cards(running.enter_context(LiveGame(folder / "live")))
        if not killed:
            running.close()
        shutil.copytree(folder / "live", folder / "data", ignore=shutil.ignore_patterns("*-shm"))
    folder.chmod(0o777)
    with read_only(folder / "data"):
        assert save(folder / "data", folder / "copy").games == 1


@as_root
def test_a_folder_that_may_not_be_read_is_the_cause(folder):
    with LiveGame(folder / "data") as live:
        three_cards(live)
    with (
        read_only(folder),
        pytest.raises(CompanionError, match=r"may not read the games in .*data"),
    ):
        os.seteuid(0)
        (folder / "data").chmod(0o700)
        os.seteuid(NOBODY)
        save(folder / "data", folder / "copy")


@as_root
def test_under_sudo_the_service_is_stopped_and_each_file_gets_its_owner(
    client, tmp_path, monkeypatch
):
    client.ok("/api/boxes", BOX % 9)
    start(client, SEASON_2)
    monkeypatch.setenv("SUDO_UID", "1234")
    backups.backup(file := tmp_path / "copy", Settings(data_dir=tmp_path / "data"), Words())
    (installed := tmp_path / "installed").mkdir()
    os.chown(installed, NOBODY, NOBODY)
    asked = []
    monkeypatch.setattr(backups, "survey", lambda _, root: Machine(root, "active", True, True))
    monkeypatch.setattr(backups, "_service", lambda verb: asked.append((verb, owners())))

    def owners():
        return {it.stat().st_uid for it in installed.rglob("*")}

    backups.restore(file, Settings(data_dir=installed), Words(), merge=False, salvage=False)
    assert (file.stat().st_uid, asked) == (1234, [("stop", set()), ("start", {NOBODY})])
