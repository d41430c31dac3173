"""The screens of one infection card: its cubes, its chain of outbreaks and its questions."""

from dataclasses import replace

from msgspec import structs

from companion import rules, text
from companion.rules import CITY_LIMIT, Card, Prompt
from hardware.controller import chains, decks
from hardware.controller.mode import Context
from hardware.controller.widgets import spread
from hardware.screens import (
    CubeList,
    Cubes,
    Message,
    Question,
    Screen,
    Spotlight,
    fits,
    title_naming,
    unbroken,
)

# The first cards say how to reach the menu while Outbreak has a city to act on.
TURNS_TO_LEARN = 3


def card_screens(context: Context, card: Card, *, titled: bool) -> list[Screen]:
    """What to place, then the open question if there is one; on one screen where both fit.

    `titled` keeps room for a title on every screen.
    """
    if card.colour is None:
        return [_city(context, card)]
    if chains.is_whole(context.state, card):
        return chains.whole_chain(context, card, _frame(context, card), titled=titled)
    waiting = rules.prompt(context.state)
    broke_out = card.reply is not None and card.reply.yes
    if not waiting.is_question:
        return _chain(context, card) if broke_out else [_city(context, card)]
    question = _question(context, card, waiting)
    if not card.place and not _needs_filling(card):
        if broke_out:
            question = replace(question, title=_outbreak_title(context, card), corner="")
        return [question]
    first = _chain(context, card) if broke_out else [_city(context, card)]
    together = _together(context, card, first[0], question)
    if len(first) == 1 and fits(together) and (together.title or not titled):
        return [together]
    onward = (context.next_hint(), context.undo_hint())
    return [*(replace(screen, hints=onward) for screen in first), question]


def shown_before(context: Context, card: Card, unseen: frozenset[str]) -> list[Screen]:
    """Where the game stands, worded so that nobody places the same cubes twice.

    The cubes for `unseen` cities were on a screen not yet reached, and are still to be placed.
    """
    waiting = rules.prompt(context.state)
    seen = structs.replace(card, place=tuple(it for it in card.place if it.city not in unseen))
    owed = structs.replace(card, place=tuple(it for it in card.place if it.city in unseen))
    if chains.is_whole(context.state, card):
        frame = _frame(context, card)
        still_owed = chains.whole_chain(context, owed, frame, titled=False) if owed.place else []
        return chains.chain_reminder(context, seen, frame) + still_owed
    screens = _reminders(context, seen) if seen.place or not waiting.is_question else []
    if waiting.is_question:
        onward = (context.next_hint(), context.undo_hint())
        screens = [replace(screen, hints=onward) for screen in screens]
    if owed.place:
        screens += _chain(context, owed)
    return [*screens, _question(context, card, waiting)] if waiting.is_question else screens


def _reminders(context: Context, card: Card) -> list[Screen]:
    words = context.words
    # A chain's several placements are no part of its city's own screen.
    own = structs.replace(card, place=()) if card.reply else card
    screen = replace(_city(context, own), kind="shown-before", place=())
    broke_out = card.reply is not None and card.reply.yes
    if broke_out and card.place:
        added = context.cubes(1, _colour(card))
        lead = words.say("Shown before: {cubes} to", cubes=added)
        frame = replace(screen, title=_outbreak_title(context, card), corner="", city=None)
        frame = replace(frame, hints=_frame(context, card).hints)
        names = [context.city(it.city) for it in card.place]
        return spread(names, lambda some: replace(frame, body=CubeList(lead, some)))
    assert isinstance(screen.body, Spotlight)
    was = words.say("Outbreak") if broke_out else screen.body.lead
    body = replace(
        screen.body, lead="", cubes=0, text=(words.say("Shown before: {what}", what=was),)
    )
    return [replace(screen, body=body)]


