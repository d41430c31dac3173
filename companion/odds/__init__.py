"""Exact chances and advice, as pure functions of a state."""

from companion.odds.advising import Advice, Figures, Option, Tip, advice
from companion.odds.cards.player_cards import player_card_chances
from companion.odds.later_turns import LookAhead, look_ahead
from companion.odds.this_turn import CityOdds, Odds, Range, card_odds, odds

__all__ = [
    "Advice",
    "CityOdds",
    "Figures",
    "LookAhead",
    "Odds",
    "Option",
    "Range",
    "Tip",
    "advice",
    "card_odds",
    "look_ahead",
    "odds",
    "player_card_chances",
]
