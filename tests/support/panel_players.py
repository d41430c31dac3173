"""The table's players at the panel: they press keys, and know only what the screens say."""

from companion.boxes import edition_box
from companion.live import state_view
from companion.rules import NewGame
from companion.rules.setup.defaults import on_a_screen
from hardware.screens import lines
from tests.support.obedient.reading import read
from tests.support.rig import Rig
from tests.support.rulebook import COLOUR
from tests.support.table import Table

PRESS_SECONDS = 2
SHORT_LIST = 8  # Players just step through a list of this length.
MOST_PRESSES = 5000


class Thumbs(Rig):
    """Unhurried players, who are never refused."""

    def press(self, *keys):
        for key in keys:
            assert super().press(key, after=PRESS_SECONDS).kind != "refusal", self.screen
            assert self.presses < MOST_PRESSES, f"stuck on {self.screen}"

    def words_drawn(self):
        return " ".join(lines(self.screen)[:-1])

    def choose_city(self, city):
        if city not in self.rows():
            self.choose(COLOUR[city])
        self._jump_towards(city)
        self.choose(city)

    def put_in_order(self, order):
        """By whichever end's card is nearer, and Done as soon as the rest are in order."""
        order = list(order)
        while self.screen.kind == "forecast":
            rows = self.rows()
            if [it for it in rows if it in order] == order and order[2:]:
                return self.press("draw") if self.board.has_stick else self.choose("keep")
            away = [(rows.index(it) - self.screen.body.selected) % len(rows) for it in order]
            moves = [min(it, len(rows) - it) for it in away]
            end = 0 if moves[0] <= moves[-1] else -1
            self.move_to(order.pop(end))
            self.press("epidemic" if end else "outbreak")
        return None

    def _jump_towards(self, city):
        """Uses the Colour key, if the screen offers it, to reach the city's colour."""
        ids = self.rows()
        if len(ids) <= SHORT_LIST or not any(it.text == "Colour" for it in self.screen.hints):
            return
        while COLOUR.get(ids[self.screen.body.selected or 0]) != COLOUR[city]:
            last = [COLOUR[it] for it in ids if it in COLOUR][-1]
            self.press("epidemic" if COLOUR[city] == last else "draw")


