from fractions import Fraction
from typing import get_args

import pytest
from msgspec.structs import replace

from companion import rules, text
from companion.boxes import edition_box
from companion.rules import Effect, Refusal, effects
from companion.rules.model.refusal import RefusalCode
from companion.rules.queries import known_on_top
from companion.text.story import outcome_text
from tests.support import wording
from tests.support.games import Game, command

WORDS = text.Words()
STATE = Game(edition=1, players=[{"name": "{name} <b>"}, {}]).state
VALUES = {
    "city": "montreal",
    "colour": "red",
    "role": "medic",
    "name": "{x}",
    "field": "cubes",
    "card": "montreal",
    "origin": "montreal",
    "stations": 6,
    "limit": 7,
    "cubes": 2,
    "cards": 2,
    "number": 2,
    "least": 0,
    "most": 3,
    "effect": "one-quiet-night",
    "action": "a role's action",
    "choices": "1, 2",
    "what": "a card",
    "one": "one challenge",
    "another": "another",
    "level": "decks",
    "naming": 1,
    "count": 3,
    "turn": 7,
}
# Each effect, and what its sentence must mention.
EFFECTS = [
    (effects.DrawAnnounced(0, 1, ("chronic-effect",)), ["1 card", "Epidemic", "Chronic Effect"]),
    (effects.PlayerCardsTaken(7, 0), ["7", "{name} <b>"]),
    (effects.CardDrawn("montreal", 2, 3), ["Toronto", "2 of 3"]),
    (effects.EpidemicStruck("lima", 1, 2), ["Epidemic", "Lima"]),
    (effects.Placed("lima", "red", 2), ["Lima", "+2 red"]),
    (effects.Worded("lima", "infection", 2), ["Lima", "2 times"]),
    (effects.Spared("lima", "yellow"), ["Lima", "eradicated"]),
    (effects.BrokeOut("cairo", "black", 5), ["Cairo", "5"]),
    (effects.Intensified(10), ["10 discards"]),
    (effects.Reshuffled(48), ["discards"]),
    (effects.NightWasQuiet(), ["nothing is infected"]),
    (effects.TurnEnded(7), ["7"]),
    (effects.Cured("red"), ["Cured", "red"]),
    (effects.Eradicated("red"), ["Eradicated", "red"]),
    (effects.EventPlayed("resilient-population", "lima"), ["Resilient Population", "Lima"]),
    (effects.ForecastOrdered(("lima", "cairo")), ["Lima, Cairo"]),
    (effects.Corrected(command("set-active", seat=1)), ["Player 2"]),
    (effects.OutbreakCounted(3), ["Outbreak 3"]),
    (effects.BottomDrawn("lima"), ["Lima", "bottom"]),
    (effects.InfectionCardMoved("lima", "bottom-aside"), ["Lima", "aside"]),
    (effects.SecondColour("lima", "purple"), ["Lima", "purple"]),
    (effects.HeldCardActs("lima", "patient-zero"), ["Patient Zero: Lima"]),
    (effects.Looked("lima", 2, 3), ["2", "Lima"]),
    (effects.Reminded("hinterlands"), ["Hinterlands die"]),
    (effects.CardResolved("hidden-pocket", idle=True), ["Hidden Pocket", "nothing"]),
    (effects.StrainNamed("red"), ["strain is red"]),
    (effects.ToppedUp("purple", 2), ["Add 1 purple", "exactly 2 purple"]),
    (effects.CubesLost("red", 4), ["4 red", "supply"]),
    (effects.Resurfaced("red"), ["No longer eradicated: red"]),
    (effects.EpidemicsPlaced(4, (1, 3)), ["1, 3"]),
    (effects.SamplesChanged(1, "red", -3), ["Player 2 returns 3 red"]),
    (effects.Recovered(1, "lima"), ["Player 2", "Lima", "discards"]),
    (effects.RoleChanged(1, "generalist"), ["Player 2", "Generalist"]),
    (effects.Mended(), ["mended"]),
    (effects.ShuffledAnew(), ["shuffled"]),
    (effects.Rewound(), ["epidemic"]),
    (effects.GoesFirst(1), ["Player 2 starts"]),
    (effects.Received(1, ("lima", "hidden")), ["Player 2", "1 card, Lima"]),
    (effects.Discarded(1, "airlift"), ["Player 2", "Airlift"]),
    (effects.Moved(1, "lima", "cairo", "charter-flight", "lima"), ["to Cairo", "Lima card"]),
    (effects.Built("lima", "cairo"), ["Cairo moved to Lima"]),
    (effects.Treated(1, "lima", "red", 2), ["2 red", "Lima"]),
    (effects.Shared(1, 0, "lima"), ["Player 2 gave Lima"]),
    (effects.Stored(1, "forecast"), ["Forecast"]),
    (effects.Passed(1), ["Player 2 passed"]),
    (effects.Blocked("lima", "red", 1), ["Lima: no cube"]),
    (effects.Overruled("not-on-top"), ["Accepted"]),
    (effects.Ended("cubes"), ["Lost", "cubes"]),
]


