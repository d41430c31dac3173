"""The rules, as pure functions over immutable states. They return codes, never sentences."""

from companion.rules import commands, effects
from companion.rules.box import CITY_LIMIT, Box, City
from companion.rules.choices import fitted, same_again, usual_choices
from companion.rules.commands import Command
from companion.rules.cubes import Caveat, caveats, is_checked, is_exact, supply, supply_is_exact
from companion.rules.effects import Effect
from companion.rules.engine import Result, accepts, apply
from companion.rules.events import forecast_deck, forecast_size
from companion.rules.forms import NewGame, Position, Seat
from companion.rules.legal_plays import legal
from companion.rules.new_game import start
from companion.rules.outlook import (
    epidemic_chance,
    epidemic_chances,
    piles_before_epidemics,
    possible_cards,
    scarcest_colour,
    step_goes_on,
    turns_left,
)
from companion.rules.prompts import Prompt, prompt
from companion.rules.refusal import Refusal
from companion.rules.state import Card, Placement, State
from companion.rules.turn import card_wanted, coming_deck, night_is_quiet

__all__ = [
    "CITY_LIMIT",
    "Box",
    "Card",
    "Caveat",
    "City",
    "Command",
    "Effect",
    "NewGame",
    "Placement",
    "Position",
    "Prompt",
    "Refusal",
    "Result",
    "Seat",
    "State",
    "accepts",
    "apply",
    "card_wanted",
    "caveats",
    "coming_deck",
    "commands",
    "effects",
    "epidemic_chance",
    "epidemic_chances",
    "fitted",
    "forecast_deck",
    "forecast_size",
    "is_checked",
    "is_exact",
    "legal",
    "night_is_quiet",
    "piles_before_epidemics",
    "possible_cards",
    "prompt",
    "same_again",
    "scarcest_colour",
    "start",
    "step_goes_on",
    "supply",
    "supply_is_exact",
    "turns_left",
    "usual_choices",
]
