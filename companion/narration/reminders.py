"""Saying again where the game stands, for a table that has come back to it."""

from companion import rules
from companion.narration.beats import Beat, CardPlace, Narration, Scene, SceneKind
from companion.narration.hints import trim_small_print
from companion.narration.plays import offered, worded
from companion.rules import State, effects
from companion.values import replace

# The rate marker goes with it: no outbreak takes its place, and neither is harmful told twice.
SHUFFLE = Scene("shuffle", (Beat("marker"), Beat("shuffle")))


def reminders(narration: Narration, state: State) -> list[Scene]:
    """Scenes that repeat the latest instruction of a step under way, once it has been dismissed."""
    waiting, card = rules.prompt(state).type, state.card
    if waiting == "intensify":
        return [replace(SHUFFLE, seen=True)]
    in_play = waiting in ("setup", "infect") and card is not None and card.kind != "epidemic"
    in_play = in_play and not (card and state.box.is_challenge_card(card.city))
    again = _card_again(state) if in_play and not narration.epidemic_due else None
    return trim_small_print(narration, state, [again] if again else [])


def _card_again(state: State) -> Scene | None:
    """The latest instruction of the card in play, from the state alone."""
    card = state.card
    if card is None:
        return None
    place, colour = CardPlace.of_card(card), card.colour
    # In `full` a chain is told whole, and otherwise a link at a time.
    broken = card.outbreaks if state.is_full else card.outbreaks[-1:]
    city = next(iter(broken), card.city)
    kind: SceneKind = "outbreak" if broken else "card"
    beats = [Beat("outbreak", it, colour) for it in broken]
    full = {it.city for it in card.offered if it.may_overflow}
    beats += [
        offered(state, place, it.city, it.colour, it.cubes, it.city in full, it.when)
        for it in card.place
    ]
    beats += worded(state, card)
    if card.eradicated and colour:
        beats.append(Beat("spare", city, colour, about=effects.Spared(city, colour)))
    for spared, seat in card.blocked if state.is_full else ():
        beats.append(
            Beat("spare", spared, colour, about=effects.Blocked(spared, colour or "", seat))
        )
    if not beats and colour:
        return None
    return Scene(kind, tuple(beats or [Beat("note", city)]), place, city, colour, seen=True)
