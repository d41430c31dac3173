"""Games without a disk, spoken to in the public JSON."""

import msgspec

from companion import rules
from companion.boxes import edition_box
from companion.live import dealer, state_view


def new_game(**fields):
    return msgspec.convert(fields, rules.NewGame)


def command(type, **fields):
    return msgspec.convert({"type": type, **fields}, rules.Command)


def overflowing(state):
    """The cities that, by their bounds, had no room for the last card and have not broken out."""
    can_break_out = state.tracks_cubes and rules.prompt(state).type not in ("over", "forecast")
    offered = state.card.offered if state.card and can_break_out else ()
    return [it.city for it in offered if it.may_overflow and it.city not in state.card.outbreaks]


class Game:
    """The deck is real unless chosen otherwise, so that a test can name its cards."""

    def __init__(self, **fields):
        choices = new_game(**{"infection_deck": "real"} | fields)
        self.state = rules.start(edition_box(choices.edition), choices)
        self.secret = dealer.new_secret(choices.seed or 0)
        self.effects, self.last_play = (), None

    @property
    def view(self):
        return state_view(self.state)

    def send(self, type, **fields):
        named = dealer.deal(self.state, command(type, **fields), self.secret)
        result = rules.apply(self.state, named)
        self.last_play = (self.state, named, *result)
        self.state, self.effects = result
        return self.view
