"""Turning infection cards, and queuing the cubes that each of them offers."""

from companion.rules import effects
from companion.rules.commands import Look
from companion.rules.content import LASTING
from companion.rules.content.kinds import FifthDisease
from companion.rules.flow import infection
from companion.rules.flow.draft import Draft, handles
from companion.rules.flow.next_card import may_run_out, refilled_deck
from companion.rules.model.box import MOST_RATE
from companion.rules.model.card import Card, When
from companion.rules.model.checks import check_range
from companion.rules.model.infection_deck import End, InfectionDeck, without
from companion.rules.model.refusal import Refusal, RefusalCode
from companion.rules.model.rule_values import for_colour
from companion.rules.model.state import State
from companion.rules.model.steps import Infect, Reveal, TurnBottom
from companion.values import replace


def turn_setup_card(draft: Draft, named: str | None) -> None:
    city = turn_card(draft, named, "top")
    assert city is not None, "a box has more cards than its set-up draws"
    box, step, fifth = draft.state.box, (*draft.state.step, city), draft.state.table.fifth
    number, total = draft.state.setup_drawn + 1, len(box.setup_draw)
    draft.state = replace(draft.state, step=step)
    draft.tell(effects.CardDrawn(city, number, total, setup=True))
    card = Card(kind="setup", city=city, colour=box.colour_of(city), number=number, of=total)
    card = replace(card, is_free=city in box.free_cards)
    own, more = box.setup_draw[number - 1], fifth and card.colour and fifth.setup_cubes.get(number)
    if fifth and more:
        draft.do_next(Infect(replace(card, colour=fifth.colour, is_extra=True), more))
        own = max(own - more * fifth.replaces_at_setup, 0)
    draft.do_next(Infect(card, own))


def after_setup(draft: Draft) -> None:
    """Puts a challenge's card that waited aside during set-up on top of the deck."""
    fifth = draft.state.table.fifth
    if fifth and fifth.card.on_top and fifth.card.id in draft.state.infection.removed:
        deck = draft.state.infection
        deck = replace(deck, removed=without(deck.removed, fifth.card.id))
        draft.state = replace(draft.state, infection=deck.topped_with([(fifth.card.id,)]))
        draft.tell(effects.InfectionCardMoved(fifth.card.id, "aside-top"))


def before_step(draft: Draft, *, skipped: bool) -> None:
    """Does what lasting effects do ahead of the infect step. If skipped, only a held card acts."""
    for it in draft.state.lasting:
        if it.reminder and not skipped:
            draft.tell(effects.Reminded(it.id))
    for held in draft.state.modifiers_in_force:
        if held.card and (colour := draft.state.box.colour_of(held.card)):
            draft.tell(effects.HeldCardActs(held.card, held.id))
            size = draft.state.step_size
            card = Card(kind="infect", city=held.card, colour=colour, number=0, of=size)
            infection.resolve(draft, _under_the_rules(draft.state, card, held.id), 1)
            infection.close_card(draft)


def turn_top(draft: Draft, named: str | None) -> bool:
    """Turns the infect step's next card. False if every card has left the game."""
    if (city := turn_card(draft, named, "top")) is None:
        return False
    state = draft.state
    number, last = state.step_drawn + 1, state.step[-1:]
    source = next((it for it in last if state.converts_the_next(it)), None)
    draft.state = state = replace(state, step=(*state.step, city))
    colour = state.box.colour_of(city)
    card = Card(kind="infect", city=city, colour=colour, number=number, of=0, source=source)
    if any(_adds_a_card(state, it) for it in (colour, _fifth_placed_by(state, card))):
        draft.state = state = replace(state, extra_card=True)
    card = replace(card, of=state.step_size, is_free=city in state.box.free_cards)
    draft.tell(effects.CardDrawn(city, number, card.of, source=source))
    if state.box.is_challenge_card(city):
        _challenge_card(draft, card)
    else:
        draft.do_next(*_step_cubes(state, card))
    return True


def _adds_a_card(state: State, colour: str | None) -> bool:
    return for_colour(state, colour).extra_card and state.cures[colour or ""] != "eradicated"


def _fifth_placed_by(state: State, card: Card) -> str | None:
    """The fifth colour, if this card is to count as one of its own."""
    if (fifth := live_fifth(state)) is None:
        return None
    if state.box.is_challenge_card(card.city):
        return fifth.colour if fifth.card.bottom_cubes else None
    converted = card.source and card.colour and state.cures[card.colour] != "eradicated"
    return fifth.colour if converted else None


def live_fifth(state: State) -> FifthDisease | None:
    fifth = state.table.fifth
    return fifth if fifth and state.cures[fifth.colour] != "eradicated" else None


def _challenge_card(draft: Draft, card: Card) -> None:
    state, fifth = draft.state, draft.state.table.fifth
    assert fifth is not None
    draft.card = replace(card, resolved=True)
    if live_fifth(state) is None:
        draft.tell(effects.Spared(card.city, fifth.colour))
        if state.uses_no_draw(card.city):
            deck = state.infection
            deck = replace(deck, discard=deck.discard[:-1], removed=(*deck.removed, card.city))
            draft.state = replace(draft.state, infection=deck)
            draft.tell(effects.InfectionCardMoved(card.city, "discard-out"))
    elif count := fifth.card.bottom_cubes:
        draft.do_next(TurnBottom(count, fifth.colour, "infect", card.number, card.of, card.city))


