"""Setting what the box tracks, because the players are always right."""

from msgspec.structs import replace

from companion.rules import cubes, cures, outbreaks, turn
from companion.rules.box import CARDS_A_TURN, CITY_LIMIT
from companion.rules.checks import check_city, check_colour, check_range
from companion.rules.commands import (
    CheckBoard,
    SetActive,
    SetAssistance,
    SetCubes,
    SetCure,
    SetDrawn,
    SetEpidemics,
    SetOutbreaks,
    SetOutcome,
    SetQuestions,
    SetQuietNight,
    SetSupply,
    SetTracking,
    SkipTurn,
    UseRealDeck,
)
from companion.rules.play import Play
from companion.rules.prompts import prompt
from companion.rules.refusal import Refusal
from companion.rules.state import Outcome, Player


def set_cubes(play: Play, command: SetCubes) -> None:
    state, city, colour = play.state, command.city, command.colour
    check_city(state.box, city)
    check_colour(state.box, colour)
    check_range("cubes", command.cubes, CITY_LIMIT)
    if state.is_full:
        check_range("cubes", command.cubes, state.count(city, colour) + cubes.supply(state, colour))
    if command.cubes and state.cures[colour] == "eradicated":
        play.contradiction("already-eradicated", colour=colour)
        cures.set_status(play, colour, "cured")
    cubes.spend(play, colour, max(command.cubes - state.count(city, colour), 0))
    cubes.set_count(play, city, colour, command.cubes, confirmed=True)
    cures.eradicate_if_gone(play, colour)


def check_board(play: Play, command: CheckBoard) -> None:
    threes = dict.fromkeys((it.city, it.colour) for it in command.threes)
    for city, colour in threes:
        set_cubes(play, SetCubes(city, colour, CITY_LIMIT))
    for city, colour in cubes.may_be_full(play.state):
        if (city, colour) not in threes:
            cubes.set_count(play, city, colour, CITY_LIMIT - 1, confirmed=False)


def set_supply(play: Play, command: SetSupply) -> None:
    state, colour = play.state, command.colour
    check_colour(state.box, colour)
    check_range("cubes", command.cubes, state.box.cubes[colour])
    tracked = cubes.on_board(state, colour)
    if command.cubes + tracked < state.box.cubes[colour]:
        raise Refusal("supply-too-low", colour=colour, cubes=tracked)
    cubes.count_supply(play, colour, command.cubes)


def set_outbreaks(play: Play, command: SetOutbreaks) -> None:
    limit = play.state.box.outbreak_limit
    check_range("outbreaks", command.outbreaks, limit)
    play.change(outbreaks=command.outbreaks)
    _review_ending(play, "outbreaks", holds=command.outbreaks == limit)


def set_epidemics(play: Play, command: SetEpidemics) -> None:
    state = play.state
    check_range("epidemics", command.epidemics, state.epidemics_in_all)
    play.change(epidemics=command.epidemics)
    _rebuild_piles(play, state.player_deck.drawn)


def set_cure(play: Play, command: SetCure) -> None:
    check_colour(play.state.box, command.colour)
    if command.cubes:
        _bring_back(play, command)
    cures.set_status(play, command.colour, command.status)
    _review_ending(play, "won", holds=cures.has_won(play.state))


def _bring_back(play: Play, command: SetCure) -> None:
    state, colour = play.state, command.colour
    revived = state.cures[colour] == "eradicated" != command.status
    if not (revived and state.tracks_cubes):
        raise Refusal("unused-field", field="cubes")
    if state.is_full:
        check_range("cubes", sum(command.cubes.values()), state.box.cubes[colour])
    for city, count in command.cubes.items():
        check_city(state.box, city)
        check_range("cubes", count, CITY_LIMIT)
        cubes.set_count(play, city, colour, count, confirmed=False)


def set_drawn(play: Play, command: SetDrawn) -> None:
    check_range("drawn", command.drawn, play.state.player_deck.size)
    _rebuild_piles(play, command.drawn)
    if play.state.player_deck.left >= CARDS_A_TURN:
        _review_ending(play, "cards", holds=False)


def set_active(play: Play, command: SetActive) -> None:
    check_range("seat", command.seat, len(play.state.players) - 1)
    if play.state.to_name:
        raise Refusal("name-cards-first")
    if play.state.phase == "setup":
        play.change(table=replace(play.state.table, first=command.seat))
    play.change(active=command.seat)


def set_quiet_night(play: Play, command: SetQuietNight) -> None:
    play.change(quiet_night=command.pending)


def set_outcome(play: Play, command: SetOutcome) -> None:
    state = play.state
    if command.outcome:
        play.end(command.outcome)
        if command.outcome == "cubes" and not state.table.questions and state.is_unasked:
            outbreaks.reopen_step(play)
        return
    # These endings follow from a count, and would come straight back.
    if state.outbreaks >= state.box.outbreak_limit or cures.has_won(state):
        raise Refusal("ending-stands")
    play.change(outcome=None, lost_to=None)


def set_assistance(play: Play, command: SetAssistance) -> None:
    play.change(table=replace(play.state.table, assistance=command.assistance))


def set_questions(play: Play, command: SetQuestions) -> None:
    state = play.state
    if prompt(state).is_question or (state.outcome and state.card and state.card.unspread):
        raise Refusal("game-over" if state.outcome else "question-open")
    play.change(table=replace(state.table, questions=command.questions))
    if play.state.asks and state.recent:
        card = state.card and replace(state.card, serial=0, turn=0, offered=())
        play.change(recent=(), card=card)


def use_real_deck(play: Play, _command: UseRealDeck) -> None:
    play.change(table=replace(play.state.table, infection_deck="real"))


def skip_turn(play: Play, _command: SkipTurn) -> None:
    if prompt(play.state).type != "turn":
        raise Refusal("not-between-turns")
    if turn.take_player_cards(play):
        play.change(player_deck=play.state.player_deck.realigned(play.state.epidemics))
        turn.end_turn(play)


def _rebuild_piles(play: Play, drawn: int) -> None:
    # Starting from the piles as set up forgets any allowance made for the mistake.
    state = play.state
    deck = replace(state.player_deck, ends=state.player_deck.as_built, drawn=drawn)
    play.change(player_deck=deck.realigned(state.epidemics))


def _review_ending(play: Play, outcome: Outcome, *, holds: bool) -> None:
    if holds and not play.state.outcome:
        play.end(outcome)
    elif not holds and play.state.outcome == outcome:
        play.change(outcome=None, lost_to=None)
        if play.state.outbreaks >= play.state.box.outbreak_limit:
            play.end("outbreaks")
        else:
            cures.win_if_all_cured(play)


def set_tracking(play: Play, command: SetTracking) -> None:
    state = play.state
    if command.tracking == state.table.tracking or not state.tracks_cubes:
        raise Refusal("not-tracked")
    if state.epidemics_waiting:
        raise Refusal("epidemic-waiting")
    if state.card and not state.card.resolved:
        raise Refusal("question-open")
    counts = [(city, colour) for colour, cities in state.cubes.items() for city in cities]
    play.change(
        table=replace(state.table, tracking=command.tracking, player_deck="real"),
        players=tuple(Player(player.name, player.role) for player in state.players),
        confirmed=tuple(counts),
        stations=(),
        player_discard=(),
        player_removed=(),
        to_name=0,
    )
    if command.tracking == "decks":
        play.change(cubes={colour: {} for colour in state.cubes}, confirmed=(), counted_supply={})
