import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.live import LiveGame, NoGame, StaleRevision, StorageError, dealer, snapshot_view
from companion.rules import Refusal
from companion.storage.database import APPLICATION, FILE_NAME, FORMAT
from companion.storage.errors import DataInUse, NewerFormat
from tests.support.games import command, new_game, overflowing

SEED = 918273645
# A release writes its format twice. One number alone could be a flipped bit.
MADE_NEWER = (
    f"PRAGMA user_version = {FORMAT + 1}",
    f"PRAGMA application_id = {APPLICATION + FORMAT + 1}",
)


@pytest.fixture
def live(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(new_game(seed=SEED, position={}), "panel")
        yield live


def send(live, type, **fields):
    return live.play([command(type, **fields)], "phone")


def drawn(live):
    return send(live, "draw", force=True).state.card.city


def sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        return connection.execute(statement).fetchall()


def play_to_the_end(live):
    states = [live.snapshot.state]
    while not states[-1].outcome:
        view = snapshot_view(live.snapshot)
        if full := overflowing(states[-1]):
            send(live, "outbreak", city=full[0])
        else:
            send(live, "epidemic" if view["epidemic_chance"] == 1 else "draw")
        states.append(live.snapshot.state)
    return states


def test_nothing_can_be_played_before_the_first_game(tmp_path):
    with LiveGame(tmp_path) as live:
        assert live.snapshot is None
        with pytest.raises(NoGame):
            send(live, "draw")


@pytest.mark.parametrize("type", ["draw", "epidemic"])
def test_undo_and_drawing_again_gives_the_same_card(live, type):
    first = send(live, type).state.card.city
    send(live, "undo")
    send(live, "set-cubes", city="lima", colour="red", cubes=1)
    assert send(live, type).state.card.city == first


def test_forecast_shows_what_would_have_been_drawn_across_groups(live):
    infection = {"groups": [["lima", "paris"], ["cairo"]]}
    live.start(new_game(seed=1, position={"infection": infection}), "panel")
    coming = [drawn(live) for _ in range(8)]
    for _ in coming:
        send(live, "undo")
    shown = snapshot_view(send(live, "event", card="forecast"))["prompt"]["cities"]
    assert shown == coming[:6]
    send(live, "forecast-order", cities=shown[::-1])
    assert [drawn(live) for _ in range(8)] == shown[::-1] + coming[6:]


def test_undo_and_redo_cross_a_whole_game_its_ending_and_restarts(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(new_game(seed=SEED), "panel")
        states = play_to_the_end(live)
    assert states[-1].turn > 5
    with LiveGame(tmp_path) as live:
        assert live.snapshot.state == states[-1]
        assert [send(live, "undo").state for _ in states[1:]] == states[-2::-1]
        with pytest.raises(Refusal, match="nothing-to-undo"):
            send(live, "undo")
    with LiveGame(tmp_path) as live:
        assert [send(live, "redo").state for _ in states[1:]] == states[1:]
        with pytest.raises(Refusal, match="nothing-to-redo"):
            send(live, "redo")
        assert [entry.state for entry in live.timeline()] == states


def test_the_deal_survives_a_restart(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(new_game(), "panel")
        cards = [drawn(live) for _ in range(4)]
        for _ in cards:
            send(live, "undo")
    with LiveGame(tmp_path) as live:
        assert [drawn(live) for _ in cards] == cards


def test_a_play_after_an_undo_replaces_what_could_be_redone(live):
    send(live, "draw")
    send(live, "undo")
    assert not send(live, "epidemic").can_redo
    send(live, "undo")
    assert send(live, "redo").state.epidemics == 1


def test_the_revision_rises_with_every_change_and_a_new_game_is_not_undone(live):
    revisions = [live.snapshot.revision]
    revisions += [send(live, type).revision for type in ("draw", "undo", "redo")]
    revisions.append(live.start(new_game(), "phone").revision)
    assert revisions == sorted(set(revisions))
    assert not live.snapshot.can_undo


@pytest.mark.parametrize("type", ["draw", "undo"])
def test_a_stale_revision_changes_nothing(live, type):
    seen = live.snapshot.revision
    now = send(live, "draw")
    with pytest.raises(StaleRevision):
        live.play([command(type)], "phone", seen)
    assert live.snapshot == now


def test_of_several_phones_pressing_at_once_one_wins(live):
    seen = live.snapshot.revision
    with ThreadPoolExecutor(8) as pool:
        tries = [pool.submit(live.play, [command("draw")], "phone", seen) for _ in range(8)]
    assert sum(isinstance(it.exception(), StaleRevision) for it in tries) == 7
    assert len(live.snapshot.state.infection.discard) == 1


def test_several_commands_are_one_step_or_none(live, tmp_path):
    before = live.snapshot
    with pytest.raises(Refusal, match="nothing-to-intensify"):
        live.play([command("cure", colour="red"), command("intensify")], "panel")
    with pytest.raises(Refusal):
        live.start(new_game(players=9), "phone")
    assert live.snapshot is before
    assert sql(tmp_path, "SELECT count(*) FROM entries") == [(1,)]
    assert live.play([command("draw"), command("draw")], "panel").state.turn == 2
    assert send(live, "undo").state == before.state


def test_subscribers_hear_of_a_change_once_it_is_on_disk(live, tmp_path):
    heard = []
    live.subscribe(lambda _: 1 / 0)
    stop = live.subscribe(
        lambda it: heard.append((it.kind, sql(tmp_path, "SELECT max(revision) FROM entries")))
    )
    played, undone = send(live, "draw"), send(live, "undo")
    stop()
    stop()
    send(live, "redo")
    assert heard == [("play", [(played.revision,)]), ("undo", [(undone.revision,)])]


def test_a_failed_write_is_neither_shown_nor_kept(live, tmp_path):
    before, heard = live.snapshot, []
    live.subscribe(heard.append)
    sql(tmp_path, "CREATE TRIGGER no BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'x'); END")
    with pytest.raises(StorageError):
        send(live, "draw")
    with pytest.raises(StorageError):
        live.start(new_game(), "phone")
    assert (live.snapshot, heard) == (before, [])
    sql(tmp_path, "DROP TRIGGER no")
    assert send(live, "draw").revision == before.revision + 1


def test_a_second_opener_is_refused(live, tmp_path):
    with pytest.raises(DataInUse):
        LiveGame(tmp_path)
    assert send(live, "draw").can_undo


def test_a_newer_format_is_refused_and_left_alone(live, tmp_path):
    live.close()
    for statement in MADE_NEWER:
        sql(tmp_path, statement)
    stored = sql(tmp_path, "SELECT * FROM entries")
    for _ in range(2):  # The second would find the folder held, had the first kept it.
        with pytest.raises(NewerFormat):
            LiveGame(tmp_path)
    assert sql(tmp_path, "SELECT * FROM entries") == stored


def test_a_view_holds_no_secret_seed_or_order(live):
    served = json.dumps(snapshot_view(live.snapshot)) + repr(live.snapshot) + repr(live.timeline())
    secret = dealer.new_secret(SEED)
    for hidden in (str(SEED), secret.hex(), repr(secret), "seed", "secret"):
        assert hidden not in served
    first = live.snapshot.state
    assert live.start(new_game(seed=SEED + 1, position={}), "panel").state == first


@pytest.mark.parametrize("to", [None, 2])
def test_a_restart_after_an_undo_still_says_what_was_taken_back(tmp_path, to):
    with LiveGame(tmp_path / "restarted") as live:
        live.start(new_game(), "panel")
        for _ in range(4):
            live.play([command("draw")], "panel")
        before = live.play([command("undo", to=to)], "panel")
    with LiveGame(tmp_path / "restarted") as live:
        assert live.snapshot == before