def _step_cubes(state: State, card: Card) -> list[Infect]:
    def one_cube(colour: str | None, when: When | None = None, *, is_extra: bool = False) -> Infect:
        if for_colour(state, colour).doubles_if_none:
            when = "if-had-fifth-two" if when else "two-if-none"
        offering = replace(card, colour=colour, when=when, is_extra=is_extra)
        return Infect(_under_the_rules(state, offering), 1)

    # A converted city gains the fifth colour either way: in place of its own, or beside it.
    if fifth := _fifth_placed_by(state, card):
        return [one_cube(fifth), one_cube(card.colour, "if-had-fifth", is_extra=True)]
    card = replace(card, source=None)
    return [one_cube(card.colour), *_second_colour(state, card)]


def _second_colour(state: State, card: Card) -> list[Infect]:
    fifth = live_fifth(state)
    if fifth is None or card.colour is None:
        return []
    city, colour = card.city, fifth.colour
    if infection.is_known(state, city, colour) and not state.count(city, colour):
        return []
    extra = replace(card, colour=colour, is_extra=True, when="if-any")
    return [Infect(_under_the_rules(state, extra), 1)]


def _under_the_rules(state: State, card: Card, source: str | None = None) -> Card:
    rules = for_colour(state, card.colour)
    return replace(
        card,
        source=source or card.source,
        outbreak_weight=rules.outbreak_weight,
        spill=rules.spill,
        chains=rules.chains,
    )


def turn_bottom(draft: Draft, named: str | None, step: TurnBottom) -> bool:
    """Turns the bottom card, with no Intensify. False if every card has left the game."""
    if (city := turn_card(draft, named, "bottom")) is None:
        return False
    if step.held_for and not draft.state.box.is_challenge_card(city):
        deck = draft.state.infection
        deck = replace(deck, discard=deck.discard[:-1], removed=(*deck.removed, city))
        state = draft.state.with_lasting(LASTING[step.held_for], on=True, card=city)
        draft.state = replace(state, infection=deck)
        draft.tell(effects.InfectionCardMoved(city, "bottom-aside"))
    else:
        draft.tell(effects.BottomDrawn(city, step.kind, step.number, step.of, step.source))
        queue_bottom_cubes(draft, city, step)
    return True


def queue_bottom_cubes(draft: Draft, city: str, step: TurnBottom) -> None:
    state = draft.state
    if state.box.is_challenge_card(city):
        # It is only discarded, and the next card is taken in its place.
        draft.do_next(step)
        return
    own = state.box.colour_of(city)
    colour = own and (step.colour or own)
    card = Card(kind=step.kind, city=city, colour=colour, number=step.number, of=step.of)
    card, fifth = _under_the_rules(state, card, step.source), state.table.fifth
    grows = fifth and fifth.grows_on_any_card and step.cubes
    draft.do_next(Infect(card, step.cubes), *(_second_colour(state, card) if grows else ()))


@handles()
def look(draft: Draft, command: Look) -> None:
    check_range("cards", command.cards, min(draft.state.infection.size, MOST_RATE), 1)
    look_at(draft, command.cards)


def look_at(draft: Draft, cards: int) -> None:
    draft.do_next(*(Reveal(number, cards) for number in range(1, cards + 1)))


def reveal(draft: Draft, named: str | None, step: Reveal) -> None:
    deck, depth = draft.state.infection, step.number - 1
    _check_it_lies_there(draft, replace(deck, groups=deck.groups[depth:]), named, "top")
    deck = deck.seen_at(depth, named or "")
    draft.state = replace(draft.state, infection=deck)
    draft.tell(effects.Looked(named or "", step.number, step.of))


def turn_card(draft: Draft, city: str | None, end: End) -> str | None:
    """Moves the named card to the discards. None if every card has left the game."""
    if not (draft.state.infection.groups or may_run_out(draft.state)):
        draft.contradiction("deck-is-empty")
    refill_if_empty(draft)
    deck = draft.state.infection
    if not deck.groups:
        return None
    _check_it_lies_there(draft, deck, city, end)
    draft.state = replace(draft.state, infection=deck.drawn(city or "", end))
    return city


def refill_if_empty(draft: Draft) -> None:
    if not draft.state.infection.groups and refilled_deck(draft.state).groups:
        reshuffle(draft)


def reshuffle(draft: Draft, *, raise_rate: bool = False) -> None:
    state, by_the_box = draft.state, draft.state.box.reshuffle_raises_rate
    draft.tell(effects.Reshuffled(len(state.infection.discard), raise_rate or by_the_box))
    draft.state = replace(
        state,
        infection=state.infection.intensified(),
        rate_steps=state.rate_steps + (raise_rate or by_the_box),
        rate_steps_waiting=state.rate_steps_waiting + by_the_box,
    )


def _check_it_lies_there(draft: Draft, deck: InfectionDeck, city: str | None, end: End) -> None:
    if city is None:
        raise Refusal("card-needed")
    if city not in deck.at(end):
        if city not in deck.cards:
            twice = city in draft.state.infection.cards
            raise Refusal("card-named-twice" if twice else "no-such-card", city=city)
        code: RefusalCode = "not-on-top" if end == "top" else "not-at-bottom"
        where = "aside" if city in draft.state.held_cards else deck.whereabouts(city)
        draft.contradiction(code, city=city, where=where)
