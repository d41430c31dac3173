"""How to build the player deck and lay out the table, for these choices."""

from companion import rules
from companion.rules import State
from companion.rules.flow.hands import events_in_game, events_unseen
from companion.rules.flow.player_cards import epidemics_to_come, to_come
from companion.text.names import city_name, cubes_text, join, saying
from companion.text.words import Words


def setup_steps(words: Words, state: State) -> tuple[str, ...]:
    if state.table.player_deck == "dealt":
        steps = [words.say("The companion deals the player cards")]
    else:
        sizes = join(words, map(str, rules.piles_before_epidemics(state)))
        steps = deck_steps(
            words,
            state,
            words.say("Split the rest into piles of {sizes}", sizes=sizes),
            words.say("Shuffle an epidemic into each, and stack them with the first on top"),
        )
    city = city_name(words, state.box, state.box.start)
    pawns = words.say("Put a station and every pawn in {city}", city=city)
    return (*steps, *board_steps(words, state), *[pawns] * state.is_full)


def deck_steps(words: Words, state: State, split: str, *stack: str) -> list[str]:
    """A screen words the splitting and the stacking for the room that it has."""
    hand, challenges = state.box.all_hands[len(state.players)], state.table.challenge_defs
    steps = [*_events(words, state)]
    steps.append(words.plural("Deal {n} player card each", "Deal {n} player cards each", hand))
    steps += [words.render(it.before_piles) for it in challenges if it.before_piles]
    if state.table.epidemics:
        steps += [split, *(words.render(it.to_piles) for it in challenges if it.to_piles), *stack]
    return steps


def _events(words: Words, state: State) -> list[str]:
    if state.box.campaign:
        cards, events = state.box.player_cards, events_in_game(state)
        return [
            words.plural(
                "Use {cards} player cards, with {n} event",
                "Use {cards} player cards, with {n} events",
                events,
                cards=cards,
            )
        ]
    if state.box.added is None:
        return []
    if not (count := events_in_game(state)):
        return [words.say("Leave every event in the box")]
    return [
        words.plural(
            "Mix {n} unseen event with the city cards",
            "Mix {n} unseen events with the city cards",
            count,
        )
    ]


def board_steps(words: Words, state: State) -> list[str]:
    """What the challenges add."""
    steps, fifth = [], state.table.fifth
    if fifth:
        cubes = cubes_text(words, fifth.supply, fifth.colour)
        steps.append(words.say("Put {cubes} in the supply", cubes=cubes))
    if fifth and state.table.infection_deck == "real":
        card = words.render(fifth.card.name)
        steps.append(
            words.plural(
                "Put {n} {card} card in the infection discards",
                "Put {n} {card} cards in the infection discards",
                fifth.card.discarded,
                card=card,
            )
        )
        if fifth.card.on_top:
            steps.append(words.say("Keep the other {card} card aside", card=card))
    return steps + [words.render(it.on_board) for it in state.table.challenge_defs if it.on_board]


def rebuilding_notes(words: Words, state: State) -> list[str]:
    """For a table that goes from a dealt player deck to real cards, with an expansion."""
    if state.table.player_deck != "dealt" or state.box.added is None:
        return []
    say = saying(words, state)
    notes = [say("Events that nobody has held: use {count}, unseen.", count=events_unseen(state))]
    if acting := [it.id for it in to_come(state)]:
        notes.append(say("Shuffle these in too: {hand}.", hand=acting))
    if epidemics := [it.id for it in epidemics_to_come(state)]:
        notes.append(say("Pick the epidemics unseen from these: {hand}.", hand=epidemics))
    return notes
