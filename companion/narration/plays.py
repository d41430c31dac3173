"""What one play tells the table: scenes to follow, and news."""

from collections.abc import Sequence
from typing import NamedTuple

from companion import rules
from companion.narration import notices
from companion.narration.beats import Beat, CardPlace, Condition, Do, Scene, SceneKind
from companion.rules import CITY_LIMIT, Card, Command, Effect, State, effects
from companion.rules.commands import CountOutbreak
from companion.rules.content import DRAWN
from companion.rules.content.kinds import InfectBottom
from companion.rules.flow.infection import in_own_words
from companion.rules.model.card import CardKind, When
from companion.rules.model.rule_values import powers
from companion.values import replace

# The counters say as much.
UNSAID = (effects.PlayerCardsTaken, effects.TurnEnded, effects.SecondColour)
MOVED: dict[type[Effect], Do] = {
    effects.Moved: "pawn",
    effects.Built: "station",
    effects.DrawAnnounced: "card",
    effects.Received: "card",
    effects.Discarded: "card",
    effects.Shared: "card",
    effects.Stored: "card",
    effects.Recovered: "card",
    effects.Cured: "marker",
    effects.Eradicated: "marker",
}


class Told(NamedTuple):
    scenes: list[Scene]
    news: list[Beat]


def tell_play(state: State, commands: Sequence[Command], happened: Sequence[Effect]) -> Told:
    """The scenes and the news of one play, given the state that it left."""
    teller = _Teller(state, commands)
    for at, effect in enumerate(happened):
        teller.take(effect, happened[at + 1 :])
    return teller.finish()


def logged(before: State, happened: Sequence[Effect]) -> list[Effect]:
    """The effects that the log lists. At `decks` it omits cubes, which may not have gone on."""
    unsaid = UNSAID if before.tracks_cubes else (*UNSAID, effects.Placed)
    return [it for it in happened if not isinstance(it, unsaid)]


def worded(state: State, card: Card) -> list[Beat]:
    """A beat in the box's own words for this card, or none if it has no such words."""
    own = in_own_words(state.box, card, card.worded)
    return [Beat("note", card.city, card.colour, about=own)] if own else []


def offered(
    state: State,
    card: CardPlace | None,
    city: str,
    colour: str,
    cubes: int,
    may_overflow: bool = False,
    when: When | None = None,
) -> Beat:
    """The beat for a card's cubes, with the conditions that the companion cannot check."""
    if card and card.kind == "setup":
        return Beat("add", city, colour, cubes)
    conditions: tuple[Condition, ...] = (*rules.caveats(state, colour), *filter(None, [when]))
    do: Do = "fill" if cubes == CITY_LIMIT and not state.is_full else "add"
    has_room = (state.tracks_cubes and not may_overflow) or when == "unless-full"
    return Beat(do, city, colour, cubes, conditions if has_room else (*conditions, "has-room"))


