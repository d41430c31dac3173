"""The list of the cities that can still break out."""

from functools import partial

from companion import text
from companion.narration import Suspect
from hardware.controller.core import Context, Mode, Option, Question, offers
from hardware.screens import title_naming


def suspects(context: Context) -> Mode:
    """The list of cities that can break out. Its note says which cube the chosen one refused."""
    state = context.state
    fifth = state.table.fifth and state.table.fifth.colour
    options = [
        Option(
            f"{it.city} {it.card}" + f" {it.colour}" * (it.colour == fifth),
            context.city(it.city),
            partial(context.play, it.command),
            _detail(context, it),
            note=title_naming(text.suspect_label(context.narrow, state, it).detail),
        )
        for it in context.show.keys.outbreak.suspects
    ]
    options += offers.rows(context, "cards", "cardless-outbreak")
    listed = Question(context, context.words.say("Which city was full?"), options)
    # With no card in sight, the same key again is likelier a slip than a choice.
    if not context.show.scenes:
        listed.selected = None
    return listed


def _detail(context: Context, suspect: Suspect) -> str:
    """A city that two cards offered the same colour is told apart by the card."""
    listed = context.show.keys.outbreak.suspects
    if sum((it.city, it.colour) == (suspect.city, suspect.colour) for it in listed) == 1:
        return context.colour(suspect.colour)
    own = suspect.city == suspect.card
    return context.words.say("own card") if own else f"({context.city(suspect.card)})"
