"""The table's players, telling the companion what happens by commands."""

from companion import rules
from tests.support.games import Game
from tests.support.table import Table


class CommandPlayers:
    def __init__(self, seed, habits):
        self.table = Table(seed, habits)
        self.game = Game(
            seed=seed,
            edition=habits.edition,
            players=habits.players,
            epidemics=habits.epidemics,
            infection_deck=habits.deck,
            shields=habits.shields if habits.declares_shields else (),
        )

    def play(self):
        """Plays to the end, checking all the way. Returns a tally of what came up."""
        for _ in range(9):
            self._card("draw")
        turn = 0
        while not self.table.endings:
            view = self.game.view
            assert view["prompt"]["type"] == "turn"
            assert (view["turn"], view["active"]) == (turn + 1, turn % self.table.habits.players)
            self._turn()
            turn += 1
        return self.table.seen

    def _turn(self):
        table = self.table
        for news, colour in table.act():
            if self.game.view["cures"][colour] != "eradicated":
                table.check_box(self.game.send(news, colour=colour))
        if table.endings:
            return
        self._count_a_city()
        self._event()
        epidemics = table.take_player_cards()
        if table.endings:
            table.check_box(self.game.send("draw"))
            return
        for _ in range(epidemics):
            self._card("epidemic")
            if table.endings:
                return
            self._intensify()
        self._infect()

    def _intensify(self):
        assert self.game.view["prompt"]["type"] == "intensify"
        self._event(["resilient-population"])
        self.table.pile.intensify()
        if self.table.chance(0.5):
            self.table.check_box(self.game.send("intensify"))
        self._event(["forecast", "one-quiet-night"])

    def _infect(self):
        table = self.table
        if table.quiet_night:
            table.quiet_night = False
            table.check_box(self.game.send("draw"))
            return
        for number in range(table.rate):
            if number:
                assert self.game.view["prompt"]["type"] == "infect"
                self._event()
                if table.chance(0.1):  # An Airlift.
                    table.move_pawns()
            self._card("draw")
            if table.endings:
                return

    def _card(self, type):
        table, epidemic = self.table, type == "epidemic"
        view = self.game.send(type, city=table.card_to_name(bottom=epidemic))
        table.card_turned(view["infection"]["discard"][-1], epidemic=epidemic)
        waiting = self._place(view, [])
        while waiting and not table.ran_short:
            view = self.game.send("outbreak", city=waiting.pop(0))
            table.board.outbreaks += 1
            if view["outcome"]:
                break
            self._place(view, waiting)
        if table.ran_short:
            view = self.game.send("set-outcome", outcome="cubes")
        table.check_box(view)

    def _place(self, view, waiting):
        """Adds to `waiting` the cities that had no room."""
        for it in view["place"]:
            city, colour = it["city"], it["colour"]
            self.table.check_reminders(city, colour, rules.caveats(self.game.state, colour))
            if self.table.overflows(city, colour, it["cubes"]) and city not in waiting:
                waiting.append(city)
        return waiting

    def _count_a_city(self):
        table, tracked = self.table, self.game.view["cubes"]
        if tracked and table.chance(table.habits.count_chance):
            city = table.rng.choice(list(tracked))
            colour = table.rng.choice(list(tracked[city]))
            cubes = table.board.cubes[city, colour]
            table.check_box(self.game.send("set-cubes", city=city, colour=colour, cubes=cubes))

    def _event(self, *allowed):
        table = self.table
        event = table.pick_event(*allowed)
        if event == "resilient-population":
            table.check_box(self.game.send("event", card=event, city=table.remove_a_discard()))
        elif event == "forecast":
            shown = self.game.send("event", card=event)["prompt"]["cities"]
            order = table.reorder(shown if table.habits.deck == "dealt" else table.pile.top(6))
            table.check_box(self.game.send("forecast-order", cities=order))
        elif event:
            table.check_box(self.game.send("event", card=event))
