"""What the board must be, by the rulebook, for the cards and actions that are in force."""

from copy import deepcopy

from companion.rules import effects
from tests.support.rulebook import NEIGHBOURS, SETUP_CUBES, Board

MEDIC = "Ana"
SEATS = (MEDIC, "Ben")


class Referee:
    """It hears which cards were turned and what the players chose, and never what came of it."""

    def __init__(self, cubes, pawns, cured):
        self.board = Board()
        self.board.cubes.update(cubes)
        self.pawns, self.cured, self.eradicated = dict(pawns), set(cured), set()
        self.shielded = set()
        self.endings = set()

    def copy(self):
        return deepcopy(self)

    def follow(self, play):
        for effect in play.effects:
            match effect:
                case effects.CardDrawn(city, number, _, setup):
                    self._infect(city, SETUP_CUBES[number - 1] if setup else 1)
                case effects.EpidemicStruck(city):
                    self._infect(city, 3)
                case effects.Moved(pawn, _, city):
                    self.pawns[SEATS[pawn]] = city
                    self._sweep()

    def treat(self, spot, cubes):
        self.board.cubes[spot] -= cubes
        self._sweep()

    def shield(self, city):
        self.shielded = {city, *NEIGHBOURS[city]}

    def _infect(self, city, cubes):
        # A step's later cards are never reached once one of them has lost the game.
        self.endings = self.endings or self.board.infect(city, cubes, self._blocked)

    def _blocked(self, city, colour):
        guarded = colour in self.cured and self.pawns.get(MEDIC) == city
        return guarded or colour in self.eradicated or city in self.shielded

    def _sweep(self):
        for colour in self.cured:
            self.board.cubes[self.pawns[MEDIC], colour] = 0
            if not any(n for (_, of), n in self.board.cubes.items() if of == colour):
                self.eradicated.add(colour)