class PanelPlayers:
    """`before_actions` is called as each turn begins."""

    def __init__(
        self, live, seed, habits, board="waveshare-hat", *, pace="card", before_actions=None
    ):
        live.change_habits({"pace": pace}, "panel")
        game = NewGame(
            seed=seed,
            players=habits.players,
            epidemics=habits.epidemics,
            infection_deck=habits.deck,
        )
        self.table = Table(seed, habits)
        self.box = Thumbs(live, on_a_screen(game, edition_box(2)), board)
        self.box.presses = 1  # Start.
        self.by_step = pace == "step" and habits.deck == "dealt"
        self.before_actions = before_actions or (lambda _players: None)
        # The presses that named each real card, from the open picker to its selection.
        self.naming = {"before": [], "after": []}
        # The presses of each turn that had no epidemic, outbreak, cure or event.
        self.ordinary_turns = []

    def play(self):
        """Plays to the end, checking all the way. Returns a tally of what came up."""
        box, table = self.box, self.table
        while len(table.pile.discard) < 9:
            self._turn_over("draw")
        while box.screen.kind != "ending":
            self._turn()
        table.check_box(state_view(box.state))
        table.seen["presses"] = box.presses
        return table.seen

    def _turn(self):
        box, table = self.box, self.table
        began, happened = box.presses, self._notable()
        while not (box.screen.kind == "turn" or (self.by_step and "Next:" in box.words_drawn())):
            box.press("draw")
        # By step, whatever was left to read belonged to the turn before.
        began = box.presses if self.by_step else began
        table.check_box(state_view(box.state))
        self.before_actions(self)
        for news, colour in table.act():
            self._mark(news, colour)
        if not table.endings:
            self._cards()
        assert bool(table.endings) == (box.screen.kind == "ending")
        if self._notable() == happened and not table.endings:
            self.ordinary_turns.append((table.rate, box.presses - began))

    def _notable(self):
        table = self.table
        return (
            table.epidemics,
            table.board.outbreaks,
            len(table.events),
            len(table.cured),
            len(table.marked),
        )

    def _cards(self):
        box, table = self.box, self.table
        self._event()
        for _ in range(table.take_player_cards()):
            self._turn_over("epidemic")
            if table.endings:
                return
            self._event(["resilient-population"])
            table.pile.intensify()
            self._event(["forecast", "one-quiet-night"])
        if table.endings or table.quiet_night:
            self._play("draw")
            assert table.endings or "Nothing is infected" in box.words_drawn()
            table.quiet_night = False
            return
        before = table.seen["infection cards"]
        while table.seen["infection cards"] < before + table.rate and not table.endings:
            self._turn_over("draw")

    def _play(self, key):
        """Presses until the game has changed."""
        box, revision = self.box, self.box.live.snapshot.revision
        while box.live.snapshot.revision == revision:
            if box.screen.kind == "asking":
                box.choose("next-turn" if "next-turn" in box.rows() else "second")
            elif box.screen.kind == "picker":
                began, when = box.presses, "after" if box.state.epidemics else "before"
                box.choose_city(self.table.card_to_name(bottom=key == "epidemic"))
                self.naming[when].append(box.presses - began)
            else:
                box.press(key)

    def _turn_over(self, key):
        """Resolves the cards that come, in order."""
        box, table = self.box, self.table
        self._play(key)
        cards = [box.state.card.city]
        if self.by_step and key == "draw":
            cards = list(box.state.step[-3:] if table.setting_up else box.state.step)
        offers = {it.city: it for it in self._read_on()}
        for card in cards:
            if table.endings:
                break
            table.card_turned(card, epidemic=key == "epidemic")
            if card in offers and table.overflows(card, offers[card].colour, offers[card].count):
                self._chain(card)
            if table.ran_short and box.screen.kind != "ending":
                box.press("menu")
                box.choose("corrections", "end-game", "cubes")

    def _read_on(self):
        """The cubes of one instruction, over all of its screens."""
        box, tasks = self.box, []
        while True:
            tasks += read(box.words_drawn()).tasks
            if box.screen.hints[0].text != "More":
                return [it._replace(count=3) if it.do == "fill" else it for it in tasks if it.city]
            box.press("draw")

    def _cities_on_show(self):
        return [it.city for it in read(self.box.words_drawn()).tasks]

    def _chain(self, card):
        box, table, waiting = self.box, self.table, [card]
        # Outbreak takes a card that is alone on show, so they turn back to this one's page.
        while box.screen.kind == "step" and card not in self._cities_on_show():
            box.press("undo")
        while waiting and not table.ran_short:
            box.press("outbreak")
            if box.screen.kind == "suspects":
                box.choose(f"{waiting[0]} {card}")
            table.board.outbreaks += 1
            table.seen["outbreak"] += 1
            if box.screen.kind == "ending":
                return
            for it in (it for it in self._read_on() if it.do == "add"):
                if table.overflows(it.city, it.colour, it.count) and it.city not in waiting:
                    waiting.append(it.city)
            waiting.pop(0)

    def _mark(self, news, colour):
        box, began = self.box, self.box.presses
        # The companion may know of the eradication already.
        if news == "eradicate" and box.state.cures[colour] == "eradicated":
            return
        box.press("menu")
        box.choose("cure", *([f"cure {colour}"] if news == "cure" else [news, colour]))
        if news == "cure":
            self.table.seen.update({"cure": 1, "cure presses": box.presses - began})

    def _event(self, *allowed):
        box, table = self.box, self.table
        if (event := table.pick_event(*allowed)) is None:
            return
        began = box.presses
        box.press("menu")
        box.choose("event", event)
        if event == "resilient-population":
            box.choose_city(table.remove_a_discard())
        elif event == "forecast":
            while box.screen.kind not in ("picker", "forecast"):
                box.press("draw")
            if table.habits.deck == "real":
                for city in table.reorder(table.pile.top(6)):
                    box.choose_city(city)
            else:
                box.put_in_order(table.reorder([row for row in box.rows() if row in COLOUR]))
        table.seen[f"{event} presses"] += box.presses - began
