"""A game's result, its recap and the plays of its log, as the page reads them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from companion import narration
from companion.boxes import edition_box
from companion.boxes.campaigns import Campaign
from companion.live import Entry, GameSummary
from companion.live.mend import can_mend
from companion.live.recap import Recap
from companion.rules import Effect, State, commands, effects
from companion.rules.model.new_game import MONTHS
from companion.storage.model import Result
from companion.text import (
    Words,
    colour_name,
    effect_text,
    play_text,
    seat_name,
)
from companion.text.choices import date_name
from companion.text.names import box_name
from companion.text.own_words import own_words
from companion.text.prompts import ending_lines
from companion.text.recap import recap_topics, set_up_text, story
from companion.values import replace
from web.services import services, words
from web.views.schemas import (
    GameResult,
    LogLine,
    LogPlay,
    MostDrawn,
    Results,
    SpacingView,
    TableRecord,
    Talk,
    Year,
)

OF_EVENTS = (effects.EventPlayed, effects.ForecastOrdered, effects.StepSkipped)


def wins_by_difficulty(results: list[Result]) -> list[Results]:
    finished = Counter(it.epidemics for it in results)
    won = Counter(it.epidemics for it in results if it.won)
    return [Results(it, finished[it], won[it]) for it in sorted(finished)]


def table_record(results: list[Result]) -> TableRecord:
    by_players = [
        replace(some, players=players)
        for players in sorted({it.players for it in results})
        for some in wins_by_difficulty([it for it in results if it.players == players])
    ]
    won, run = next(groupby(it.won for it in reversed(results)), (True, ()))
    return TableRecord(by_players, len([*run]) * (1 if won else -1))


def year(campaign: Campaign) -> Year:
    results: list[list[bool]] = [[] for _ in range(MONTHS)]
    for played in campaign.games.values():
        if played.date and played.won is not None:
            results[played.date.month - 1].append(played.won)
    return Year(results, campaign.due)


def talk_view(game_id: int, state: State, recap: Recap) -> Talk:
    it, alike = recap.spacing, services().live.history.of_one_deal(game_id)
    shares = it and map(float, (it.crueller_than, it.kinder_than, it.percentile))
    return Talk(
        most_drawn=MostDrawn(recap.most_drawn, recap.times) if recap.most_drawn else None,
        longest_chain=recap.chain,
        spacing=SpacingView(it.closest, *shares) if it and shares else None,
        topics=recap_topics(words(), state, recap),
        story=story(words(), state, recap),
        deals_cards=state.table.deals_cards,
        same_deal=list(map(game_result, alike)),
    )


def game_result(game: GameSummary) -> GameResult:
    language, state = words(), game.state
    date = game.campaign.date if game.campaign else None
    is_edition = state.box.name == edition_box(state.box.edition).name
    return GameResult(
        id=game.id,
        started=game.started,
        edition=state.box.edition,
        box=None if is_edition else box_name(language, state.box),
        tracking=state.table.tracking,
        players=[seat_name(language, state, seat) for seat in range(len(state.players))],
        epidemics=state.table.epidemics,
        set_up=set_up_text(language, state),
        turn=state.turn,
        outbreaks=state.outbreaks,
        outbreak_limit=state.box.outbreak_limit,
        epidemics_drawn=state.epidemics,
        cures=state.cures,
        colours={colour: colour_name(language, colour) for colour in state.box.colours},
        outcome=state.outcome,
        ending=list(ending_lines(language, state)) if state.outcome else [],
        campaign=game.campaign,
        month=date.month if date else None,
        attempt=date.attempt if date else None,
        date_name=date_name(language, date.month, date.attempt) if date else "",
        damaged=game.damaged,
        copy=game.copy,
        marker_name=own_words(language, state.box, "outbreak"),
    )


def with_turns(timeline: Iterable[Entry]) -> Iterator[tuple[int, State, Entry]]:
    """Each play with its turn, and the state that it was made in. Set-up is turn 0."""
    turn = None
    for before, play in pairwise(timeline):
        # A mend is not played in a turn, and a last card's outbreak comes once its turn is over.
        late = all(isinstance(it, commands.Outbreak) for it in play.commands)
        if turn is None or not late or effects.Rewound() in play.effects:
            turn = 0 if before.state.phase == "setup" else before.state.turn
        yield turn, before.state, play


def log_play(language: Words, before: State, play: Entry) -> LogPlay:
    lines = [
        LogLine(
            str(it.__struct_config__.tag),
            effect_text(language, play.state, it),
            _colour(play.state, it),
            isinstance(it, OF_EVENTS),
        )
        for it in narration.logged(before, play.effects)
    ]
    mends = bool(play.commands) and can_mend(before)
    title = play_text(language, play.state, play.effects, most=2)
    return LogPlay(
        play.revision, play.parent, play.source, play.kind, mends, play.commands, lines, title
    )


def _colour(state: State, effect: Effect) -> str | None:
    if isinstance(effect, effects.CardDrawn | effects.BottomDrawn):
        return state.box.colour_of(effect.city)
    return getattr(effect, "colour", None)
