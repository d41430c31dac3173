"""A new game's choices, in words."""

from companion.rules import Box, NewGame
from companion.rules.content import CHALLENGES
from companion.rules.model.box import EDITION_BOXES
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


def choices_lines(words: Words, choices: NewGame, box: Box) -> list[str]:
    """The players and the difficulty, and then every choice that is not the default."""
    say, seats = words.say, () if isinstance(choices.players, int) else choices.players
    count = words.plural("{n} player", "{n} players", choices.player_count)
    hands = {"open": say("Open hands"), "private": say("Private hands"), None: ""}
    events, deals_hands = choices.events, choices.player_deck == "dealt"
    lines = [
        join(words, (count, difficulty_name(words, box, choices.epidemics))),
        box_name(words, box) * (box.id != EDITION_BOXES[2]),
        say("With the referee") * (choices.tracking == "full"),
        say("Real infection cards") * (choices.infection_deck == "real"),
        say("Dealt epidemics") * (choices.epidemic_cards == "dealt" and not deals_hands),
        say("Dealt player cards") * deals_hands,
        hands[choices.hands],
        *(words.render(it.name) for it in chosen_expansions(choices)),
        *(words.render(CHALLENGES[it].name) for it in choices.challenges),
        "" if events is None else words.plural("{n} event", "{n} events", events),
        say("Odds: {level}", level=assistance_name(words, choices.assistance))
        * (choices.assistance != NewGame().assistance),
        join(words, (seat.name for seat in seats if seat.name)),
    ]
    return [line for line in lines if line]