def told(game):
    """The first thing that the last play tells."""
    return wording.told(*game.last_play)[0][0]


def test_every_refusal_has_a_sentence_of_its_own():
    sentences = [
        text.error_text(WORDS, Refusal(code, where="deck", **VALUES), STATE.box)
        for code in get_args(RefusalCode)
    ]
    assert len(set(sentences)) == len(sentences)
    assert [it for it in sentences if not it.endswith(".") or "montreal" in it] == []


@pytest.mark.parametrize(("where", "says"), [("discard", "discard pile"), ("removed", "left")])
def test_a_misplaced_card_is_located(where, says):
    refusal = Refusal("not-on-top", city="lima", where=where)
    assert says in text.error_text(WORDS, refusal, STATE.box)


def test_every_effect_has_a_sentence_that_gives_its_facts():
    assert {type(effect) for effect, _ in EFFECTS} == set(get_args(Effect))
    for effect, facts in EFFECTS:
        sentence = text.effect_text(WORDS, STATE, effect)
        assert all(fact in sentence for fact in facts), sentence


def test_a_card_says_the_same_whatever_its_city_may_hold():
    empty, full = (Game(position={"cubes": it}) for it in ({}, {"cairo": {"black": 3}}))
    for game in (empty, full):
        game.send("draw", city="cairo")
    it = told(full)
    assert (it.heading, it.title, it.steps) == ("Card 1 of 2", "Cairo", ("Add 1 black",))
    assert it == told(empty)


@pytest.mark.parametrize(
    ("groups", "reached", "said"),
    [
        ([], 0, ()),
        ([["cairo", "lima"], ["paris"]], 1, ("On top: Cairo, Lima",)),
        ([["lima"], ["essen", "paris"], ["tokyo"]], 2, ("On top: Lima, then Essen, Paris",)),
    ],
)
def test_a_turn_names_each_known_group_that_its_step_will_reach(groups, reached, said):
    state = Game(position={"infection": {"groups": groups}}).state
    assert [*map(list, known_on_top(state))] == groups
    assert [*map(list, known_on_top(state, this_turn=True))] == groups[:reached]
    assert text.prompt_instruction(WORDS, state).notes == said


@pytest.mark.parametrize(
    ("shields", "cure", "notes"),
    [
        ([], "none", ()),
        (["medic"], "none", ()),
        (["quarantine-specialist"], "none", ("unless shielded",)),
        ([], "cured", ("if black is on the board",)),
        (["medic"], "cured", ("unless shielded", "if black is on the board")),
        (["medic"], "eradicated", ()),
    ],
)
def test_a_card_warns_only_of_what_could_stop_its_cube(shields, cure, notes):
    game = Game(shields=shields, position={"cures": {"black": cure}})
    game.send("draw", city="cairo")
    assert told(game).notes == notes


def test_no_shield_is_mentioned_during_set_up():
    game = Game(shields=["quarantine-specialist"])
    game.send("draw", city="chicago")
    assert (told(game).steps, told(game).notes) == (("Add 3 blue",), ())


def test_an_uncertain_chance_never_reads_as_certain():
    chances = [0, Fraction(1, 1000), Fraction(1, 3), Fraction(999, 1000), 1]
    assert [text.percent(it) for it in chances] == ["0%", "<1%", "33%", ">99%", "100%"]


def test_a_game_without_epidemics_is_set_up_without_piles():
    state = rules.start(replace(edition_box(2), epidemics=(0,)), rules.NewGame(epidemics=0))
    assert text.prompt_instruction(WORDS, state).steps == ("Deal 2 player cards each",)


def test_a_win_by_hand_claims_no_cures():
    assert outcome_text(WORDS, STATE, "won") == "The game is won"
