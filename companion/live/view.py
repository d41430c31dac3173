"""The state as outsiders see it. Everything served about a game passes through here."""

from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from companion import rules
from companion.live.mend import can_mend
from companion.live.snapshot import Snapshot
from companion.narration import Habits
from companion.rules import Card, Prompt, State
from companion.rules.commands import Three
from companion.rules.flow.cubes import may_be_full
from companion.rules.flow.hands import HIDDEN, events_in_game
from companion.rules.model.box import Newcomer
from companion.rules.model.card import Placement
from companion.rules.model.new_game import InfectionPosition
from companion.rules.model.state import CureStatus, GameSettings, Outcome, Phase, Player, RateChange
from companion.rules.queries import NearCure, is_campaign, near_cures
from companion.values import replace

Json = dict[str, Any]


class SettingsView(GameSettings, frozen=True, kw_only=True):
    box: str
    edition: int
    outbreak_limit: int
    rate_track: tuple[int, ...]
    events: int


class PlayerView(Struct):
    name: str
    role: str | None
    city: str | UnsetType = UNSET
    # None if it is private.
    hand: tuple[str, ...] | UnsetType | None = UNSET
    cards: int | UnsetType = UNSET
    stored: str | UnsetType | None = UNSET
    samples: tuple[str, ...] | UnsetType = UNSET


class CardView(Struct):
    kind: str
    city: str
    colour: str | None
    number: int
    of: int
    outbreaks: tuple[str, ...]
    place: tuple[Placement, ...]
    blocked: list[Json]


class GameView(Struct, kw_only=True):
    settings: SettingsView
    players: list[PlayerView]
    stations: tuple[str, ...] | UnsetType = UNSET
    actions_left: int | UnsetType = UNSET
    player_discard: tuple[str, ...] | UnsetType = UNSET
    player_removed: tuple[str, ...] | UnsetType = UNSET
    face_up: tuple[str, ...] | UnsetType = UNSET
    near_cures: list[NearCure] | UnsetType = UNSET
    turn: int
    turns_left: int
    active: int
    rate: int
    rate_change: RateChange | None
    outbreaks: int
    epidemics: int
    epidemic_chance: float
    cures: dict[str, CureStatus]
    cubes: dict[str, dict[str, int]]
    confirmed: dict[str, list[str]]
    may_be_full: list[Three]
    checked: bool
    supply: dict[str, int]
    supply_exact: dict[str, bool]
    infection: InfectionPosition
    player_deck: dict[Literal["drawn", "left"], int]
    piles: tuple[int, ...]
    epidemic_window: dict[Literal["first", "last"], int] | None
    phase: Phase
    step: tuple[str, ...]
    card: CardView | None
    place: tuple[Placement, ...]
    in_force: list[str]
    held_cards: dict[str, str]
    strain: str | None
    cards_drawn: tuple[str, ...]
    outcome: Outcome | None
    lost_to: str | None
    campaign: bool
    newcomers: tuple[Newcomer, ...]
    prompt: Prompt


class RevisionView(Struct, kw_only=True):
    revision: int
    game: int
    change: dict[Literal["kind", "source"], str]
    latest: int
    seats: tuple[int, ...]
    habits: Habits
    habit_changes: int
    history_changes: int
    backup_failed: bool
    campaign_id: str | None
    can_mend: bool
    can_undo: bool
    can_redo: bool


def snapshot_view(snapshot: Snapshot) -> Json:
    revision = RevisionView(
        revision=snapshot.revision,
        game=snapshot.game,
        change={"kind": snapshot.kind, "source": snapshot.source},
        latest=snapshot.latest.revision,
        seats=snapshot.seats,
        habits=snapshot.narration.habits,
        habit_changes=snapshot.habit_changes,
        history_changes=snapshot.history_changes,
        backup_failed=snapshot.backup_failed,
        campaign_id=snapshot.campaign,
        can_mend=can_mend(snapshot.state),
        can_undo=snapshot.can_undo,
        can_redo=snapshot.can_redo,
    )
    return _plain(revision) | state_view(snapshot.state)