def _question(context: Context, card: Card, waiting: Prompt) -> Screen:
    words, colour = context.words, _colour(card)
    count = context.stick_hint(words.say("Count"))
    frame = replace(_frame(context, card), alert=True, place=())
    if waiting.city is None:
        return replace(
            frame,
            kind="supply",
            body=Message(
                text=(
                    words.say(
                        "Did you need more {colour} cubes than were left?",
                        colour=context.colour(colour),
                    ),
                )
            ),
            hints=(*context.answer_hints(words.say("Yes, lost")), *count, context.undo_hint()),
            question=Question("supply", colour),
            caveats=(),
        )
    if waiting.epidemic:
        ask = words.say("Any {colour}? Outbreak.", colour=context.colour(colour))
        otherwise = words.say("Either way, fill to {count}", count=CITY_LIMIT)
    else:
        ask = words.say("Already {cubes}? Outbreak.", cubes=context.cubes(CITY_LIMIT, colour))
        otherwise = words.say("Else add 1") if frame.caveats else words.say("Otherwise add 1")
    # A shielded city neither breaks out nor gains a cube, so the answer is no.
    no = words.say("No, or shielded") if "shielded" in frame.caveats else ""
    return replace(
        frame,
        kind="question",
        body=Spotlight(
            context.whole_name(waiting.city),
            text=(ask, _unless(context, otherwise, colour)),
            brief=context.city(waiting.city),
        ),
        hints=(*context.answer_hints(no=no), *count, context.undo_hint()),
        city=waiting.city,
        question=Question("outbreak", colour, waiting.city, bool(waiting.epidemic)),
    )


def _frame(context: Context, card: Card) -> Screen:
    """What all of a card's screens share."""
    words, state = context.words, context.state
    blockable = card.colour is not None and card.kind != "setup"
    epidemic = card.kind == "epidemic"
    return Screen(
        kind=card.kind if card.kind == "setup" or card.kind == "epidemic" else "card",
        body=Message(),
        title=text.card_heading(words, card),
        corner=words.say("Rate {rate}", rate=state.rate) if epidemic else _cure_mark(context, card),
        alert=epidemic,
        hints=(context.next_hint(), context.menu_hint(), context.undo_hint()),
        place=tuple(Cubes(it.city, it.colour, it.cubes) for it in card.place),
        caveats=rules.caveats(state, _colour(card)) if blockable else (),
    )


def _cure_mark(context: Context, card: Card) -> str:
    if card.colour is None or context.state.cures[card.colour] != "cured":
        return ""
    return f"✓ {text.cure_status(context.words, 'cured')}"


def _city(context: Context, card: Card) -> Screen:
    words, frame = context.words, _frame(context, card)
    city = card.reply.question.city if card.reply else card.city
    name = context.whole_name(city)
    if card.colour is None:
        body = Spotlight(name, words.say("Do what it says"))
    elif card.eradicated:
        why = words.say("{colour} is eradicated", colour=context.colour(_colour(card)))
        body = Spotlight(name, words.say("No cube"), text=(why,))
    elif card.blocked and not card.outbreaks:
        role = text.role_name(words, context.state.players[card.blocked[0][1]].role or "")
        body = Spotlight(name, words.say("No cube: blocked"), text=(role,))
    elif card.reply:
        added = context.cubes(1, _colour(card))
        reminder = _unless(context, words.say("Just the {cubes}", cubes=added), _colour(card))
        body = Spotlight(name, words.say("No outbreak"), text=(reminder,))
        frame = replace(frame, kind="no-outbreak")
    elif card.place:
        (placement,) = card.place
        added = context.cubes(placement.cubes, placement.colour)
        caveat = (
            (text.caveat_text(words, context.state, placement.colour),) if frame.caveats else ()
        )
        body = Spotlight(name, words.say("Add {cubes}", cubes=added), placement.cubes, caveat)
    elif card.kind == "bottom":
        body = Spotlight(
            name, words.say("No cube"), text=(words.say("Bottom card, to the discards"),)
        )
    else:
        body = Spotlight(name, words.say("Nothing more to add"))
    if decks.may_break_out(context, card, city):
        outbreak = context.hint("outbreak", words.say("Outbreak"))
        count = context.stick_hint(words.say("Count")) if context.state.tracks_cubes else ()
        if not frame.corner and context.state.turn <= TURNS_TO_LEARN:
            label = context.board.labels["menu"]
            frame = replace(frame, corner=words.say("Menu: hold {key}", key=label))
        frame = replace(frame, hints=(context.next_hint(), outbreak, context.undo_hint(), *count))
    body = replace(body, brief=context.city(city))
    screen = replace(frame, body=body, city=city)
    unchecked = not context.state.tracks_cubes and card.kind != "setup" and not card.reply
    return (
        decks.warned(context, screen, body, card.place[0]) if unchecked and card.place else screen
    )