class _Teller:
    def __init__(self, state: State, commands: Sequence[Command]) -> None:
        self.state = state
        self.cardless = next((it.colour for it in commands if type(it) is CountOutbreak), None)
        self.card = CardPlace.of_card(state.card) if state.card else None
        # The second colour of that card, once its turn has come.
        self.extra: CardPlace | None = None
        self.scenes: list[Scene] = []
        self.news: list[Beat] = []

    def take(self, effect: Effect, later: Sequence[Effect]) -> None:
        match effect:
            case effects.CardDrawn(city, number, of, setup, source):
                kind: CardKind = "setup" if setup else "infect"
                is_free = city in self.state.box.free_cards
                self._turn(CardPlace(kind, number, of, 0, source, is_free), city, effect)
            case effects.EpidemicStruck(str(city), number):
                self._turn(CardPlace("epidemic", number, self.state.epidemics_in_all), city, effect)
            case effects.BottomDrawn(city, kind, number, of, source):
                self._turn(CardPlace(kind, number, of, source=source), city, effect)
            case effects.HeldCardActs(city, source):
                self._turn(
                    CardPlace("infect", 0, self.state.step_size, source=source), city, effect
                )
            case effects.SecondColour(city, colour):
                self._second_colour(city, colour)
            case effects.Placed(city, colour, cubes, may_overflow, when):
                self._add(offered(self.state, self.card, city, colour, cubes, may_overflow, when))
            case effects.Worded(city):
                self._add(Beat("note", city, self.state.box.colour_of(city), about=effect))
            case _ if notices.take(self.state, self.scenes, effect):
                pass
            case effects.Spared(city, colour) | effects.Blocked(city, colour):
                self._add(Beat("spare", city, colour, about=effect))
            case effects.BrokeOut():
                self._break_out(effect)
            case effects.OutbreakCounted():
                self._open("counted", Beat("outbreak", about=effect), colour=self.cardless)
            case effects.Reshuffled(raised_rate=True):
                self._open("notice", Beat("note", about=effect), Beat("marker"))
            case effects.StepSkipped():
                self._open("quiet", Beat("note", about=effect))
            case effects.Reminded():
                self._open("notice", Beat("note", about=effect))
            case effects.ShuffledAnew():
                # It was told as the game was taken up.
                pass
            case effects.Mended():
                self._open("mended", Beat("note", about=effect))
            case effects.Treated():
                self._treat(effect, later)
            case _ if not isinstance(effect, UNSAID):
                self.news.append(Beat(MOVED.get(type(effect), "note"), about=effect))

    def finish(self) -> Told:
        return Told([self._closed(scene) for scene in self.scenes], self.news)

    def _open(
        self, kind: SceneKind, *beats: Beat, city: str | None = None, colour: str | None = None
    ) -> None:
        self.scenes.append(Scene(kind, beats, self.card if city else None, city, colour))

    def _turn(self, card: CardPlace, city: str, effect: Effect) -> None:
        if self.scenes and _only_calls_for_a_card(self.state, self.scenes[-1]):
            self.scenes.pop()
        self.card, self.extra = self._recent(card, city, is_extra=False), None
        # The note stands until the card has something else to say.
        bare = Beat("note", city, about=effect)
        self._open("card", bare, city=city, colour=self.state.box.colour_of(city))

    def _recent(self, card: CardPlace, city: str, *, is_extra: bool) -> CardPlace:
        wanted = city, card.kind, card.number, is_extra
        recent = reversed(self.state.recent)
        known = (it for it in recent if (it.city, it.kind, it.number, it.is_extra) == wanted)
        return next(map(CardPlace.of_card, known), card)

    def _second_colour(self, city: str, colour: str) -> None:
        """It joins its card, unless an outbreak has come between them."""
        self.extra = self.card and self._recent(self.card, city, is_extra=True)
        last = self.scenes[-1] if self.scenes else None
        if not (last and last.kind == "card" and last.city == city):
            self._open("card", Beat("note", city), city=city, colour=colour)

    def _drop_bare_card(self) -> None:
        """Its outbreak is all that it has to say."""
        if self.scenes and self.scenes[-1].colour and _is_bare(self.scenes[-1]):
            self.scenes.pop()

    def _add(self, beat: Beat) -> None:
        if self.scenes and self.scenes[-1].kind == "notice":
            unsure = tuple(it for it in beat.conditions if it not in ("has-room", "none-left"))
            notices.add(self.scenes, replace(beat, conditions=unsure))
            return
        if not self.scenes or self.scenes[-1].city is None:
            # A correction has revived the game, and the outbreak that ended it spreads at last.
            cards = (self.state.card, *reversed(self.state.recent))
            broken = (city for card in cards if card for city in card.outbreaks)
            own = next((it for it in broken if beat.city in self.state.box.cities[it].links), None)
            self._open("outbreak", city=own or beat.city, colour=beat.colour)
        scene = self.scenes[-1]
        if _is_bare(scene):
            is_city = scene.city in self.state.box.cities
            scene = replace(scene, beats=(), colour=beat.colour if is_city else None)
        if scene.kind == "card" and self.extra:
            beat = replace(beat, card=self.extra)
        beats, spot = list(scene.beats), (beat.do, beat.city, beat.colour)
        same = [at for at, it in enumerate(beats) if (it.do, it.city, it.colour) == spot]
        if same and beat.do == "add":
            beats[same[0]] = replace(beat, cubes=beats[same[0]].cubes + beat.cubes)
        else:
            beats.append(beat)
        self.scenes[-1] = replace(scene, beats=tuple(beats))

    def _break_out(self, outbreak: effects.BrokeOut) -> None:
        city, colour = outbreak.city, outbreak.colour
        for card in self.state.recent:
            if card.serial == outbreak.serial:
                self.card = CardPlace.of_card(card)
        last = self.scenes[-1] if self.scenes else None
        if self.state.is_full and last and last.city and (_is_bare(last) or last.colour == colour):
            # The companion works it out, so the whole chain is one scene.
            self.scenes[-1] = replace(last, kind="outbreak")
        else:
            self._drop_bare_card()
            self._open("outbreak", city=city, colour=colour)
        self._add(Beat("outbreak", city, colour, about=outbreak))
        if outbreak.epidemic:
            self._add(Beat("fill", city, colour, CITY_LIMIT))

    def _treat(self, treat: effects.Treated, later: Sequence[Effect]) -> None:
        beat = Beat("remove", treat.city, treat.colour, treat.cubes, about=treat)
        cured = (
            self.state.cures[treat.colour] != "none" and effects.Cured(treat.colour) not in later
        )
        if not (treat.by or (cured and powers(self.state, treat.seat).clears_cured)):
            self.news.append(beat)
        elif self.scenes and _clears_for(self.scenes[-1], treat.by):
            self.scenes[-1] = replace(self.scenes[-1], beats=(*self.scenes[-1].beats, beat))
        else:
            self._open("cleared", beat)

    def _closed(self, scene: Scene) -> Scene:
        """A chain reads best as what broke out, then the cubes, then who was spared."""
        if scene.kind == "cleared":
            cures = tuple(it for it in self.news if it.do == "marker")
            self.news[:] = [it for it in self.news if it not in cures]
            return replace(scene, beats=scene.beats + cures)
        if scene.kind != "outbreak":
            return scene
        beats = sorted(scene.beats, key=lambda it: (it.do != "outbreak", it.do == "spare"))
        if not self.state.outcome and not any(it.do == "add" for it in beats):
            beats.append(Beat("note", scene.city, about=beats[0].about))
        return replace(scene, beats=tuple(beats))


def _only_calls_for_a_card(state: State, scene: Scene) -> bool:
    """Once that card is here, its heading says as much."""
    if scene.kind == "notice":
        return notices.is_bare(scene) and isinstance(DRAWN[scene.source or ""].does, InfectBottom)
    return _is_bare(scene) and state.box.is_challenge_card(scene.city)


def _clears_for(scene: Scene, cause: str | None) -> bool:
    """Each cause has a list of its own, under its name."""
    return scene.kind == "cleared" and getattr(scene.beats[0].about, "by", None) == cause


def _is_bare(scene: Scene) -> bool:
    notes = [it.do for it in scene.beats] == ["note"]
    return notes and not isinstance(scene.beats[0].about, effects.Worded)
