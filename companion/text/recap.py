"""A game's recap, and the cards that were still to come, in words."""

from fractions import Fraction
from itertools import groupby
from operator import itemgetter

from msgspec import Struct

from companion.boxes.included import included_ids
from companion.live.recap import Recap, ToCome
from companion.odds.spacing import Spacing
from companion.rules import State
from companion.rules.content import EXPANSIONS
from companion.rules.effects import BrokeOut
from companion.rules.flow.hands import events_in_game
from companion.text.names import box_name, city_list, city_name, join, percent, saying
from companion.text.story import effect_text
from companion.text.words import Words

MOST_NAMED = 3
# The percentiles between which a spacing is ordinary.
KIND, CRUEL = Fraction(100, 3), Fraction(200, 3)


class Topic(Struct, frozen=True):
    title: str
    headline: str
    lines: tuple[str, ...] = ()


def recap_topics(words: Words, state: State, recap: Recap) -> list[Topic]:
    topics = []
    if recap.most_drawn:
        named, others = recap.most_drawn[:MOST_NAMED], len(recap.most_drawn[MOST_NAMED:])
        lines = [words.plural("Drawn {n} time", "Drawn {n} times", recap.times)]
        lines += [words.plural("So was {n} other", "So were {n} others", others)] * bool(others)
        cities = city_list(words, state.box, named)
        topics.append(Topic(words.say("Drawn most"), cities, tuple(lines)))
    if (count := len(recap.chain)) > 1:
        size = words.plural("{n} outbreak", "{n} outbreaks", count)
        cities = city_list(words, state.box, recap.chain)
        topics.append(Topic(words.say("Longest chain"), size, (cities,)))
    return [*topics, *([_spacing(words, recap.spacing)] if recap.spacing else [])]


class Chapter(Struct, frozen=True):
    turn: int
    lines: tuple[str, ...]


def story(words: Words, state: State, recap: Recap) -> list[Chapter]:
    """The turns in which something happened. A turn's outbreaks share one line."""
    say, chapters = saying(words, state), []
    for turn, told in groupby(recap.story, itemgetter(0)):
        happened = [effect for _, effect in told]
        broken = [it.city for it in happened if isinstance(it, BrokeOut)]
        lines = [effect_text(words, state, it) for it in happened if not isinstance(it, BrokeOut)]
        if broken[1:]:
            lines.append(say("Outbreaks in {cities}", cities=broken))
        elif broken:
            lines.append(say("Outbreak in {city}", city=broken[0]))
        chapters.append(Chapter(turn, tuple(lines)))
    return chapters


def to_come_topics(words: Words, state: State, coming: ToCome) -> list[Topic]:
    topics = []
    if coming.infections:
        first, *rest = coming.infections
        then = words.say("Then {cities}", cities=city_list(words, state.box, rest))
        title = words.say("Top of the deck")
        topics.append(Topic(title, city_name(words, state.box, first), (then,) * bool(rest)))
    said = [city_name(words, state.box, coming.bottom)] if coming.bottom else []
    if coming.epidemic_turn:
        said.append(words.say("Turn {turn}", turn=coming.epidemic_turn))
    if said:
        title = (
            words.say("Bottom of the deck")
            if said[1:] == [] and coming.bottom
            else words.say("Next epidemic")
        )
        topics.append(Topic(title, said[0], tuple(said[1:])))
    return topics


def set_up_to_share(words: Words, first: State) -> str:
    """What another table must choose alike, for a deal to be the same."""
    dealt = first.table.infection_deck == "dealt"
    deck = words.say("dealt infection cards") if dealt else words.say("real infection cards")
    box = (
        None
        if first.box.id in included_ids()
        else words.say("this game's box (a phone has its file)")
    )
    return join(words, (set_up_text(words, first, box), deck))


def set_up_text(words: Words, state: State, box: str | None = None) -> str:
    table = state.table
    parts = [
        box or box_name(words, state.box),
        words.plural("{n} player", "{n} players", len(state.players)),
        words.plural("{n} epidemic", "{n} epidemics", table.epidemics),
    ]
    if state.box.added:
        parts.append(words.plural("{n} event", "{n} events", events_in_game(state)))
    parts += [words.render(EXPANSIONS[it].name) for it in table.expansions]
    parts += [words.render(it.name) for it in table.challenge_defs]
    if table.player_deck == "dealt":
        parts.append(words.say("dealt player cards"))
    elif table.announces_draws:
        parts.append(words.say("dealt epidemics"))
    return join(words, parts)


def _spacing(words: Words, it: Spacing) -> Topic:
    say = words.say
    closest = say("Two came in one turn")
    if it.closest:
        closest = words.plural("Closest: {n} turn apart", "Closest: {n} turns apart", it.closest)
    crueller = say("Crueller than {share} of shuffles", share=percent(it.crueller_than))
    kinder = say("Kinder than {share} of shuffles", share=percent(it.kinder_than))
    if it.percentile > CRUEL:
        return Topic(say("The epidemics' spacing"), say("Cruel"), (crueller, closest))
    if it.percentile < KIND:
        return Topic(say("The epidemics' spacing"), say("Kind"), (kinder, closest))
    return Topic(say("The epidemics' spacing"), say("Ordinary"), (crueller, kinder, closest))
