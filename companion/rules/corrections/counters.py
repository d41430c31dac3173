"""Setting the cubes, the counters and the game's own settings."""

from collections import Counter

from companion.rules import commands
from companion.rules.content import DRAWN, EVENTS, kinds
from companion.rules.flow import choices, cubes, cures, drawn_cards, outbreaks, turn
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.prompts import prompt
from companion.rules.model.box import CARDS_A_TURN, CITY_LIMIT
from companion.rules.model.checks import check_choice, check_city, check_colour, check_range
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import Outcome, Player
from companion.values import replace


@handles("cubes", "full")
def set_cubes(draft: Draft, command: commands.SetCubes) -> None:
    state, city, colour = draft.state, command.city, command.colour
    check_city(state.box, city)
    check_colour(state.box, colour)
    check_range("cubes", command.cubes, CITY_LIMIT)
    if state.is_full:
        check_range("cubes", command.cubes, state.count(city, colour) + cubes.supply(state, colour))
    if command.cubes and state.cures[colour] == "eradicated":
        draft.contradiction("already-eradicated", colour=colour)
        cures.set_status(draft, colour, "cured")
    cubes.spend(draft, colour, max(command.cubes - state.count(city, colour), 0))
    cubes.set_count(draft, city, colour, command.cubes, confirmed=True)
    cures.eradicate_if_gone(draft, colour)
    if cures.only_the_fifth_is_left(draft.state) == colour:
        _review_ending(draft, "won", holds=cures.has_won(draft.state))


@handles("cubes")
def check_board(draft: Draft, command: commands.CheckBoard) -> None:
    threes = dict.fromkeys((it.city, it.colour) for it in command.threes)
    for city, colour in threes:
        set_cubes(draft, commands.SetCubes(city, colour, CITY_LIMIT))
    for city, colour in cubes.may_be_full(draft.state):
        if (city, colour) not in threes:
            cubes.set_count(draft, city, colour, CITY_LIMIT - 1, confirmed=False)


@handles("cubes")
def set_supply(draft: Draft, command: commands.SetSupply) -> None:
    state, colour = draft.state, command.colour
    check_colour(state.box, colour)
    check_range("cubes", command.cubes, state.box.cubes[colour])
    tracked = cubes.on_board(state, colour)
    if command.cubes + tracked < cubes.stock(state, colour):
        raise Refusal("supply-too-low", colour=colour, cubes=tracked)
    cubes.count_supply(draft, colour, command.cubes)


@handles()
def set_outbreaks(draft: Draft, command: commands.SetOutbreaks) -> None:
    limit = draft.state.box.outbreak_limit
    check_range("outbreaks", command.outbreaks, limit)
    draft.state = replace(draft.state, outbreaks=command.outbreaks)
    _review_ending(draft, "outbreaks", holds=command.outbreaks == limit)


@handles()
def set_epidemics(draft: Draft, command: commands.SetEpidemics) -> None:
    state = draft.state
    check_range("epidemics", command.epidemics, state.epidemics_in_all)
    draft.state = replace(draft.state, epidemics=command.epidemics)
    _rebuild_piles(draft, state.player_deck.drawn)


@handles()
def set_cure(draft: Draft, command: commands.SetCure) -> None:
    check_colour(draft.state.box, command.colour)
    if command.cubes:
        _bring_back(draft, command)
    cures.set_status(draft, command.colour, command.status)
    _review_ending(draft, "won", holds=cures.has_won(draft.state))


def _bring_back(draft: Draft, command: commands.SetCure) -> None:
    state, colour = draft.state, command.colour
    revived = state.cures[colour] == "eradicated" != command.status
    if not (revived and state.tracks_cubes):
        raise Refusal("unused-field", field="cubes")
    if state.is_full:
        check_range("cubes", sum(command.cubes.values()), state.box.cubes[colour])
    for city, count in command.cubes.items():
        check_city(state.box, city)
        check_range("cubes", count, CITY_LIMIT)
        cubes.set_count(draft, city, colour, count, confirmed=False)


@handles()
def set_drawn(draft: Draft, command: commands.SetDrawn) -> None:
    check_range("drawn", command.drawn, draft.state.player_deck.size)
    _rebuild_piles(draft, command.drawn)
    if draft.state.player_deck.left >= CARDS_A_TURN:
        _review_ending(draft, "cards", holds=False)


