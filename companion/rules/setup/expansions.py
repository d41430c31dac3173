"""Which expansions and challenges go together, and what they add to a box."""

from companion.rules.content import (
    CHALLENGES,
    DRAWN,
    EXPANSIONS,
    LASTING,
    lasting_of,
    strain_epidemics,
)
from companion.rules.content.kinds import (
    ChallengeDef,
    ExpansionDef,
    FifthDisease,
    HoldBottom,
    LastingDef,
    RoleDef,
)
from companion.rules.flow import choices
from companion.rules.model.box import MOST_EVENTS, Added, Box
from companion.rules.model.checks import check_choice, check_range
from companion.rules.model.new_game import NewGame, Position, Seat
from companion.rules.model.refusal import Refusal
from companion.rules.model.state import State
from companion.values import replace

EVENTS_A_PLAYER = 2


def chosen_challenges(new_game: NewGame) -> list[ChallengeDef]:
    return [it for it in CHALLENGES.values() if it.id in new_game.challenges]


def chosen_expansions(new_game: NewGame) -> list[ExpansionDef]:
    ids = {*new_game.expansions, *(it.expansion for it in chosen_challenges(new_game))}
    return [it for it in EXPANSIONS.values() if it.id in ids]


def _parts(new_game: NewGame) -> list[ChallengeDef | ExpansionDef]:
    return [*chosen_challenges(new_game), *chosen_expansions(new_game)]


def clashing(challenge: ChallengeDef) -> list[str]:
    """The challenges that cannot be played with it: a game has only one fifth disease."""
    others = (it for it in CHALLENGES.values() if it is not challenge)
    return [it.id for it in others if it.fifth and challenge.fifth]


def with_expansion(new_game: NewGame, expansion: ExpansionDef, *, on: bool) -> NewGame:
    """The choices with an expansion on or off. Off, its challenges and roles go too."""
    others = tuple(it.id for it in chosen_expansions(new_game) if it is not expansion)
    if on:
        return replace(new_game, expansions=(*others, expansion.id))
    own, players = [it.id for it in expansion.roles], new_game.players
    if not isinstance(players, int):
        players = tuple(replace(it, role=None) if it.role in own else it for it in players)
    kept = tuple(it.id for it in chosen_challenges(new_game) if it not in expansion.challenges)
    return replace(new_game, expansions=others, challenges=kept, players=players)


def with_challenge(new_game: NewGame, challenge: ChallengeDef, *, on: bool) -> NewGame:
    """The choices with a challenge on or off. On, it replaces any that it clashes with."""
    gone = (challenge.id, *(clashing(challenge) if on else ()))
    kept = tuple(it for it in new_game.challenges if it not in gone)
    return replace(new_game, challenges=kept + (challenge.id,) * on)


def levels(box: Box, new_game: NewGame) -> list[str]:
    """The tracking at which this box can be played with these choices, least first."""
    parts = _parts(new_game)
    return [level for level in box.levels if all(level in it.levels for it in parts)]


def usual_events(box: Box, new_game: NewGame, players: int) -> int:
    return EVENTS_A_PLAYER * players if chosen_expansions(new_game) else len(box.playable_events)


def most_events(box: Box, new_game: NewGame) -> int:
    """The most event cards that a game can have. In `full`, only those that the companion knows."""
    if new_game.tracking != "full":
        return MOST_EVENTS
    return len(
        {*box.events, *(card.id for it in chosen_expansions(new_game) for card in it.events)}
    )


def expanded(box: Box, new_game: NewGame, seats: tuple[Seat, ...]) -> Box:
    """The box that this game is played with. Raises Refusal if the choices do not go together."""
    expansions, challenges = chosen_expansions(new_game), chosen_challenges(new_game)
    _check(new_game, seats)
    if not expansions and new_game.events is None:
        return box
    roles = (role for it in expansions for role in it.roles if _is_available(role, new_game))
    events = (event.id for it in expansions for event in it.events)
    fifth = next((it.fifth for it in challenges if it.fifth), None)
    added = Added(
        roles=tuple(it.id for it in roles if it.id not in box.roles),
        revised_roles=tuple(role for it in expansions for role in it.revises),
        events=tuple(it for it in events if it not in box.events),
        player_cards=_events(box, new_game, len(seats)) - len(box.playable_events),
        colour=fifth.colour if fifth else None,
        infection_card=fifth.card.id if fifth else None,
    )
    return replace(
        _with_fifth(box, fifth) if fifth else box,
        roles=box.roles + added.roles,
        events=box.events + added.events,
        player_cards=box.player_cards + added.player_cards,
        added=added,
    )


