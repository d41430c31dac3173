"""The JSON that the page reads, beyond `companion.live.view`. Its types come from these."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from companion.boxes.drafts import Deck, DeckCard
from companion.narration.cues import Cue
from companion.odds import Odds
from companion.rules import Command
from companion.rules.commands import Outbreak
from companion.rules.model.box import Newcomer
from companion.rules.model.state import CureStatus, Outcome
from companion.rules.setup.calendar import GameDate
from companion.storage.model import InCampaign
from companion.text import Instruction
from companion.text.recap import Chapter, Topic
from companion.text.risk import Change, ShownRisk


class BeatView(Struct, omit_defaults=True):
    do: str
    fresh: bool
    text: str
    city: str | None = None
    colour: str | None = None
    conditions: tuple[str, ...] = ()
    cubes: int | None = None


class OptionView(Struct):
    id: str
    label: str
    detail: str
    command: Command | None


class AskView(Struct):
    title: str
    options: list[OptionView]


class KeyView(Struct):
    does: Literal["go-on", "go-back", "play", "ask", "pick", "nothing"]
    label: str
    detail: str
    command: Command | None
    whole_step: bool
    ask: AskView | UnsetType
    # A title and a line, for a screen to ask first.
    question: tuple[str, str] | UnsetType = UNSET


class SuspectView(Struct):
    city: str
    colour: str
    label: str
    detail: str
    command: Outbreak


class OutbreakKeyView(KeyView, kw_only=True):
    suspects: list[SuspectView]


class KeysView(Struct):
    draw: KeyView
    epidemic: KeyView
    outbreak: OutbreakKeyView
    undo: KeyView
    late_epidemic: OptionView | None
    one_card: bool


class ShowingView(Struct):
    # The beats from `at` up to `until` are on show. `moves` rises with each going on or back.
    at: int
    until: int
    moves: int
    # The turn has passed on, but its last card is still on show.
    lingers: bool
    # The last instruction is what the game waits for.
    waits: bool
    instructions: list[Instruction]
    # The index of the one that matters most.
    focus: int
    done: list[str]
    hints: list[str]
    # The events and the role's own plays whose chance is about to pass.
    lapsing: list[str]
    # The known groups on top of the deck that this turn can reach, if the turn is on show.
    on_top: list[tuple[str, ...]]


class NarrationView(Struct):
    speech: str
    cue: Cue | None
    beats: list[BeatView]
    keys: KeysView
    showing: ShowingView
    # The last play in force, and each seat's name.
    latest: str
    seats: list[str]
    in_force: list[str]
    # A sentence for each of those, and one for how this game is won.
    in_force_explained: list[str]
    winning: str
    # What the real cards must include, to go on from a dealt player deck.
    rebuilding: list[str]
    # How to go on without the companion.
    playing_on: list[str]


class BoxChoices(Struct):
    id: str
    name: str
    edition: int
    players: list[int]
    epidemics: tuple[int, ...]
    levels: tuple[str, ...]


class ShelfFacts(Struct):
    shipped: bool
    # False for one that only repeats a choice, or is an example.
    listed: bool
    # "starts" for a starting deck, and "kept" for a campaign that is under way.
    campaign: Literal["starts", "kept"] | None
    # The slips of a box that plays all the same, a line each.
    warnings: str
    # Which of a shipped box's numbers to check against the real one.
    unconfirmed: str


class OpenDeck(Struct):
    deck: Deck
    # To send back with it, so that a change made meanwhile is not lost.
    version: str
    is_own: bool
    colours: dict[str, str]


class PastedCard(DeckCard, frozen=True, kw_only=True):
    names: dict[str, str]
    # It is no known city and has no colour. It may be a slip for the `near` one.
    unsure: bool
    near: DeckCard | None
    # The list itself gives its colour.
    coloured: bool


class ListQuestion(Struct):
    # The name of its answer in `?answers=`.
    key: str
    text: str
    # Each answer and its label. With none, the answer is the `line` corrected, or empty.
    choices: list[tuple[str, str]]
    line: str
    is_open: bool


class PastedDeck(Struct):
    cards: list[PastedCard]
    questions: list[ListQuestion]
    notes: list[str]


class DateChoice(Struct):
    month: int
    attempt: int
    name: str


class CityView(Struct):
    name: str
    spellings: list[str]
    colour: str
    links: tuple[str, ...]
    latitude: float | None
    longitude: float | None


class EventView(Struct):
    name: str
    summary: str


class DrawnView(EventView):
    is_epidemic: bool
    # How many bottom infection cards it takes.
    bottom_cards: int


class RoleChoice(Struct):
    name: str
    refereed: bool
    needs_challenge: str | None


class ChallengeView(Struct):
    id: str
    name: str
    rules: list[str]
    levels: tuple[str, ...]
    clashes_with: list[str]


class ExpansionView(Struct):
    id: str
    name: str
    levels: tuple[str, ...]
    events: int
    roles: dict[str, RoleChoice]
    challenges: list[ChallengeView]


class BoxView(BoxChoices):
    # With those that the expansions' rules add to its own.
    all_players: list[int]
    all_epidemics: tuple[int, ...]
    # The name of each of those.
    difficulties: list[str]
    # The roles that can keep cubes off a city.
    shields: list[str]
    shipped: bool
    outbreak_limit: int
    # What the outbreak marker counts instead, if the box says.
    marker_name: str
    campaign: bool
    has_cures: bool
    # For a Legacy campaign: the dates to choose from, and its next game's, if it knows.
    dates: list[DateChoice]
    due: GameDate | None
    newcomers: tuple[Newcomer, ...]
    # Those that a new city can have.
    city_colours: dict[str, str]
    copies: dict[str, int]
    other_cards: dict[str, str]
    roles: dict[str, str]
    powers: dict[str, list[str]]
    events: dict[str, EventView]
    # The player cards that act as they are drawn, and the effects that can be in force.
    drawn_cards: dict[str, DrawnView]
    effects: dict[str, str]
    strain_colours: list[str]
    # The infection cards after which the bottom one is turned.
    takes_bottom: list[str]
    # Those that a new game can add.
    expansions: list[ExpansionView]
    colours: dict[str, str]
    cubes: dict[str, int]
    cities: dict[str, CityView]


class OddsView(Odds, frozen=True, kw_only=True):
    revision: int
    player_cards: dict[str, float] | None
    shown: ShownRisk


class TipOption(Struct):
    city: str | None
    colour: str | None
    cities: tuple[str, ...]
    changes: list[Change]


class TipView(Struct):
    title: str
    assumes_epidemic: bool
    options: list[TipOption]


class LogLine(Struct):
    type: str
    text: str
    colour: str | None
    is_event: bool


class LogPlay(Struct):
    revision: int
    parent: int | None
    source: str
    kind: str
    can_mend: bool
    commands: tuple[Command, ...]
    lines: list[LogLine]
    # A few words that name it.
    title: str


class LogTurn(Struct):
    turn: int
    seat: str | None
    plays: list[LogPlay]


class Year(Struct):
    """A Legacy campaign's twelve months."""

    # For each, whether each of its finished games was won.
    results: list[list[bool]]
    due: GameDate | None


