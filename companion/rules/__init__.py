"""The rules, as pure functions over immutable states. They translate nothing."""

from companion.rules import commands, effects
from companion.rules.commands import Command
from companion.rules.effects import Effect
from companion.rules.engine import Result, accepts, apply
from companion.rules.flow.cubes import (
    Caveat,
    caveats,
    is_checked,
    is_exact,
    supply,
    supply_is_exact,
)
from companion.rules.flow.next_card import card_wanted, coming_deck, forecast_size
from companion.rules.flow.prompts import Prompt, prompt
from companion.rules.model.box import CITY_LIMIT, Box, City
from companion.rules.model.card import Card, Placement
from companion.rules.model.new_game import NewGame, Position, Seat
from companion.rules.model.refusal import Refusal
from companion.rules.model.rule_values import RuleValues, in_force
from companion.rules.model.state import State
from companion.rules.offers import legal
from companion.rules.queries import (
    epidemic_chance,
    epidemic_chances,
    piles_before_epidemics,
    possible_cards,
    turns_left,
)
from companion.rules.setup.defaults import fitted, same_again, usual_choices
from companion.rules.setup.start import start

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
    "RuleValues",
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
    "forecast_size",
    "in_force",
    "is_checked",
    "is_exact",
    "legal",
    "piles_before_epidemics",
    "possible_cards",
    "prompt",
    "same_again",
    "start",
    "supply",
    "supply_is_exact",
    "turns_left",
    "usual_choices",
]
