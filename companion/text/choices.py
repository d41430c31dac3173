"""A new game's choices, in words."""

from companion.rules import Box, NewGame
from companion.rules.content import CHALLENGES
from companion.rules.model.box import EDITION_BOXES
from companion.rules.setup.calendar import PRACTICE
from companion.rules.setup.expansions import chosen_expansions
from companion.text.names import assistance_name, box_name, join
from companion.text.words import Words


def difficulty_name(words: Words, box: Box, epidemics: int) -> str:
    """The name for so many epidemics, such as "Heroic". A campaign gets only the number."""
    names = {
        4: words.say("Introductory"),
        5: words.say("Standard"),
        6: words.say("Heroic"),
        7: words.say("Legendary"),
    }
    count = words.plural("{n} epidemic", "{n} epidemics", epidemics)
    return count if box.campaign else names.get(epidemics, count)


def date_name(words: Words, month: int, attempt: int | None) -> str:
    say = words.say
    months = (
        say("January"), say("February"), say("March"), say("April"), say("May"), say("June"),
        say("July"), say("August"), say("September"), say("October"), say("November"),
        say("December"),
    )  # fmt: skip
    if month == PRACTICE:
        return say("Practice game")
    if attempt == 2:
        return say("{month}, second try", month=months[month - 1])
    return say("{month}, first try", month=months[month - 1])


def choices_lines(words: Words, choices: NewGame, box: Box) -> list[str]:
    """A campaign's date, the players, the difficulty, and every choice that is not the default."""
    say, seats = words.say, () if isinstance(choices.players, int) else choices.players
    count = words.plural("{n} player", "{n} players", choices.player_count)
    hands = {"open": say("Open hands"), "private": say("Private hands"), None: ""}
    month, deals_hands = choices.month, choices.player_deck == "dealt"
    date = "" if month is None else date_name(words, month, choices.attempt)
    funds = choices.events
    events = "" if funds is None else words.plural("{n} event", "{n} events", funds)
    lines = [
        date and join(words, filter(None, (date, events))),
        join(words, (count, difficulty_name(words, box, choices.epidemics))),
        box_name(words, box) * (box.id != EDITION_BOXES[2]),
        say("With the referee") * (choices.tracking == "full"),
        say("Real infection cards") * (choices.infection_deck == "real"),
        say("Dealt epidemics") * (choices.epidemic_cards == "dealt" and not deals_hands),
        say("Dealt player cards") * deals_hands,
        hands[choices.hands],
        *(words.render(it.name) for it in chosen_expansions(choices)),
        *(words.render(CHALLENGES[it].name) for it in choices.challenges),
        "" if date else events,
        say("Odds: {level}", level=assistance_name(words, choices.assistance))
        * (choices.assistance != NewGame().assistance),
        join(words, (seat.name for seat in seats if seat.name)),
    ]
    return [line for line in lines if line]
