"""The new-game form's rows for expansions, challenges and the number of events."""

from collections.abc import Callable
from functools import partial

from companion.errors import Phrase
from companion.rules import Box, NewGame
from companion.rules.content import EXPANSIONS
from companion.rules.model.new_game import Seat
from companion.rules.setup import expansions
from companion.values import replace
from hardware.controller.core import Context, Go, ListMode, Mode, Option, Response

Change = Callable[[NewGame], None]


def expansion_rows(context: Context, choices: NewGame, change: Change) -> list[Option]:
    """A row for each expansion, and for each challenge of those that are chosen."""
    words, rows = context.words, []

    def row(id_: str, name: Phrase, is_on: bool, following: NewGame, indent: str = "") -> Option:
        shown = words.say("yes") if is_on else words.say("no")
        return Option(id_, indent + words.render(name), partial(change, following), shown, True)

    for it in EXPANSIONS.values():
        is_on = it in expansions.chosen_expansions(choices)
        rows.append(
            row(it.id, it.name, is_on, expansions.with_expansion(choices, it, on=not is_on))
        )
        for challenge in it.challenges if is_on else ():
            is_played = challenge.id in choices.challenges
            following = expansions.with_challenge(choices, challenge, on=not is_played)
            rows.append(row(challenge.id, challenge.name, is_played, following, "· "))
    return rows


def events_row(context: Context, box: Box, choices: NewGame, change: Change) -> Option:
    words, name = context.words, context.words.say("Events")
    usual = expansions.usual_events(box, choices, choices.player_count)
    has_expansions = bool(expansions.chosen_expansions(choices))
    by_rules = words.say("2 a player") if has_expansions else str(usual)

    def choose(count: int | None) -> Response:
        change(replace(choices, events=count))
        return Go.BACK

    def listed() -> Mode:
        counts = range(expansions.most_events(box, choices) + 1)
        options = [Option(str(it), str(it), partial(choose, it)) for it in counts]
        ruled = Option("usual", words.say("By the rules"), partial(choose, None), by_rules)
        return ListMode(context, name, options if box.is_legacy else [ruled, *options])

    unsaid = "?" if box.is_legacy else by_rules
    shown = unsaid if choices.events is None else str(choices.events)
    return Option("events", name, listed, shown, is_value=True)


def role_rows(context: Context, choices: NewGame, change: Change) -> list[Option]:
    """A row for each role whose own play the companion makes. Select moves it on a seat."""
    words, count = context.words, choices.player_count
    seats = (Seat(),) * count if isinstance(choices.players, int) else choices.players
    roles = (role for it in expansions.chosen_expansions(choices) for role in it.roles)
    rows = []
    for role in (it for it in roles if not all(action.needs_full for action in it.actions)):
        holder = next((at for at, seat in enumerate(seats) if seat.role == role.id), -1)
        moved = tuple(
            replace(it, role=role.id if at == holder + 1 else None) for at, it in enumerate(seats)
        )
        shown = words.say("no") if holder < 0 else words.say("seat {number}", number=holder + 1)
        following = partial(change, replace(choices, players=moved))
        rows.append(Option(role.id, words.render(role.name), following, shown, is_value=True))
    return rows
