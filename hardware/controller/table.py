"""The game itself: the current instruction as a run of screens, and the keys that play on."""

from dataclasses import replace

from companion import rules
from companion.rules import Card, Command, effects
from companion.rules.commands import Action, Cure, Draw, Epidemic, Outbreak, SetCubes, Undo
from companion.rules.offers import card_offer
from hardware.controller import cards, decks, refereed, turns
from hardware.controller.answers import answer
from hardware.controller.counts import shown_dial
from hardware.controller.mode import Context, Mode, Move, Step
from hardware.controller.pages import Pages
from hardware.controller.picker import name_card
from hardware.keys import Key
from hardware.screens import Screen

LAST_CARD_SECONDS = 20.0
ECHO_SECONDS = 5.0
GIVES_WAY = ("setup", "card", "no-outbreak", "quiet", "shown-before")
# These wait for the players, under a title that an echo must give back.
RESTING = ("turn", "hands", "drawn", "epidemic-drawn")


class Table(Mode):
    """Draw moves through the screens, and only on the last one does it play.

    `echo` takes the title's place, to say what has just happened. `placed` means that the
    players have already followed this instruction, as they have when an undo returns to it,
    except for the cubes of any `unseen` cities. A `repeated` instruction keeps its echo on every
    screen that has cubes.
    """

    def __init__(
        self,
        context: Context,
        echo: str = "",
        *,
        placed: bool = False,
        unseen: frozenset[str] = frozenset(),
        repeated: bool = False,
    ) -> None:
        self.context = context
        self.echo = echo
        self.repeated = repeated
        self.screens = _screens(context, placed=placed, unseen=unseen, titled=bool(echo))
        # An undo in mid-chain stays where the next link can be counted.
        self.at = len(self.screens) - 1 if placed and self.screens[0].kind != "counted" else 0

    @property
    def on_last(self) -> bool:
        return self.at == len(self.screens) - 1

    @property
    def asks(self) -> bool:
        return self.screens[self.at].question is not None

    @property
    def patience(self) -> float | None:
        if self.on_last:
            return ECHO_SECONDS if self.echo and self.screens[self.at].kind in RESTING else None
        card = self.context.state.card
        last_card = self.screens[-1].kind in RESTING and self.screens[self.at].kind in GIVES_WAY
        return LAST_CARD_SECONDS if last_card and not (card and card.outbreaks) else None

    @property
    def unseen(self) -> frozenset[str]:
        """The cities whose cubes are on screens still to come."""
        later = () if self.repeated else self.screens[self.at + 1 :]
        return frozenset(it.city for screen in later for it in screen.place)

    def still_reading(self, since: tuple[Command, ...]) -> bool:
        """Whether the players may yet need this screen's cubes, going by what they did."""
        screen = self.screens[self.at]
        if self.context.state.is_full and any(isinstance(it, Action | Cure) for it in since):
            return bool(self.unseen)
        counted = any(isinstance(it, SetCubes) and it.city == screen.city for it in since)
        return bool(self.unseen) or (not counted and (bool(screen.place) or not self.on_last))

    def expire(self) -> Step:
        self._advance()
        return None

    def screen(self) -> Screen:
        screen = self.screens[self.at]
        if not self.echo:
            return screen
        card = self.context.state.card
        numbered = card is not None and card.kind in ("setup", "infect") and screen.city is not None
        corner = f"{card.number}/{card.of}" if card and numbered else screen.corner
        return replace(screen, title=self.echo, corner=corner)

    def press(self, key: Key) -> Step:
        context, screen = self.context, self.screens[self.at]
        if key == "undo":
            return context.play(Undo())
        if key in ("up", "down"):
            if screen.kind in (*RESTING, "ending"):
                return Pages(context, from_end=key == "up")
            return shown_dial(context, screen)
        if screen.question and key != "epidemic":
            return answer(context, yes=key == "outbreak")
        if key == "outbreak":
            return self._outbreak(screen)
        if screen.kind == "ending":
            return None
        if self.unseen or (key == "draw" and not self.on_last):
            self._advance()
            return None
        return self._play_on(key)

    def _play_on(self, key: Key) -> Step:
        context, state = self.context, self.context.state
        waiting = rules.prompt(state).type
        command = Epidemic() if key == "epidemic" or waiting == "epidemic" else Draw()
        step = turn_card(context, command)
        if not (state.is_full and waiting == "turn" and state.actions_left):
            return step
        refused = key == "epidemic" and state.table.player_deck == "dealt"
        return step if refused else refereed.ask_first(context, step)

    def _outbreak(self, screen: Screen) -> Step:
        if self.screens[-1].question:
            # A yes, given before its question was shown.
            self._advance()
            return None
        if screen.kind == "counted":
            return self.context.play(Outbreak())
        card = self.context.state.card
        if card and screen.city and decks.may_break_out(self.context, card, screen.city):
            return self.context.play(Outbreak(screen.city))
        return Move.MENU

    def _advance(self) -> None:
        self.at = min(self.at + 1, len(self.screens) - 1)
        if not (self.repeated and self.screens[self.at].place):
            self.echo = ""


def turn_card(context: Context, command: Draw | Epidemic, title: str = "") -> Step:
    """Plays a draw or an epidemic, first asking for the card if the players hold the deck."""
    if reshuffle := decks.reshuffle_first(context, command):
        return reshuffle
    offer = card_offer(context.state, type(command)) if context.real_deck else None
    if offer is None or not offer.cards:
        return context.play(command)
    return name_card(context, command, offer.cards, title)


def _screens(
    context: Context, *, placed: bool, unseen: frozenset[str], titled: bool
) -> list[Screen]:
    state, waiting = context.state, rules.prompt(context.state)
    if waiting.type == "over":
        return [turns.ending(context)]
    screens = []
    if decks.just_counted(context):
        screens = [decks.counted(context, placed=placed)]
    elif state.card and (state.is_full or not _all_said(state.card)):
        if placed:
            screens = cards.shown_before(context, state.card, unseen)
        else:
            screens = cards.card_screens(context, state.card, titled=titled)
    elif any(isinstance(it, effects.NightWasQuiet) for it in context.snapshot.latest.effects):
        screens = [turns.quiet_night(context)]
    if state.is_full and waiting.type == "setup":
        return screens or refereed.set_the_table(context)
    if state.is_full:
        screens += refereed.waiting_screens(context, waiting)
    elif waiting.type == "turn":
        screens.append(turns.between_turns(context))
    elif waiting.type == "setup" and not screens:
        screens.append(turns.set_the_table(context))
    elif waiting.type == "intensify" or (
        waiting.type == "infect"
        and not state.step
        and not (state.card and state.card.kind == "bottom")
    ):
        screens.append(turns.epidemic_end(context))
    return screens or [turns.next_card(context)]


def _all_said(card: Card) -> bool:
    """An epidemic whose last question got a no has nothing left to show."""
    answered_no = not card.place and not (card.reply and card.reply.yes) and not card.eradicated
    return card.kind == "epidemic" and card.colour is not None and card.resolved and answered_no
