"""Records, mending, restarts and real cards with each challenge, in every language."""

import json

import pytest

from companion import rules, text
from companion.live import LiveGame
from companion.live.mend import Edit
from companion.live.view import state_view
from companion.narration import Narration, on_show
from companion.rules import NewGame, Position, Seat
from companion.rules.commands import (
    Choose,
    Draw,
    Epidemic,
    Event,
    Redo,
    RoleAction,
    Undo,
    UseRealDeck,
)
from companion.rules.content import CHALLENGES, DRAWN, EXPANSIONS
from companion.storage.records.record import read_record
from companion.text.manual_play import manual_play_steps
from companion.text.mending import mend_changes
from tests.support.repeats import some_of
from web.views.state import Presenter


def plays(live, count):
    """Whatever is offered first, with each card that can have come entered as soon as it can."""
    for _ in range(count):
        legal = rules.legal(live.snapshot.state)
        if not legal:
            return
        special = [
            it for it in legal if isinstance(it, Epidemic) or getattr(it, "card", "") in DRAWN
        ]
        wanted = [special[-1:], [], special[:1], []][live.snapshot.state.turn % 4]
        yield live.play(wanted or legal[:1], "phone")


@some_of("language", text.LANGUAGES, keep=[1])
@pytest.mark.parametrize("challenge", CHALLENGES)
def test_a_game_outlasts_undo_a_restart_its_record_and_a_change_to_real_cards(
    tmp_path, challenge, language
):
    words, level = text.Words(language), CHALLENGES[challenge].levels[:2][-1]
    with LiveGame(tmp_path / "one") as live:
        live.start(NewGame(seed=3, tracking=level, challenges=(challenge,), epidemics=7), "phone")
        for snapshot in plays(live, 45):
            assert all(
                manual_play_steps(
                    words, snapshot.state, on_show(snapshot.narration, snapshot.state, lambda _: [])
                )
            )
            assert Presenter().state_json(live.play([Undo()], "phone"), words)
            assert live.play([Redo()], "phone").state == snapshot.state
            assert Presenter().state_json(live.snapshot, words)
        state, record = live.snapshot.state, live.record()
    assert state.epidemics
    assert json.loads(record)["format"] == 3
    with LiveGame(tmp_path / "one") as live, LiveGame(tmp_path / "other") as other:
        assert (
            live.snapshot.state == other.take_up(read_record(record, "it"), "phone").state == state
        )
        live.play([UseRealDeck()], "phone")
        assert state.outcome or len(list(plays(live, 5))) > 0


def test_playing_on_says_what_is_in_force_and_what_is_owed(tmp_path):
    position = Position(strain="red", in_force=("slippery-slope",), cubes={"lima": {"purple": 1}})
    with LiveGame(tmp_path) as live:
        live.start(NewGame(challenges=("virulent-strain", "mutation"), position=position), "phone")
        state = live.play([Event("the-mutation-spreads")], "phone").state
    lines = list(manual_play_steps(text.Words(), state, on_show(Narration(), state, lambda _: [])))
    assert sum("Turn the bottom card. Cubes for its city: 1 purple." in it for it in lines) == 2
    assert "The strain is red" in lines
    assert any(it.startswith("Slippery Slope: ") for it in lines)


def test_the_strain_moves_to_an_epidemic_that_is_mended_in_before_it(tmp_path):
    game = NewGame(
        tracking="decks",
        infection_deck="real",
        challenges=("virulent-strain",),
        position=Position(),
    )
    with LiveGame(tmp_path) as live:
        live.start(game, "phone")
        first = live.play([Epidemic("lima", "rate-effect")], "phone").revision
        live.play([Choose("yellow")], "phone")
        forgotten = Epidemic("tokyo", "unacceptable-loss")
        live.mend(
            [
                Edit("insert", first, (forgotten,)),
                Edit("change", first, (Epidemic("lima", "rate-effect", force=True),)),
            ],
            "phone",
        )
        state = live.snapshot.state
    assert (state.strain, state.cubes_lost, state.phase) == ("yellow", {"yellow": 4}, "intensify")
    assert state.cards_drawn == ("unacceptable-loss", "rate-effect")


def test_a_mended_bottom_card_moves_its_purple(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(
            NewGame(infection_deck="real", challenges=("mutation",), position=Position()), "phone"
        )
        live.play([Draw("mutation")], "phone")
        wrong = live.play([Draw("lima")], "phone").revision
        live.play([Draw("paris")], "phone")
        live.mend(
            [Edit("change", wrong, (Draw("paris"),)), Edit("change", wrong + 1, (Draw("lima"),))],
            "phone",
        )
        assert state_view(live.snapshot.state)["cubes"] == {
            "lima": {"yellow": 1},
            "paris": {"purple": 1},
        }


def test_a_look_shows_the_cards_that_then_come_and_changes_no_later_deal(tmp_path):
    seats, came = (Seat(role="troubleshooter"), Seat()), []
    for looks in (True, False):
        with LiveGame(tmp_path / str(looks)) as live:
            game = NewGame(
                seed=5,
                players=seats,
                expansions=tuple(EXPANSIONS),
                tracking="decks",
                position=Position(),
            )
            live.start(game, "phone")
            if looks:
                seen = live.play([RoleAction("look-ahead")], "phone").state.infection.within_top(2)
            commands = (Draw(), Draw(), Epidemic(), Draw(), Draw())
            came.append([live.play([it], "phone").state.card.city for it in commands])
    assert came[0] == came[1]
    assert tuple(came[0][:2]) == seen


def test_a_card_taken_for_free_stays_private_and_needs_its_givers_phone(tmp_path):
    seats = (Seat(role="epidemiologist"), Seat(hand=("lima",)), Seat())
    game = NewGame(
        tracking="full",
        expansions=("on-the-brink",),
        hands="private",
        players=3,
        position=Position(players=seats),
    )
    take = RoleAction("take-card", city="lima", pawn=1)
    with LiveGame(tmp_path) as live:
        live.start(game, "phone")
        for seat in range(3):
            live.claim(seat, f"phone {seat}")
        with pytest.raises(rules.Refusal, match="hand-is-private"):
            live.play([take], "phone", token="phone 0")
        live.play([take], "phone", token="phone 1")
        assert "lima" not in str(
            [(it.commands, it.effects) for it in live.timeline(token="phone 2")]
        )
        assert live.current("phone 0").state.players[0].hand == ("lima",)


def test_reordered_player_cards_are_read_back(tmp_path):
    with LiveGame(tmp_path) as live:
        live.start(NewGame(expansions=("state-of-emergency",), position=Position()), "phone")
        state = live.play([Event("resource-planning", places=(4,))], "phone").state
    with LiveGame(tmp_path) as live:
        assert live.snapshot.state == state


def test_a_mend_says_what_it_does_to_the_strain_and_its_effects(tmp_path):
    game = NewGame(
        tracking="decks",
        infection_deck="real",
        challenges=("virulent-strain",),
        position=Position(),
    )
    with LiveGame(tmp_path) as live:
        live.start(game, "phone")
        first = live.play([Epidemic("lima", "rate-effect")], "phone").revision
        live.play([Choose("yellow")], "phone")
        edits = [
            Edit("change", first, (Epidemic("lima", "chronic-effect"),)),
            Edit("change", first + 1, (Choose("red"),)),
        ]
        _, mend = live.preview_mend(edits)
    assert mend_changes(text.Words(), mend) == [
        "The strain is red",
        "Called off: Rate Effect",
        "In force: Chronic Effect",
    ]
