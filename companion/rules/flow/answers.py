"""What the players say of the card in play: their answers, and outbreaks not asked about."""

from companion.rules import effects
from companion.rules.commands import Answer, CountOutbreak, Outbreak
from companion.rules.flow import cubes, infection
from companion.rules.flow.draft import Draft, handles
from companion.rules.model.box import CITY_LIMIT
from companion.rules.model.card import Question, Reply
from companion.rules.model.checks import check_city, check_colour, check_range
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import for_colour
from companion.values import replace


@handles()
def answer(draft: Draft, command: Answer) -> None:
    card = draft.state.card
    if card is None or card.resolved:
        raise Refusal("no-question")
    draft.card = replace(draft.card, place=(), reply=None)
    if card.questions:
        _answer_outbreak(draft, card.questions[0], command)
    else:
        _answer_supply(draft, command)


def declare(draft: Draft, command: Outbreak) -> None:
    """The players saw an outbreak where the companion expected none."""
    state, card = draft.state, draft.state.card
    if not state.tracks_cubes:
        count_outbreak(draft, command.colour or (card.colour if card else None))
        return
    if card is None or card.kind == "setup" or card.colour is None:
        raise Refusal("no-card-shown")
    city = command.city or card.city
    check_city(state.box, city)
    if state.cures[card.colour] == "eradicated":
        raise Refusal("already-eradicated", colour=card.colour)
    if city in card.outbreaks:
        raise Refusal("already-broke-out", city=city)
    reopen_step(draft)
    question = Question(city, epidemic=card.kind == "epidemic" and city == card.city)
    draft.card = replace(draft.card, place=(), reply=Reply(question, True), resolved=False)
    infection.break_out(draft, question)


def reopen_step(draft: Draft) -> None:
    """Takes the turn back, if the step's last card had passed it on."""
    state = draft.state
    if state.phase == "turn" and state.card and state.card.kind == "infect":
        draft.state = replace(
            draft.state, phase="infect", active=(state.active - 1) % len(state.players)
        )


def _answer_outbreak(draft: Draft, question: Question, command: Answer) -> None:
    offered = question.offered
    if command.cubes is not None:
        check_range("cubes", command.cubes, CITY_LIMIT)
        if command.yes and command.cubes + offered <= CITY_LIMIT:
            raise Refusal("answer-contradicts-count", city=question.city, cubes=command.cubes)
    draft.card = replace(
        draft.card, questions=draft.card.questions[1:], reply=Reply(question, command.yes)
    )
    state, colour = draft.state, draft.colour
    if command.yes:
        cubes.spend(draft, colour, CITY_LIMIT - command.cubes if command.cubes else offered - 1)
        infection.break_out(draft, question)
        return
    found = state.count(question.city, colour) if command.cubes is None else command.cubes
    if command.cubes is not None:
        question = infection.decided(question, found)
        offered = question.offered
    # A no with no room for the cubes means a shield, and the companion cannot know what they did.
    known = (
        command.cubes is not None
        and found + offered <= CITY_LIMIT
        and not cubes.caveats(state, colour)
    )
    cubes.set_count(draft, question.city, colour, min(found + offered, CITY_LIMIT), confirmed=known)
    cubes.spend(draft, colour, question.most)
    draft.tell(
        effects.NoOutbreak(question.city, colour, question.epidemic, question.cubes, question.when)
    )


def _answer_supply(draft: Draft, command: Answer) -> None:
    colour = draft.colour
    if command.yes:
        draft.end("cubes", draft.card.city)
        return
    left = command.cubes or 0
    check_range("cubes", left, draft.state.box.cubes[colour])
    cubes.count_supply(draft, colour, left)
    draft.tell(effects.SupplyHeld(colour))


@handles("decks")
def count_cardless(draft: Draft, command: CountOutbreak) -> None:
    check_colour(draft.state.box, command.colour)
    if not any(it.has_spaces for it in draft.state.table.challenge_defs):
        raise Refusal("not-tracked")
    count_outbreak(draft, command.colour, cardless=True)


def count_outbreak(draft: Draft, colour: str | None, *, cardless: bool = False) -> None:
    """Where only the decks are tracked, the city is not known."""
    card = None if cardless else draft.state.card
    rules = card if card and card.colour == colour else for_colour(draft.state, colour)
    steps, spill = infection.move_marker(draft, rules.outbreak_weight, rules.spill)
    draft.tell(effects.OutbreakCounted(draft.state.outbreaks, steps, spill, rules.chains))
    if draft.state.outbreaks >= draft.state.box.outbreak_limit:
        draft.end("outbreaks", card.city if card else None)
