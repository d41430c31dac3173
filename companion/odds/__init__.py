"""Exact chances and advice, as pure functions of a state."""

from companion.odds.advising import Advice, Figures, Option, SureTip, Tip, advice, sure_advice
from companion.odds.bounds import Count
from companion.odds.later_turns import LookAhead, look_ahead
from companion.odds.player_cards import player_card_chances
from companion.odds.this_turn import CityOdds, Odds, Range, card_odds, odds

__all__ = [
    "Advice",
    "CityOdds",
    "Count",
    "Figures",
    "LookAhead",
    "Odds",
    "Option",
    "Range",
    "SureTip",
    "Tip",
    "advice",
    "card_odds",
    "look_ahead",
    "odds",
    "player_card_chances",
    "sure_advice",
]
