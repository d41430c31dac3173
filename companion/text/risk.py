"""Risk in words. A figure is given only as closely as it is known."""

from msgspec import Struct

from companion import rules
from companion.odds import Figures, Odds, Option, Tip
from companion.odds.absence import Absence
from companion.rules import State
from companion.text.names import percent
from companion.text.words import Words

RANGE_WITHIN = 0.20
# Sums of exact chances are rounded on the way here.
ROUNDING = 1e-9


class ShownRisk(Struct, frozen=True, kw_only=True):
    """A chance is empty where it is too uncertain to show."""

    outbreak: str = ""
    loss: str = ""
    loss_label: str = ""
    # What the figures take for granted, if that may be wrong.
    supposes: str = ""
    # There are none until the board is checked.
    offers_check: bool = False
    # They are close enough to rank plays by.
    advises: bool = False
    # Why there are no figures, if the game's rules are the cause.
    why_none: str = ""
    # Why not even the cards have chances.
    why_no_cards: str = ""


class Change(Struct, frozen=True):
    label: str
    before: str
    after: str


def span_text(low: float, high: float) -> str:
    """Both ends, unless they read the same; empty if they are too far apart to say anything."""
    if percent(low) == percent(high):
        return percent(high)
    if high - low <= RANGE_WITHIN + ROUNDING:
        return f"{percent(low).removesuffix('%')}–{percent(high)}"
    return ""


def shown_risk(words: Words, state: State, odds: Odds) -> ShownRisk:
    if state.outcome:
        return ShownRisk()
    no_cards = "" if odds.cities else words.say("This deck can go too many ways for card chances")
    if odds.range is None:
        return ShownRisk(why_none=_why_none(words, odds.absent or None), why_no_cards=no_cards)
    if not rules.is_checked(state):
        return ShownRisk(offers_check=True, why_no_cards=no_cards)
    (low, high), label = odds.range.outbreak, words.say("Losing")
    loss = span_text(*odds.range.outbreak_loss)
    assert odds.losses is not None and odds.loss is not None
    if odds.losses["cards"] or not odds.at_most:
        loss = percent(odds.loss)
    elif odds.losses["cubes"]:
        label = words.say("Losing by outbreaks")
    outbreak = span_text(low, high)
    return ShownRisk(
        outbreak=outbreak,
        loss=loss,
        loss_label=label,
        supposes=_supposes(words, state) if low and (outbreak or loss) else "",
        advises=bool(outbreak),
        why_no_cards=no_cards,
    )


def _why_none(words: Words, absent: Absence | None) -> str:
    return {
        "too-large": words.say("This box is too large for exact outbreak odds"),
        "fifth-disease": words.say("No exact outbreak odds while purple is in play"),
        "strain-unknown": words.say("No exact outbreak odds until the strain is known"),
        "strain-may-return": words.say("No exact outbreak odds while the strain may return"),
        "deck-may-run-out": words.say("No exact outbreak odds while the deck may run out"),
        "free-cards": words.say("No exact outbreak odds with cards that do not count"),
        "card-in-play": words.say("No exact outbreak odds until this card is finished"),
    }.get(absent or "", "")


def option_changes(words: Words, tip: Tip, option: Option) -> list[Change]:
    """What a play would do to each chance that can be shown both before and after it."""

    def both(label: str, name: str) -> Change:
        before, after = (
            span_text(getattr(least, name), getattr(most, name))
            for least, most in ((tip.least, tip.before), (option.least, option.after))
        )
        return Change(label, before, after)

    changes = [both(words.say("Losing"), "loss"), both(words.say("An outbreak"), "outbreak")]
    if tip.least == tip.before and option.least == option.after:
        before, after = (_mean(words, figures) for figures in (tip.before, option.after))
        changes.append(Change(words.say("Outbreaks on average"), before, after))
    return [
        change
        for change in changes
        if change.before and change.after and change.before != change.after
    ]


def _mean(words: Words, figures: Figures) -> str:
    """Only none at all reads 0."""
    mean = figures.expected_outbreaks
    figure = "0" if mean == 0 else "<0.01" if mean < 0.005 else f"{mean:.2f}"
    return figure.replace(".", words.say_as("decimal point", "."))


def _supposes(words: Words, state: State) -> str:
    known = {colour for _, colour in state.confirmed}
    caveats = {caveat for colour in known for caveat in rules.caveats(state, colour)}
    return {
        (False, False): "",
        (True, False): words.say("If no shield is in the way"),
        (False, True): words.say("If no cured colour is gone"),
        (True, True): words.say("If no shield, and no colour gone"),
    }["shielded" in caveats, "none-left" in caveats]
