"""The reasons for leaving out the figures that need cubes."""

from typing import Literal

from companion.odds.cards.challenge_deck import free_cards
from companion.odds.outbreaks.variants import coming_epidemics
from companion.odds.situation import Situation
from companion.rules.content import kinds
from companion.rules.flow.infection_cards import live_fifth

Absence = Literal[
    "no-cubes", "too-large", "fifth-disease", "strain-unknown", "strain-may-return",
    "deck-may-run-out", "card-in-play", "free-cards",
]  # fmt: skip


def why_absent(now: Situation) -> Absence | None:
    """Why the outbreak figures cannot be exact in this situation, or None if they can."""
    state = now.state
    if not state.tracks_cubes:
        return "no-cubes"
    if state.outcome or state.phase == "setup":
        return None
    # Its cubes follow the cards of every colour, and the method rests on the colours being apart.
    if live_fifth(state):
        return "fifth-disease"
    if state.queue:
        return "card-in-play"
    if free_cards(state):
        return "free-cards"
    if not state.table.challenges:
        return None
    epidemics = max(turn.epidemics for turn in now.outcomes)
    coming = [card.does for cards in coming_epidemics(state, epidemics) for card in cards]
    if coming and state.strain is None:
        return "strain-unknown"
    is_gone = state.strain and state.cures[state.strain] == "eradicated"
    if is_gone and any(isinstance(ability, kinds.Resurface) for ability in coming):
        return "strain-may-return"
    # An epidemic passes over a challenge's card at the bottom.
    bottom = [card for group in now.groups[-epidemics:] for card in group] if epidemics else []
    if any(map(state.box.is_challenge_card, bottom)):
        return "fifth-disease"
    for turn in now.outcomes:
        cards = sum(map(len, now.groups)) + len(now.discard) * bool(turn.epidemics)
        if turn.cards + state.table.has_strain > cards:
            return "deck-may-run-out"
    return None
