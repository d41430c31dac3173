"""The keys' labels, and the screens' own questions, in words."""

from functools import partial
from typing import NamedTuple

from companion import rules
from companion.errors import Phrase
from companion.narration import Ask, Key, Option, Suspect
from companion.rules import State
from companion.rules.commands import Draw, Epidemic, Outbreak
from companion.rules.flow.next_card import out_of_player_cards
from companion.rules.flow.player_cards import to_come
from companion.text import refusal_sentences
from companion.text.names import city_name, colour_name, join, seat_name, source_name, worded
from companion.text.own_words import own_words
from companion.text.prompts import choice_text
from companion.text.words import Words

NO_CITY = Phrase("No city can break out now.")


class Label(NamedTuple):
    text: str
    detail: str = ""


def draw_label(words: Words, state: State, key: Key, *, ends_step: bool) -> Label:
    say, waiting = words.say, rules.prompt(state)
    if key.does == "go-on":
        return Label(say("Next"), say("On to the next turn") if ends_step else "")
    if waiting.type == "choice":
        return Label(say("Choose"), choice_text(words, state)[0])
    if waiting.type == "look":
        return Label(
            say("Name it"), say("Card {number} of {of}", number=waiting.number, of=waiting.of)
        )
    if isinstance(key.command, Epidemic) or waiting.type == "bottom":
        return Label(say("Draw"), say("The bottom card"))
    if waiting.type == "drawn":
        return Label(say("Draw"), source_name(words, waiting.about or ""))
    if waiting.type == "turn" and out_of_player_cards(state):
        return Label(say("Draw"), say("Too few cards: this loses"))
    if waiting.type == "turn" and state.table.announces_draws and not state.is_full:
        return Label(say("Draw"), say("Player cards"))
    if waiting.type == "turn" and not state.is_full:
        return Label(
            say("Draw"), say("No special card") if to_come(state) else say("We took no epidemic")
        )
    if waiting.type == "turn" and (unused := state.actions_left):
        return Label(say("Draw"), words.plural("{n} action unused", "{n} actions unused", unused))
    if waiting.type == "turn":
        announces = state.table.announces_draws
        return Label(say("Draw"), say("Player cards") if announces else say("Two player cards"))
    if waiting.number and key.whole_step:
        together = say("Three cards") if waiting.type == "setup" else say("Go on to infect")
        return Label(say("Draw"), together)
    if waiting.number and rules.card_wanted(state, Draw()):
        return Label(
            say("Draw"), say("Card {number} of {of}", number=waiting.number, of=waiting.of)
        )
    if state.is_full and waiting.type == "intensify":
        return Label(say("Next"))
    return Label(say("Draw"), say("Go on to infect"))


def drawing_question(words: Words, state: State) -> tuple[str, str] | None:
    """What to ask before player cards are drawn with actions left: a title and a line."""
    if not (state.is_full and rules.prompt(state).type == "turn" and (left := state.actions_left)):
        return None
    if out_of_player_cards(state):
        return words.say("Lose the game?"), words.plural(
            "Too few cards to draw. {n} action is left to win.",
            "Too few cards to draw. {n} actions are left to win.",
            left,
        )
    return words.say("End actions?"), words.plural("{n} action left", "{n} actions left", left)


def epidemic_label(words: Words, state: State, key: Key) -> Label:
    if key.does == "nothing":
        return Label(words.say("Epidemic"), words.say("There is more to read first. Press Draw."))
    if state.table.announces_draws:
        return Label(words.say("Epidemic"))
    if key.ask and state.phase == "intensify":
        return Label(words.say("Epidemic"), words.say("Whose?"))
    second = key.ask is None and state.phase != "turn" and state.epidemics_this_turn == 1
    if to_come(state) and not (second or state.is_full):
        return Label(words.say("Epidemic"), words.say("Or a special card"))
    return Label(words.say("Epidemic"), words.say("A second one") if second else "")


def outbreak_label(words: Words, state: State, key: Key) -> Label:
    if key.does == "nothing":
        # Said when the key is pressed.
        why = refusal_sentences.SENTENCES["box-sees-that"] if state.is_full else NO_CITY
        return Label(words.say("Outbreak"), words.render(why))
    city = key.command.city if isinstance(key.command, Outbreak) else None
    detail = city_name(words, state.box, city) if city else own_words(words, state.box, "outbreak")
    return Label(words.say("Outbreak"), detail)


def suspect_label(words: Words, state: State, suspect: Suspect) -> Label:
    """A row of the Outbreak list: the city, and which cube it had no room for."""
    say, name = words.say, partial(city_name, words, state.box)
    if suspect.city != suspect.card:
        cause = say("from the {city} card", city=name(suspect.card))
    elif suspect.place.kind == "epidemic":
        cause = say("its epidemic")
    else:
        cause = say("its own card")
    if suspect.names_colour:
        cause = join(words, (colour_name(words, suspect.colour), cause))
    detail = say("last turn, {cause}", cause=cause) if suspect.is_old else cause
    return Label(name(suspect.city), detail)


def ask_title(words: Words, state: State, ask: Ask) -> str:
    if ask.about == "choice":
        return choice_text(words, state)[1]
    if ask.about == "overdue":
        return words.say("Epidemic {number} is overdue", number=state.epidemics + 1)
    return words.say("Whose epidemic?")


def option_label(words: Words, state: State, option: Option) -> Label:
    say = words.say
    if option.label:
        return Label(worded(words, state, option.label))
    name = seat_name(words, state, option.seat or 0)
    late = say("It was this turn's") if state.step_has_begun else say("It was the last player's")
    return {
        "this-turn": Label(late, say("{name} then infects again", name=name)),
        "next-turn": Label(say("{name} drew it", name=name), say("That turn's actions are done")),
        "second": Label(say("A second one"), say("{name} drew it", name=name)),
        "drawn-now": Label(say("We just drew it"), say("It is played now")),
        "drawn-earlier": Label(say("We drew it earlier"), say("Missed, so played now")),
        "played-by-hand": Label(say("We played it by hand"), say("It is only counted")),
        "not-come": Label(say("It has not come"), say("Infect, and expect it later")),
    }[option.id]
