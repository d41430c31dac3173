"""The table's players at the panel in a game with no questions: they spot outbreaks themselves."""

from tests.support.panel_players import PanelPlayers
from tests.support.rulebook import CITIES

BY_NAME = {row["name"]: city for city, row in CITIES.items()} | {"Toronto": "montreal"}


class UnaskedPlayers(PanelPlayers):
    """`before_actions` is called as each turn begins."""

    def __init__(self, live, seed, habits, board="waveshare-hat", *, pace="card", **options):
        self.before_actions = options.pop("before_actions", lambda _players: None)
        live.change_habits({"questions": False, "pace": pace}, "panel")
        super().__init__(live, seed, habits, board, **options)

    def _choices(self):
        return super()._choices() | {"questions": "off"}

    def _first_cards(self):
        while len(self.table.pile.discard) < 9:
            self._turn_over("draw")
        self._rest()

    def _turn(self):
        self.before_actions(self)
        super()._turn()

    def _cards(self):
        table = self.table
        for _ in range(table.take_player_cards()):
            self._turn_over("epidemic")
            if table.endings:
                return
            table.pile.intensify()
        if table.endings:
            self.box.press("draw")
            return
        before = table.seen["infection cards"]
        while table.seen["infection cards"] < before + table.rate and not table.endings:
            self._turn_over("draw")
        self._rest()

    def _turn_over(self, key):
        """Presses until cards come, and resolves them in order."""
        box, table = self.box, self.table
        revision = box.live.snapshot.revision
        while box.live.snapshot.revision == revision:
            box.press(key)
        screen = box.screen
        table.seen["questions"] += screen.question is not None
        cards = [screen.city] if screen.city else [BY_NAME[it.name] for it in screen.body.entries]
        offers = {it.city: it for it in screen.place}
        for card in cards:
            if table.endings:
                break
            while box.screen.kind == "chain":
                box.press("draw")
            table.card_turned(card, epidemic=key == "epidemic")
            if card in offers and table.overflows(card, offers[card].colour, offers[card].cubes):
                self._chain(card)
            if table.ran_short and box.screen.kind != "ending":
                box.press("menu")
                box.choose("ran-out")

    def _chain(self, card):
        box, table, waiting = self.box, self.table, [card]
        while waiting and not table.ran_short:
            box.press("outbreak")
            if box.screen.kind == "suspects":
                box.choose(f"{waiting[0]} {card}")
            table.board.outbreaks += 1
            table.seen["outbreak"] += 1
            if box.screen.kind == "ending":
                return
            while True:
                for it in box.screen.place:
                    if table.overflows(it.city, it.colour, it.cubes) and it.city not in waiting:
                        waiting.append(it.city)
                if box.screen.hints[0].text != "More":
                    break
                box.press("draw")
            waiting.pop(0)

    def _rest(self):
        while self.box.screen.kind not in ("turn", "face-up", "ending"):
            self._move_on(last=True)
