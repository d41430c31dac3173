"""The table's players at the panel: they press keys, and know only what the screens say."""

import re

from msgspec.structs import replace

from companion.live import LiveGame, state_view
from hardware.controller import Controller, Lookups
from tests.support.rig import Rig
from tests.support.rulebook import COLOUR
from tests.support.table import Table

PRESS_SECONDS = 2
TURN_SECONDS = 60
SHORT_LIST = 8  # Players just step through a list of this length.
MOST_PRESSES = 5000
RESTING = ("turn", "face-up")


class Thumbs(Rig):
    """Unhurried players, whose new game has a chosen deal."""

    def __init__(self, live, board, seed):
        super().__init__(live, board=board)
        live.start = lambda game, source: LiveGame.start(live, replace(game, seed=seed), source)
        # The form starts from the defaults, whatever was played before.
        self.panel._controller = Controller(
            self.board, self.words, None, self.clock.now, Lookups(habits=lambda: live.habits)
        )

    def press(self, *keys):
        for key in keys:
            assert super().press(key, after=PRESS_SECONDS).kind != "refusal", self.screen
            assert self.presses < MOST_PRESSES, f"stuck on {self.screen}"

    def choose_city(self, city):
        if city not in self.rows():
            self.choose(COLOUR[city])
        self._jump_towards(city)
        self.choose(city)

    def _jump_towards(self, city):
        """Uses the Colour key, if the screen offers it, to reach the city's colour."""
        if not any(hint.text == "Colour" for hint in self.screen.hints):
            return
        ids = list(self.rows())
        if len(ids) <= SHORT_LIST:
            return
        while COLOUR.get(ids[self.screen.body.selected]) != COLOUR[city]:
            last = [COLOUR[it] for it in ids if it in COLOUR][-1]
            self.press("epidemic" if COLOUR[city] == last else "draw")


class PanelPlayers:
    """`patient` players leave a step's last card on the screen, and get on with their turn."""

    def __init__(self, live, seed, habits, board="waveshare-hat", *, patient=True):
        self.table = Table(seed, habits)
        self.box = Thumbs(live, board, seed)
        self.patient = patient
        # The presses that named each real card, from the open picker to its selection.
        self.naming = {"before": [], "after": []}

    def play(self):
        """Plays to the end, checking all the way. Returns a tally of what came up."""
        self._set_up()
        while self.box.screen.kind != "ending":
            self._turn()
        self._check()
        if self.table.endings & {"outbreaks", "cubes"} and self.box.live.snapshot.state.lost_to:
            assert self.box.screen.city == self.table.pile.discard[-1]
        self.table.seen["presses"] = self.box.presses
        return self.table.seen

    def _set_up(self):
        box, habits = self.box, self.table.habits
        if habits.edition == 1:
            box.choose("box")
            box.choose("first-edition")
        for row, value in self._choices().items():
            if row not in box.rows():
                box.choose("more")
            while box.screen.body.rows[box.rows().index(row)].detail != value:
                box.choose(row)
        box.choose("start")
        assert box.screen.kind == "table"
        box.presses = 0
        self._first_cards()

    def _choices(self):
        habits = self.table.habits
        return {
            "players": str(habits.players),
            "epidemics": str(habits.epidemics),
            "infection_deck": {"dealt": "dealt", "real": "real cards"}[habits.deck],
            **dict.fromkeys(habits.shields if habits.declares_shields else (), "yes"),
            "questions": "on",
        }

    def _first_cards(self):
        box = self.box
        for _ in range(9):
            box.press("draw")
            self._turn_card()
            self._obey()
        self._move_on(last=True)

    def _turn(self):
        box, table = self.box, self.table
        assert box.screen.kind in RESTING
        assert f"{table.board.outbreaks}/8" in box.screen.corner
        self._check()
        for news, colour in table.act():
            self._mark(news, colour)
        if table.endings:
            assert box.screen.kind == "ending"
            return
        self._cards()

    def _cards(self):
        box, table = self.box, self.table
        self._event()
        for _ in range(table.take_player_cards()):
            self._epidemic()
            if box.screen.kind == "ending":
                return
        box.press("draw")
        if table.quiet_night and box.screen.kind != "ending":
            assert box.screen.kind == "quiet"
            table.quiet_night = False
            self._move_on(last=True)
        else:
            self._infect()

    def _epidemic(self):
        box = self.box
        box.press("epidemic")
        self._turn_card(epidemic=True)
        while box.screen.kind not in ("intensify", "ending"):
            box.press(self._obey() or "draw")
        if box.screen.kind == "intensify":
            self._event(["resilient-population"])
            self.table.pile.intensify()
            self._event(["forecast", "one-quiet-night"])
            assert (box.screen.kind, box.screen.place) == ("intensify", ())

    def _infect(self):
        box, cards = self.box, 0
        while box.screen.kind not in ("turn", "ending"):
            if box.screen.kind == "picker" or self._card_number() > cards:
                cards += 1
                self._turn_card()
            if key := self._obey():
                box.press(key)
            else:
                self._move_on(last=cards == self.table.rate)
        assert cards == self.table.rate or box.screen.kind == "ending"

    def _card_number(self):
        shown = f"{self.box.screen.title} {self.box.screen.corner}"
        found = re.search(rf"(\d)(?: of |/){self.table.rate}\b", shown)
        return int(found[1]) if found else 0

    def _turn_card(self, *, epidemic=False):
        if named := self.table.card_to_name(bottom=epidemic):
            began, when = (
                self.box.presses,
                "after" if self.box.live.snapshot.state.epidemics else "before",
            )
            self.box.choose_city(named)
            self.naming[when].append(self.box.presses - began)
        city = self.box.screen.city
        assert named in (None, city)
        self.table.card_turned(city, epidemic=epidemic)

    def _obey(self):
        """Places the screen's cubes. Returns the key that answers its question, if it has one."""
        screen, table = self.box.screen, self.table
        for it in screen.place:
            table.add(it.city, it.colour, it.cubes, screen.caveats)
        asked = screen.question
        if asked is None:
            return None
        if asked.about == "supply":
            table.seen["supply question"] += 1
            yes = table.ran_short
        else:
            yes = table.breaks_out(asked.city, asked.colour, asked.epidemic, screen.caveats)
        return "outbreak" if yes else "draw"

    def _move_on(self, *, last):
        shown = self.box.screen
        if last and self.patient and shown.kind != "chain":
            self.box.wait(TURN_SECONDS)
        if self.box.screen == shown:
            self.box.press("draw")

    def _mark(self, news, colour):
        box, seen = self.box, self.table.seen
        began = box.presses
        box.press("menu")
        if news == "cure":
            box.choose(f"cure {colour}")
            seen.update({"cure": 1, "cure presses": box.presses - began})
        elif news in box.rows():
            box.choose(news)
            # The companion may know of the eradication already.
            if colour in box.rows():
                box.choose(colour)
        while box.screen.kind not in (*RESTING, "ending"):
            box.press("undo")

    def _event(self, *allowed):
        box, table = self.box, self.table
        event = table.pick_event(*allowed)
        if event is None:
            return
        box.press("menu")
        box.choose(event)
        if event == "resilient-population":
            box.choose_city(table.remove_a_discard())
        elif event == "forecast" and table.habits.deck == "real":
            for city in table.reorder(table.pile.top(6)):
                box.choose_city(city)
        elif event == "forecast":
            for city in table.reorder([row for row in box.rows() if row in COLOUR])[:-1]:
                box.choose(city)

    def _check(self):
        self.table.check_box(state_view(self.box.live.snapshot.state))
