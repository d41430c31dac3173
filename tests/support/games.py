"""Games without a disk, spoken to in the public JSON."""

import msgspec

from companion import rules
from companion.boxes import edition_box
from companion.live import dealer, state_view


def new_game(**fields):
    return msgspec.convert(fields, rules.NewGame)


def command(type, **fields):
    return msgspec.convert({"type": type, **fields}, rules.Command)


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
