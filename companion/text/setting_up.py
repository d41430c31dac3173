"""How to build the player deck and lay out the table, for these choices."""

from companion import rules
from companion.rules import State
from companion.rules.content import DRAWN
from companion.rules.content.kinds import ReorderPlayerCards
from companion.rules.flow import coming_cards
from companion.rules.flow.hands import events_in_game, events_unseen
from companion.rules.flow.player_cards import epidemics_to_come, to_come
from companion.text.in_force import winning_text
from companion.text.names import city_name, cubes_text, join, saying
from companion.text.words import Words


def setup_steps(words: Words, state: State) -> tuple[str, ...]:
    if state.table.player_deck == "dealt":
        steps = [words.say("The companion deals the player cards")]
    else:
        steps = _deck_steps(words, state)
    city = city_name(words, state.box, state.box.start)
    pawns = words.say("Put a station and every pawn in {city}", city=city)
    goal = [winning_text(words, state)] * bool(state.table.fifth)
    return (*steps, *_board_steps(words, state), *[pawns] * state.is_full, *goal)


def _deck_steps(words: Words, state: State) -> list[str]:
    hand, challenges = state.box.all_hands[len(state.players)], state.table.challenge_defs
    steps = [*_events(words, state)]
    steps.append(words.plural("Deal {n} player card each", "Deal {n} player cards each", hand))
    if state.table.announces_draws:
        return [*_left_out(words, state), *steps, *_one_pile(words, state)]
    steps += [words.render(it.before_piles) for it in challenges if it.before_piles]
    if state.table.epidemics:
        sizes = join(words, map(str, rules.piles_before_epidemics(state)))
        steps.append(words.say("Make piles of {sizes}", sizes=sizes))
        steps += [words.render(it.to_piles) for it in challenges if it.to_piles]
        steps += [words.say("Mix an epidemic into each"), words.say("Stack, first pile on top")]
    return steps


def _left_out(words: Words, state: State) -> list[str]:
    """The companion deals these, and only it knows their order."""
    table = state.table
    events = (it for it in state.box.playable_events if isinstance(it.does, ReorderPlayerCards))
    names = [words.render(it.name) for it in events]
    special = table.one_a_pile or table.shuffled_in
    return [
        words.say("Leave out epidemics and special cards")
        if special
        else words.say("Leave out the epidemics"),
        *(words.say("Leave out {card}", card=it) for it in names),
    ]


def _one_pile(words: Words, state: State) -> list[str]:
    bonus = state.table.epidemics * sum(it.bonus_cards for it in state.table.challenge_defs)
    mixing = words.plural("Mix in {n} unseen bonus card", "Mix in {n} unseen bonus cards", bonus)
    return [*[mixing] * bool(bonus), words.say("The rest is one pile")]


def stacking_notes(words: Words, state: State) -> list[str]:
    """How to put into the real player deck what the companion has yet to deal."""
    if not state.table.announces_draws:
        return []
    say, deck, piles = saying(words, state), coming_cards.deck_of(state), []
    for number, end in enumerate(deck.piles.ends):
        if (left := min(deck.piles.piles[number], end - deck.piles.drawn)) > 0:
            added = [words.say("an epidemic")] * (number >= deck.epidemics_seen)
            if deck.pile_cards_seen is not None and number >= deck.pile_cards_seen:
                added.append(words.say("an Emergency Event"))
            real = words.plural("{n} card", "{n} cards", max(left - len(added), 0))
            piles.append(" + ".join((real, *added)))
    mixed = [it.id for it in to_come(state) if it in state.table.shuffled_in]
    notes = [say("Shuffle these into the player deck: {hand}.", hand=mixed)] * bool(mixed)
    if len(deck.piles.ends) > deck.epidemics_seen or deck.pile_cards_seen is not None:
        listed = words.say_as("between clauses", "; ").join(piles)
        notes.append(
            words.say(
                "Split the player deck into piles: {piles}. "
                "Shuffle each, and stack them with the first on top.",
                piles=listed,
            )
        )
    if epidemics := [it.id for it in epidemics_to_come(state)]:
        notes.append(say("Pick the epidemics unseen from these: {hand}.", hand=epidemics))
    if seen := [it for it in state.cards_drawn if DRAWN[it] in state.table.one_a_pile]:
        notes.append(say("These have come already: {hand}.", hand=seen))
    return notes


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


def _board_steps(words: Words, state: State) -> list[str]:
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
    """What a real player deck must include to replace a dealt one. Empty with no expansion."""
    if state.table.player_deck != "dealt" or state.box.added is None:
        return []
    say = saying(words, state)
    notes = [say("Events that nobody has held: use {count}, unseen.", count=events_unseen(state))]
    if acting := [it.id for it in to_come(state)]:
        notes.append(say("Shuffle these in too: {hand}.", hand=acting))
    if epidemics := [it.id for it in epidemics_to_come(state)]:
        notes.append(say("Pick the epidemics unseen from these: {hand}.", hand=epidemics))
    return notes