class GameResult(Struct):
    id: int
    started: str
    edition: int
    # Its name, unless it is an edition.
    box: str | None
    tracking: str
    players: list[str]
    epidemics: int
    set_up: str
    turn: int
    outbreaks: int
    outbreak_limit: int
    epidemics_drawn: int
    cures: dict[str, CureStatus]
    colours: dict[str, str]
    outcome: Outcome | None
    ending: list[str]
    campaign: InCampaign | None
    # In a Legacy campaign. Month 0 is a practice game.
    month: int | None
    attempt: int | None
    date_name: str
    # Some of its plays may have been lost.
    damaged: bool
    # From 2, for a copy that went on differently on another companion.
    copy: int
    marker_name: str


class MostDrawn(Struct):
    cities: tuple[str, ...]
    times: int


class SpacingView(Struct):
    closest: int
    crueller_than: float
    kinder_than: float
    percentile: float


class Talk(Struct):
    """What a game's recap adds to its result."""

    most_drawn: MostDrawn | None
    longest_chain: tuple[str, ...]
    spacing: SpacingView | None
    topics: list[Topic]
    story: list[Chapter]
    deals_cards: bool
    # Finished games only, itself among them.
    same_deal: list[GameResult]


class Results(Struct):
    """The finished games of one difficulty, or of one number of players at it."""

    epidemics: int
    finished: int
    won: int
    players: int | UnsetType = UNSET


class TableRecord(Struct):
    by_players: list[Results]
    # The latest games that ended alike: above 0 if they were won, and below if lost.
    streak: int


class RecoveryView(Struct):
    # Tells one from the next.
    id: str
    lines: list[str]


class RestorePreview(Struct):
    holds: list[str]
    last_played: str | None
    # What each way would do. None if the backup can only be added.
    add: list[str]
    replace: list[str] | None