def _chain(context: Context, card: Card) -> list[Screen]:
    words, state, colour = context.words, context.state, _colour(card)
    frame = replace(
        _frame(context, card),
        kind="chain",
        title=_outbreak_title(context, card),
        corner=f"{state.outbreaks}/{state.box.outbreak_limit}",
        alert=True,
    )
    fill = _filling(context, card)
    if not card.place:
        nothing = words.say("No cubes spread from it")
        return [replace(frame, body=Message(text=(*fill, nothing)))]
    caveat = (text.caveat_text(words, state, colour),) if frame.caveats else ()
    lead = words.say("Add {cubes} to each:", cubes=context.cubes(1, colour))
    if len(card.place) == 1:
        lead = words.say("Add {cubes} to:", cubes=context.cubes(1, colour))

    def listing(cities: tuple[str, ...]) -> Screen:
        before = fill if cities[0] == card.place[0].city else ()
        body = CubeList(lead, tuple(map(context.city, cities)), caveat, before)
        return replace(frame, body=body, place=tuple(it for it in frame.place if it.city in cities))

    return spread([placement.city for placement in card.place], listing)


def _together(context: Context, card: Card, first: Screen, question: Screen) -> Screen:
    words, colour = context.words, _colour(card)
    both = replace(question, place=first.place, caveats=first.caveats)
    if isinstance(question.body, Spotlight):
        cities = text.join(words, (unbroken(context.city(it.city)) for it in first.place))
        added = context.cubes(1, colour)
        spreads = words.say("Outbreak! Add {cubes}: {cities}", cubes=added, cities=cities)
        before = (
            *_filling(context, card),
            *([_unless(context, spreads, colour)] if cities else []),
        )
        ask = words.say("Has {count}? Outbreak. Else add 1", count=CITY_LIMIT)
        if not cities:
            return replace(both, title="", body=replace(question.body, first=before))
        body = replace(question.body, text=(_unless(context, ask, colour),), first=before)
        return replace(both, title="", body=body)
    assert isinstance(first.body, Spotlight | CubeList | Message)
    corner = question.corner if first.city else first.corner
    asked = replace(first.body, text=(*first.body.text, _supply_question(context, colour)))
    return replace(both, title=first.title, corner=corner, city=first.city, body=asked)


def _supply_question(context: Context, colour: str) -> str:
    return context.words.say("Too few {colour} to do that?", colour=context.colour(colour))


def _outbreak_title(context: Context, card: Card) -> str:
    say = context.words.say
    return title_naming(
        context.city(card.outbreaks[-1]), lambda it: say("Outbreak: {city}", city=it)
    )


def _needs_filling(card: Card) -> bool:
    return card.reply is not None and card.reply.yes and card.reply.question.epidemic


def _filling(context: Context, card: Card) -> tuple[str, ...]:
    """The epidemic's question said so too, but a yes is easily given before reading on."""
    if not _needs_filling(card):
        return ()
    city = context.city(card.city)
    return (context.words.say("Fill {city} to {count}", city=city, count=CITY_LIMIT),)


def _unless(context: Context, instruction: str, colour: str) -> str:
    caveat = text.caveat_text(context.words, context.state, colour)
    if not caveat:
        return instruction
    return context.words.say("{instruction}, {caveat}", instruction=instruction, caveat=caveat)


def _colour(card: Card) -> str:
    assert card.colour is not None, "only a city's card places cubes"
    return card.colour
