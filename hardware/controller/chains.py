"""A chain that the box resolved by itself: every cube, then what broke out and who blocked what."""

from dataclasses import replace

from companion import text
from companion.rules import Card, Placement, State
from hardware.controller.mode import Context
from hardware.controller.widgets import spread
from hardware.screens import CubeList, Cubes, Screen, fits_title, lines_of, title_naming, unbroken


def is_whole(state: State, card: Card) -> bool:
    """Such a card may still be on show after the game has dropped to tracking cubes."""
    unasked = card.reply is None and bool(card.outbreaks)
    return unasked and bool(state.is_full or card.place or card.blocked)


def whole_chain(context: Context, card: Card, frame: Screen, *, titled: bool) -> list[Screen]:
    """`titled` means that the first screen's title will give way to an echo."""
    words, frame = context.words, _framed(context, card, frame)
    opening = [frame.title] if titled else []
    if card.kind == "epidemic":
        opening.append(words.say("It is an epidemic"))
    items: list[Placement | str] = [*card.place, *_notes(context, card)]

    def page(some: tuple[Placement | str, ...]) -> Screen:
        cubes = [it for it in some if isinstance(it, Placement)]
        notes = tuple(it for it in some if isinstance(it, str))
        lead = ""
        if cubes and all(it.cubes == 1 for it in cubes):
            added = context.cubes(1, cubes[0].colour)
            lead = words.say("Add {cubes} to:", cubes=added)
        elif cubes:
            lead = words.say("Add {colour} cubes:", colour=context.colour(cubes[0].colour))
        first = tuple(opening) if some[0] is items[0] else ()
        body = CubeList(lead, _entries(context, cubes), notes, first)
        place = tuple(Cubes(it.city, it.colour, it.cubes) for it in cubes)
        return replace(frame, body=body, place=place)

    *earlier, last = spread(items, page)
    more = (context.hint("draw", words.say("More")), *frame.hints[1:])
    return [*(replace(screen, hints=more) for screen in earlier), last]


def chain_reminder(context: Context, card: Card, frame: Screen) -> list[Screen]:
    frame = replace(_framed(context, card, frame), kind="shown-before", place=())
    say = context.words.say
    what = context.colour(card.colour or "") if card.place else say("Outbreak")
    lead = say("Shown before: {what}", what=what)
    return spread(card.place, lambda it: replace(frame, body=CubeList(lead, _counted(context, it))))


def _framed(context: Context, card: Card, frame: Screen) -> Screen:
    state, count = context.state, len(card.outbreaks)

    def phrase(city: str) -> str:
        if count == 1:
            return context.words.say("Outbreak: {city}", city=city)
        return context.words.count(
            "{n} outbreak: {city}", "{n} outbreaks: {city}", count, city=city
        )

    corner = f"{state.outbreaks}/{state.box.outbreak_limit}"
    title = _naming_all(context, card) or title_naming(context.city(card.city), phrase)
    return replace(frame, kind="chain", title=title, corner=corner, alert=True)


def _naming_all(context: Context, card: Card) -> str:
    """A title with every outbreak, if they fit: that can save a screen."""
    cities, count = text.join(context.words, map(context.city, card.outbreaks)), len(card.outbreaks)
    title = context.words.count("Outbreak: {cities}", "Outbreaks: {cities}", count, cities=cities)
    return title if fits_title(title) else ""


def _entries(context: Context, cubes: list[Placement]) -> tuple[str, ...]:
    if all(it.cubes == 1 for it in cubes):
        return tuple(context.city(it.city) for it in cubes)
    return _counted(context, tuple(cubes))


def _counted(context: Context, cubes: tuple[Placement, ...]) -> tuple[str, ...]:
    return tuple(f"{context.city(it.city)} +{it.cubes}" for it in cubes)


def _notes(context: Context, card: Card) -> list[str]:
    words, notes = context.words, []
    if not card.place:
        notes.append(words.say("No cubes spread from it"))
    for seat in dict.fromkeys(seat for _, seat in card.blocked):
        role = text.role_name(words, context.state.players[seat].role or "")
        spared = _listed(context, [city for city, guard in card.blocked if guard == seat])
        notes.append(words.say("{role} blocks {cities}", role=role, cities=spared))
    if len(card.outbreaks) > 1 and not _naming_all(context, card):
        others = _listed(context, list(card.outbreaks[1:]))
        notes.append(words.say("Also broke out: {cities}", cities=others))
    # Only a note that no screen could hold is split.
    return [part for it in notes for part in ([it] if len(lines_of(it)) <= 3 else lines_of(it))]


def _listed(context: Context, cities: list[str]) -> str:
    return text.join(context.words, (unbroken(context.city(city)) for city in cities))