def _check(new_game: NewGame, seats: tuple[Seat, ...]) -> None:
    challenges, expansions = chosen_challenges(new_game), chosen_expansions(new_game)
    for challenge in challenges:
        for other in challenges:
            if other.id in clashing(challenge):
                raise Refusal("challenges-clash", one=challenge.name, another=other.name)
    for part in _parts(new_game):
        if new_game.tracking not in part.levels:
            raise Refusal("needs-lower-tracking", what=part.name, level=part.levels[-1])
    taken = [seat.role for seat in seats]
    for role in (role for it in expansions for role in it.roles if role.id in taken):
        if new_game.tracking == "full" and not role.refereed:
            raise Refusal("needs-lower-tracking", what=role.name, level="cubes")
        if not _is_available(role, new_game):
            needed = CHALLENGES[role.needs_challenge or ""]
            raise Refusal("role-needs-challenge", role=role.id, what=needed.name)


def _is_available(role: RoleDef, new_game: NewGame) -> bool:
    has_challenge = role.needs_challenge in (None, *new_game.challenges)
    return has_challenge and (role.refereed or new_game.tracking != "full")


def _events(box: Box, new_game: NewGame, players: int) -> int:
    most = most_events(box, new_game)
    count = new_game.events
    if count is None:
        count = min(usual_events(box, new_game, players), most)
    others = box.player_cards - len(box.playable_events)
    check_range("events", count, most, max(players * box.all_hands[players] - others, 0))
    return count


def _with_fifth(box: Box, fifth: FifthDisease) -> Box:
    card = fifth.card
    if fifth.colour in box.cubes or card.id in (*box.cities, *box.other_cards):
        raise Refusal("box-has-its-own", colour=fifth.colour, what=card.name)
    return replace(
        box,
        cubes={**box.cubes, fifth.colour: fifth.supply},
        other_cards={**box.other_cards, card.id: {"en": str(card.name)}},
        infection_cards=box.infection_cards + (card.id,) * (card.discarded + card.on_top),
        discarded_cards=box.discarded_cards + (card.id,) * card.discarded,
    )


def possible_effects(state: State) -> list[LastingDef]:
    """Every lasting effect that this game's cards and challenges can bring."""
    table = state.table
    drawn = (*table.one_a_pile, *(strain_epidemics() if table.has_strain else ()))
    own = (it.in_force for it in table.challenge_defs if it.in_force)
    return [*lasting_of((*state.box.playable_events, *drawn)), *own]


def join_challenges(state: State, position: Position) -> State:
    """The state with a position's strain, its effects in force and the cards that have come."""
    table, possible = state.table, [it.id for it in possible_effects(state)]
    if position.strain is not None:
        if not table.has_strain:
            raise Refusal("unused-field", field="strain")
        check_choice("strain", position.strain, choices.strain_colours(state))
    for effect in position.in_force:
        check_choice("in_force", effect, possible)
        if LASTING[effect].on_strain and position.strain is None:
            raise Refusal("field-needed", field="strain")
        # The card that it holds is the last of those removed.
        holds = effect in DRAWN and isinstance(DRAWN[effect].does, HoldBottom)
        card = next(reversed(position.infection.removed), None) if holds else None
        state = state.with_lasting(LASTING[effect], on=True, card=card)
    own = (*table.one_a_pile, *table.shuffled_in, *(strain_epidemics() if table.has_strain else ()))
    for card in position.cards_drawn:
        check_choice("cards_drawn", card, [it.id for it in own])
    drawn = dict.fromkeys((*position.cards_drawn, *(it for it in position.in_force if it in DRAWN)))
    return replace(state, strain=position.strain, cards_drawn=tuple(drawn))