def state_view(state: State) -> Json:
    box, deck = state.box, state.infection
    counted = box.colours if state.tracks_cubes else ()
    view = GameView(
        settings=SettingsView(
            box=box.id,
            edition=box.edition,
            outbreak_limit=box.outbreak_limit,
            rate_track=box.rate_track,
            events=events_in_game(state),
            **asdict(replace(state.table, chosen_hands=rules.same_again(state).hands)),
        ),
        players=[_player(state, player) for player in state.players],
        turn=state.turn,
        turns_left=rules.turns_left(state),
        active=state.active,
        rate=state.rate,
        rate_change=state.rate_change,
        outbreaks=state.outbreaks,
        epidemics=state.epidemics,
        epidemic_chance=float(rules.epidemic_chance(state)),
        cures=state.cures,
        cubes=_cubes(state),
        confirmed=_confirmed(state),
        may_be_full=[Three(*it) for it in may_be_full(state)],
        checked=rules.is_checked(state),
        supply={colour: rules.supply(state, colour) for colour in counted},
        supply_exact={colour: rules.supply_is_exact(state, colour) for colour in counted},
        infection=InfectionPosition(
            groups=tuple(it.cards for it in deck.groups), discard=deck.discard, removed=deck.removed
        ),
        player_deck={"drawn": state.player_deck.drawn, "left": state.player_deck.left},
        piles=state.player_deck.piles,
        epidemic_window=_window(state),
        phase=state.phase,
        step=state.step,
        card=_card(state.card) if state.card else None,
        place=state.place,
        in_force=[it.id for it in state.lasting],
        held_cards=state.held_cards,
        strain=state.strain,
        cards_drawn=state.cards_drawn,
        outcome=state.outcome,
        lost_to=state.lost_to,
        campaign=is_campaign(state),
        newcomers=state.newcomers,
        prompt=rules.prompt(state),
    )
    if state.is_full:
        view.stations, view.actions_left = state.stations, state.actions_left
        view.player_discard, view.player_removed = state.player_discard, state.player_removed
        view.face_up, view.near_cures = state.face_up, near_cures(state)
    return _plain(view)


def _player(state: State, it: Player) -> PlayerView:
    if not state.is_full:
        return PlayerView(it.name, it.role)
    hand = None if HIDDEN in it.hand else it.hand
    return PlayerView(
        it.name, it.role, it.city or "", hand, len(it.hand), it.stored, it.samples or UNSET
    )


def _window(state: State) -> dict[Literal["first", "last"], int] | None:
    """How many cards down the next epidemic can be, the top card being 1."""
    window, drawn = state.player_deck.window(state.epidemics_drawn), state.player_deck.drawn
    return {"first": window[0] - drawn, "last": window[-1] - drawn} if window else None


def _cubes(state: State) -> dict[str, dict[str, int]]:
    by_city: dict[str, dict[str, int]] = {}
    for colour, counts in state.cubes.items():
        for city, count in counts.items():
            by_city.setdefault(city, {})[colour] = count
    return dict(sorted(by_city.items()))


def _confirmed(state: State) -> dict[str, list[str]]:
    exact = {
        city: [colour for colour in counts if rules.is_exact(state, city, colour)]
        for city, counts in _cubes(state).items()
    }
    return {city: colours for city, colours in exact.items() if colours}


def _card(it: Card) -> CardView:
    blocked: list[Json] = [{"city": city, "seat": seat} for city, seat in it.blocked]
    return CardView(it.kind, it.city, it.colour, it.number, it.of, it.outbreaks, it.place, blocked)


def _plain(view: Struct) -> Json:
    """As it reads once it has been through JSON: lists, never tuples."""
    return msgspec.json.decode(msgspec.json.encode(view), type=Json)