@handles()
def set_active(draft: Draft, command: commands.SetActive) -> None:
    check_range("seat", command.seat, len(draft.state.players) - 1)
    if draft.state.to_name:
        raise Refusal("name-cards-first")
    if draft.state.phase == "setup":
        draft.state = replace(draft.state, table=replace(draft.state.table, first=command.seat))
    draft.state = replace(draft.state, active=command.seat)


@handles()
def set_lasting(draft: Draft, command: commands.SetLasting) -> None:
    if command.pending:
        card = EVENTS.get(command.definition.id) or DRAWN.get(command.definition.id)
        if card and isinstance(card.does, kinds.HoldBottom | kinds.BeginForPawn):
            raise Refusal("needs-its-card", effect=card.id)
        draft.state = draft.state.with_lasting(command.definition, on=True)
    else:
        drawn_cards.end(draft, command.definition)


@handles()
def set_strain(draft: Draft, command: commands.SetStrain) -> None:
    if not draft.state.table.has_strain:
        raise Refusal("not-tracked")
    check_choice("colour", command.colour, choices.strain_colours(draft.state))
    draft.state = replace(draft.state, strain=command.colour)


@handles()
def set_outcome(draft: Draft, command: commands.SetOutcome) -> None:
    state = draft.state
    if command.outcome:
        draft.end(command.outcome)
        if command.outcome == "cubes" and not state.is_full:
            outbreaks.reopen_step(draft)
        return
    # These endings follow from a count, and would come straight back.
    if state.outbreaks >= state.box.outbreak_limit or cures.has_won(state):
        raise Refusal("ending-stands")
    draft.state = replace(draft.state, outcome=None, lost_to=None)


@handles()
def set_assistance(draft: Draft, command: commands.SetAssistance) -> None:
    draft.state = replace(
        draft.state, table=replace(draft.state.table, assistance=command.assistance)
    )


@handles()
def use_real_deck(draft: Draft, _command: commands.UseRealDeck) -> None:
    draft.state = replace(draft.state, table=replace(draft.state.table, infection_deck="real"))


@handles("decks", "cubes")
def skip_turn(draft: Draft, _command: commands.SkipTurn) -> None:
    if prompt(draft.state).type != "turn":
        raise Refusal("not-between-turns")
    if turn.take_player_cards(draft, None):
        draft.state = replace(
            draft.state, player_deck=draft.state.player_deck.realigned(draft.state.epidemics)
        )
        turn.end_turn(draft)


def _rebuild_piles(draft: Draft, drawn: int) -> None:
    # Starting from the piles as set up forgets any allowance made for the mistake.
    state = draft.state
    deck = replace(state.player_deck, ends=state.player_deck.as_built, drawn=drawn)
    draft.state = replace(draft.state, player_deck=deck.realigned(state.epidemics_drawn))


def _review_ending(draft: Draft, outcome: Outcome, *, holds: bool) -> None:
    if holds and not draft.state.outcome:
        draft.end(outcome)
    elif not holds and draft.state.outcome == outcome:
        draft.state = replace(draft.state, outcome=None, lost_to=None)
        if draft.state.outbreaks >= draft.state.box.outbreak_limit:
            draft.end("outbreaks")
        else:
            cures.win_if_all_cured(draft)


@handles()
def set_tracking(draft: Draft, command: commands.SetTracking) -> None:
    state = draft.state
    if command.tracking == state.table.tracking or not state.tracks_cubes:
        raise Refusal("not-tracked")
    if state.epidemics_waiting:
        raise Refusal("epidemic-waiting")
    if (state.card and not state.card.resolved) or state.queue:
        raise Refusal("not-between-cards")
    # The companion will not hear of samples that go back, so the supply's bound does without them.
    lost = Counter(state.cubes_lost) + Counter(it for each in state.players for it in each.samples)
    table = replace(state.table, tracking=command.tracking, player_deck="real")
    if state.table.player_deck == "dealt":
        # The players have just been told to build the piles.
        table = replace(table, epidemic_cards="real")
    counts = [(city, colour) for colour, cities in state.cubes.items() for city in cities]
    draft.state = replace(
        draft.state,
        table=table,
        players=tuple(Player(player.name, player.role) for player in state.players),
        confirmed=tuple(counts),
        stations=(),
        cubes_lost=dict(lost),
        face_up=(),
        player_discard=(),
        player_removed=(),
        to_name=0,
        ordered_by=None,
    )
    if command.tracking == "decks":
        draft.state = replace(
            draft.state,
            cubes={colour: {} for colour in state.cubes},
            confirmed=(),
            counted_supply={},
        )
