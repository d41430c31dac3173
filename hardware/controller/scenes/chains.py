"""An outbreak's screens: every cube, what else broke out, and who blocked what."""

from collections.abc import Sequence
from dataclasses import replace

from companion import text, values
from companion.narration import Beat, Scene
from companion.rules import effects
from hardware.controller.core import Context, spread_counted, spread_message
from hardware.controller.scenes import cards
from hardware.screens import CubeList, Message, Screen, fits, fits_title, title_naming, unbroken


def outbreak_screens(context: Context, scene: Scene) -> list[tuple[Screen, int]]:
    pages, words = _pages(context, scene), context.words
    redone = text.redone_text(words, scene.beats)
    if not redone or (len(pages) == 1 and fits(pages[0][0])):
        return pages
    # Said on every page, it would leave no room for the cities.
    plain = tuple(
        values.replace(it, conditions=tuple(c for c in it.conditions if c != "if-done"))
        for it in scene.beats
    )
    broken = sum(it.do == "outbreak" for it in plain)
    rest = _pages(context, values.replace(scene, beats=plain[broken:]))
    if not broken:
        return rest
    marker = text.marker_text(words, context.state, scene)
    warning = CubeList(words.say("Add the cubes that follow"), (), (redone,), banner=marker)
    return [(replace(pages[0][0], body=warning, place=()), broken), *rest]


def _pages(context: Context, scene: Scene) -> list[tuple[Screen, int]]:
    words, state = context.words, context.state
    broken = [it.city for it in scene.beats if it.do == "outbreak" and it.city]
    whole_title = _naming_all(context, broken) if broken[1:] else ""
    frame = replace(
        cards.frame(context, scene.card, scene.colour),
        kind="shown-before" if scene.seen else "chain",
        title=whole_title or _naming_first(context, scene, len(broken)),
        corner=f"{state.outbreaks}/{state.box.outbreak_limit}",
        alert=True,
    )
    spreads = scene.chains and any(it.do == "add" for it in scene.beats)
    if scene.card and scene.card.serial and spreads:
        chain = context.hint("outbreak", words.say("One was full"), words.say("Chain"))
        frame = replace(frame, hints=(context.next_hint(), chain, context.undo_hint()))
    marker = text.marker_text(words, state, scene) if not scene.seen else ""
    opening = []
    if state.is_full and scene.card and scene.card.kind == "epidemic" and broken:
        opening.append(words.say("It is an epidemic"))

    def page(beats: tuple[Beat, ...]) -> Screen:
        first = list(opening) if beats[0] is scene.beats[0] else []
        first += [cards.filling(context, it) for it in beats if it.do == "fill"]
        added = [it for it in beats if it.do == "add"]
        notes = [*cards.small_print(context, beats), *_blocks(context, beats)]
        notes += [text.beat_text(words, state, scene, it) for it in beats if it.do == "note"]
        if any(it.cubes > 1 and it.may_overflow for it in added):
            notes.append(words.say("No room? Fill it, press Outbreak"))
        notes += dict.fromkeys(
            text.when_text(words, state, it.when, it.colour or "") for it in added if it.when
        )
        others = [it.city for it in beats if it.do == "outbreak" and it.city != scene.city]
        if others and not whole_title:
            notes.append(words.say("Also broke out: {cities}", cities=_listed(context, others)))
        lead = _lead(context, scene, added)
        if not (lead or first or notes):
            notes.append(frame.title)
        banner = marker if beats[0] is scene.beats[0] else ""
        body = CubeList(lead, _entries(context, added), tuple(notes), tuple(first), banner)
        screen = replace(
            frame, body=body, place=cards.placed(scene, beats), caveats=cards.caveats(beats)
        )
        return cards.hinted(context, screen, scene)

    return spread_counted(scene.beats, page)


def counted(context: Context, scene: Scene) -> list[tuple[Screen, int]]:
    """Where only the decks are tracked, the companion does not know the city."""
    words, state = context.words, context.state
    fills = [cards.filling(context, it) for it in scene.beats if it.do == "fill"]
    told = text.scene_instruction(words, state, scene)
    lines = (*fills, *filter(None, [told.marker]), *told.steps[len(fills) :])
    if scene.seen:
        lines = (words.say("Shown before"), told.steps[-1])
    screen = Screen(
        "counted",
        Message(text=(*lines, *cards.small_print(context, scene.beats)), small=True),
        told.title,
        f"{state.outbreaks}/{state.box.outbreak_limit}",
        (context.next_hint(), context.hint("outbreak", words.say("Again")), context.undo_hint()),
        alert=True,
    )
    *earlier, last = spread_message(screen)
    return [*((it, 0) for it in earlier), (last, len(scene.beats))]


def _lead(context: Context, scene: Scene, added: Sequence[Beat]) -> str:
    say, colour = context.words.say, scene.colour or ""
    if not added:
        return say("Shown before") if scene.seen else ""
    if any(it.cubes > 1 for it in added):
        if scene.seen:
            return say("Shown before: {what}", what=context.colour(colour))
        return say("Add {colour} cubes:", colour=context.colour(colour))
    one = context.cubes(1, colour)
    if scene.seen:
        return say("Shown before: {cubes} to", cubes=one)
    return (
        say("Add {cubes} to each:", cubes=one) if added[1:] else say("Add {cubes} to:", cubes=one)
    )


def _entries(context: Context, added: Sequence[Beat]) -> tuple[str, ...]:
    alike = all(it.cubes == 1 for it in added)
    return tuple(context.city(it.city or "") + ("" if alike else f" +{it.cubes}") for it in added)


def _blocks(context: Context, beats: Sequence[Beat]) -> list[str]:
    words, notes = context.words, []
    blocked = [it.about for it in beats if isinstance(it.about, effects.Blocked)]
    for seat in dict.fromkeys(it.seat for it in blocked):
        role = text.role_name(words, context.state.players[seat].role or "")
        spared = _listed(context, [it.city for it in blocked if it.seat == seat])
        notes.append(words.say("{role} blocks {cities}", role=role, cities=spared))
    return notes


def _naming_first(context: Context, scene: Scene, count: int) -> str:
    words, state, name = context.words, context.state, context.city(scene.city or "")

    def phrase(city: str) -> str:
        if count <= 1:
            return words.say("Outbreak: {city}", city=city)
        return words.plural("{n} outbreak: {city}", "{n} outbreaks: {city}", count, city=city)

    # The marker's line has the number too, so a long name comes first.
    numbered = words.say("Outbreak {number}: {city}", number=state.outbreaks, city=name)
    is_latest = count <= 1 and text.marker_text(words, state, scene)
    return numbered if is_latest and fits_title(numbered) else title_naming(name, phrase)


def _naming_all(context: Context, broken: Sequence[str]) -> str:
    """A title with every outbreak, if they fit: that can save a screen."""
    cities, count = text.join(context.words, map(context.city, broken)), len(broken)
    title = context.words.plural("Outbreak: {cities}", "Outbreaks: {cities}", count, cities=cities)
    return title if broken and fits_title(title) else ""


def _listed(context: Context, cities: Sequence[str | None]) -> str:
    return text.join(context.words, (unbroken(context.city(city or "")) for city in cities))
