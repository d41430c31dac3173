"""Every screen of the gallery, each reached by pressing keys in a real game."""

from msgspec.structs import replace

from companion.live import StorageError
from companion.narration import Narration
from companion.rules import NewGame, Position
from companion.rules.commands import (
    Cure,
    Draw,
    DrawBottom,
    Drive,
    Event,
    Pass,
    SetRate,
    Treat,
)
from hardware.controller import Play
from tests.support import odd_boxes
from tests.support.panel_host import invitation
from tests.support.positions import position, refereed
from tools.deal_scenes import DEAL_SCENES
from tools.expansion_scenes import EXPANSION_SCENES
from tools.scene import Scene, by_step, drifted, in_menu, page, phone
from tools.wifi_scenes import WIFI_SCENES

SIX = ["cairo", "lima", "paris", "tokyo", "essen", "miami"]
FULL = {"black": 3}
NEW = NewGame(seed=1)
SEASON_2 = NewGame(box="legacy_season_2", seed=1, position=Position())
PLAIN = position(SIX, {"tokyo": {"red": 2}}, discard=["madrid", "sydney", "bogota"])
LATER = position(SIX, drawn=2)
SHIELDED = position(SIX, shields=("quarantine-specialist",))
MANY_KNOWN = position([[*SIX, "ho-chi-minh-city", "madrid", "bogota", "sydney", "st-petersburg"]])
SECOND_EPIDEMIC = position(SIX, bottom="sao-paulo", epidemics=1, drawn=12)
ONE_FULL = position(SIX, {"cairo": FULL})
TWO_FULL = position(["algiers"], {"algiers": FULL, "cairo": FULL, "tokyo": {"red": 1}})
EPIDEMIC = position(bottom="sao-paulo")
REAL = position([SIX], infection_deck="real")
CAVEATS = position(
    ["ho-chi-minh-city"],
    {"tokyo": {"red": 1}},
    cures={"red": "cured"},
    shields=("quarantine-specialist",),
)


def invited(to):
    return lambda panel: setattr(panel.host, "invites", to)


def full_disk(panel):
    panel.controller.refused(Play((Draw(),), 1), StorageError("full"), panel.clock.now)


def card_without_a_city(panel):
    """A step in which the card on show has been taken away, as only a correction can."""
    snapshot = panel.live.snapshot
    panel.controller.changed(
        replace(snapshot, state=replace(snapshot.state, card=None), narration=Narration()),
        panel.clock.now,
    )


def damage(panel):
    what = panel.words.say("They are set aside, not deleted. The companion starts afresh.")
    panel.controller.announce(panel.words.say("Saved games damaged"), what, panel.clock.now)


RISKY = position(
    [("cairo", "ho-chi-minh-city", "lima", "paris")],
    {"cairo": {"black": 3}, "algiers": {"black": 3}, "lima": {"yellow": 2}},
    discard=("essen", "tokyo"),
    outbreaks=6,
    assistance="all",
)


def odds_not_ready(panel):
    panel.odds = lambda: None


def too_large(panel):
    odds = replace(panel.odds(), absent="too-large", range=None)
    panel.odds = lambda: odds


def extreme(*top, **choices):
    return lambda panel: odd_boxes.start_extreme(panel, top, **choices)


HONG_KONG = position(["hong-kong"], {"hong-kong": {"red": 3}}, outbreaks=2)
FOUR_CARDS = position(
    ["lima", "cairo", "ho-chi-minh-city", "paris"],
    {"cairo": FULL},
    epidemics=5,
    drawn=42,
)
CHECK = (drifted, page("risk"), "outbreak")
DECKS = position(SIX, tracking="decks")
REAL_CARDS = {"player_deck": "real"}
ACTING = refereed(SIX, {"atlanta": {"blue": 2}})
MEDIC = refereed(SIX, {"chicago": {"blue": 2}}, ana={"role": "medic"}, cures={"blue": "cured"})
ACTED = refereed(SIX, actions_left=0)
GUARD = {"role": "quarantine-specialist", "city": "essen"}
CHAIN = refereed(SIX, {"cairo": FULL, "algiers": FULL}, ben=GUARD, actions_left=0)
LONG_CHAIN = refereed(
    SIX, dict.fromkeys(("cairo", "algiers", "istanbul"), FULL), ben=GUARD, actions_left=0
)
SEVEN = ("lagos", "osaka", "delhi", "milan", "seoul", "taipei", "one-quiet-night")
# With two players the first pile has 10 cards, so the last two hold its epidemic if none has come.
DUE = {"drawn": 8, "actions_left": 0, "bottom": "sao-paulo"}

SECTIONS = {
    "Setting up": (
        Scene("first-game", "The first start", None),
        Scene("change", "Changing it", None, ("outbreak",)),
        Scene("new-game", "It names what is not the default", REAL, in_menu("new-game")),
        Scene("table", "Setting the table", NEW),
        Scene("setup", "A set-up card", NEW, ("draw",)),
    ),
    "A turn": (
        Scene("first-turn", "The first turn's hint", NEW, ("draw",) * 10),
        Scene("turn", "Between turns", PLAIN, ("draw",) * 3),
        Scene("turn-many", "With many cards known", MANY_KNOWN),
        Scene("card", "An infection card", LATER, ("draw",)),
        Scene("last-card", "A turn's last", LATER, ("draw", "draw")),
        Scene("first-card", "The game's first, with its hints", SHIELDED, ("draw",)),
        Scene("card-caveats", "Small print, when it first matters", CAVEATS, ("draw",)),
        Scene("outbreak", "An outbreak", TWO_FULL, ("draw", "outbreak")),
        Scene("suspects", "Following a chain", TWO_FULL, ("draw", *("outbreak",) * 2)),
        Scene("outbreak-wide", "Six neighbours", HONG_KONG, ("draw", "outbreak")),
        Scene("no-outbreak", "With no city to break out", NEW, ("draw", "outbreak")),
        Scene("epidemic", "An epidemic", EPIDEMIC, ("epidemic",)),
        Scene("intensify", "The first one's hint", EPIDEMIC, ("epidemic", "draw")),
        Scene(
            "later-epidemic", "A later one", SECOND_EPIDEMIC, ("draw", "draw", "draw", "epidemic")
        ),
        Scene("picker", "Naming a real card", REAL, ("draw",)),
        Scene("infect", "In mid-step with no card to show", PLAIN, ("draw", card_without_a_city)),
        Scene("won", "A win", PLAIN, in_menu("corrections", "end-game", "won")),
        Scene("lost", "A loss", position(SIX, {"cairo": FULL}, outbreaks=7), ("draw", "outbreak")),
    ),
    "One press a step": (
        Scene("step-setup", "Setting up", NEW, (by_step, "draw")),
        Scene("step-two", "Two cards", LATER, (by_step, "draw")),
        Scene("step", "Four cards", FOUR_CARDS, (by_step, "draw")),
        Scene(
            "step-rest",
            "After an outbreak",
            FOUR_CARDS,
            (by_step, "draw", "outbreak", ">cairo cairo", "draw"),
        ),
    ),
    "Cures and events": (
        Scene("menu", "The menu", PLAIN, ("draw", *in_menu())),
        Scene("which-cure", "No row is chosen until you move", PLAIN, in_menu("cure")),
        Scene("cured", "After a cure", PLAIN, in_menu("cure", "cure red")),
        Scene("eradicate", "Eradication, later", CAVEATS, in_menu("cure", "eradicate")),
        Scene(
            "shown-before", "Back at a card", PLAIN, ("draw", *in_menu("event", "one-quiet-night"))
        ),
        Scene(
            "shown-before-chain",
            "Back at an outbreak, after a phone's change",
            TWO_FULL,
            ("draw", "outbreak", lambda panel: panel.phone(Cure("red"))),
        ),
        Scene("forecast", "Forecast", PLAIN, in_menu("event", "forecast")),
        Scene("quiet", "One Quiet Night", PLAIN, (*in_menu("event", "one-quiet-night"), "draw")),
    ),
    "Tracking everything": (
        Scene("full-new-game", "Choosing it", None, ("outbreak", ">referee", ">tracking")),
        Scene(
            "full-table", "Setting the table", replace(NEW, tracking="full", player_deck="dealt")
        ),
        Scene("full-turn", "A turn begins", ACTED, ("draw",) * 4),
        Scene("full-action", "After an action", ACTING, (phone(Drive("chicago")),)),
        Scene("end-actions", "Draw, with actions left", ACTING, (phone(Pass()), "draw")),
        Scene("drawn", "The player cards are drawn", ACTED, ("draw",)),
        Scene(
            "name-cards",
            "With a real player deck",
            refereed(SIX, actions_left=0, game=REAL_CARDS),
            ("draw",),
        ),
        Scene(
            "hand-limit",
            "Too many cards",
            refereed(SIX, ana={"hand": SEVEN}, actions_left=0),
            ("draw",),
        ),
        Scene(
            "epidemic-drawn",
            "A dealt epidemic, with real infection cards",
            refereed(infection_deck="real", **DUE),
            ("draw",),
        ),
        Scene(
            "blocked",
            "A shielded city",
            refereed(["paris"], ben=GUARD, actions_left=0),
            ("draw", "draw"),
        ),
        Scene("full-chain", "A whole chain", CHAIN, ("draw", "draw")),
        Scene("full-chain-long", "A longer one, on its second page", LONG_CHAIN, ("draw",) * 3),
        Scene(
            "full-epidemic-chain",
            "An epidemic that breaks out",
            refereed(cubes={"sao-paulo": {"yellow": 1}}, **DUE),
            ("draw",),
        ),
        Scene(
            "full-shown-before",
            "Back at a chain, after an event",
            refereed(
                SIX,
                {"cairo": FULL, "algiers": FULL},
                ben={"hand": ("airlift",)},
                actions_left=0,
            ),
            ("draw", "draw", phone(Event("airlift", "lima", pawn=0))),
        ),
        Scene(
            "full-undo",
            "An undo",
            ACTING,
            (phone(Treat("blue"), Drive("chicago")), "undo"),
        ),
        Scene("cleared", "The Medic reaches cured cubes", MEDIC, (phone(Drive("chicago")),)),
        Scene("only-cubes", "Giving it up", ACTING, in_menu("corrections", "only-cubes")),
    ),
    "Tracking only the decks": (
        Scene("decks-undo", "Taking one back", DECKS, ("draw", "outbreak", "undo")),
        Scene("decks-cures", "The cures", DECKS, (page("diseases"),)),
    ),
    "Other boxes and campaigns": (
        Scene("boxes", "Choosing a box", None, ("outbreak", ">more", ">box")),
        Scene("own-words", "A box's own words", SEASON_2, ("draw",)),
        Scene("own-epidemic", "Its epidemic", SEASON_2, ("epidemic",)),
        Scene("own-marker", "Its marker", SEASON_2, ("draw", "outbreak")),
        Scene(
            "own-step",
            "Its step, at a press",
            SEASON_2,
            (by_step, "draw"),
        ),
        Scene("own-turn", "Between its turns", SEASON_2),
        Scene("campaign-next", "A campaign's next game", SEASON_2, in_menu("new-game")),
        Scene("free-card", "A card that does not count", None, (odd_boxes.start_raid, "draw")),
        Scene("many-piles", "30 epidemics", None, (extreme(),)),
        Scene("long-name", "A name of 60 letters", None, (extreme(odd_boxes.LONG), "draw")),
        Scene("plain-letters", "Łódź, whose Ł the font lacks", None, (extreme("lodz"), "draw")),
        Scene("not-a-city", "A card that is not a city", None, (extreme("wild-card"), "draw")),
        Scene(
            "copies",
            "Several copies",
            None,
            (extreme(("lodz",) * 3 + ("wild-card",)), page("on-top")),
        ),
        Scene(
            "long-step",
            "After 12 cards",
            None,
            (extreme("lodz", tracking="decks"), *("draw",) * 13),
        ),
        Scene("bottom", "A card from the bottom", EPIDEMIC, (phone(DrawBottom()),)),
        Scene("rate-changed", "A changed rate", PLAIN, (phone(SetRate(5, 2)),)),
        Scene("reshuffle", "The deck has run out", odd_boxes.EXHAUSTED, ("draw",)),
        Scene("mended", "After mending", REAL, ("draw", ">cairo", odd_boxes.mend_to("lima"))),
        Scene("too-large", "Too large for odds", RISKY, (too_large, page("risk"))),
    ),
    "Mistakes": (
        Scene("undo", "An undo", PLAIN, ("draw", "undo")),
        Scene("undo-twice", "Two in a row", PLAIN, ("draw", "draw", "undo", "undo")),
        Scene("undo-chain", "An outbreak's undo", ONE_FULL, ("draw", "outbreak", "undo")),
        Scene("whose", "Epidemic, on a step's last card", PLAIN, ("draw", "draw", "epidemic")),
        Scene(
            "rewound", "It was the last player's", PLAIN, ("draw", "draw", "epidemic", ">this-turn")
        ),
        Scene(
            "last-players",
            "Epidemic, on an epidemic's screen",
            SECOND_EPIDEMIC,
            ("draw", "draw", "draw", "epidemic", "epidemic"),
        ),
        Scene("overdue", "An overdue epidemic", position(drawn=8), ("draw", "down")),
        Scene(
            "restarted", "After a restart", PLAIN, ("draw", "draw", lambda panel: panel.restart())
        ),
        Scene("undo-real", "An undo with a real deck", REAL, ("draw", ">cairo", "undo")),
        Scene(
            "refusal",
            "An entry that the companion doubts",
            REAL,
            ("draw", ">other", ">red", ">osaka"),
        ),
        Scene("counts", "Corrections", PLAIN, in_menu("corrections")),
        Scene("count", "A true count", ONE_FULL, in_menu("corrections", "outbreaks")),
        Scene("colours", "Correcting a cure", CAVEATS, in_menu("corrections", "cures")),
        Scene("cure-status", "Its new status", CAVEATS, in_menu("corrections", "cures", "red")),
        Scene("seats", "Whose turn", PLAIN, in_menu("corrections", "turn")),
        Scene("missed-turn", "A missed turn", PLAIN, in_menu("corrections", "missed-turn")),
        Scene("end-game", "Ending by hand", PLAIN, in_menu("corrections", "end-game")),
        Scene(
            "resume",
            "An earlier game",
            PLAIN,
            (*in_menu("new-game"), "draw", *in_menu("new-game"), "outbreak", ">resume"),
        ),
    ),
    "Pages": (
        Scene("odds", "The likeliest cards", RISKY, (page("odds"),)),
        Scene("unchecked", "Before a board check", RISKY, CHECK[:2]),
        Scene("check", "The board check", RISKY, (*CHECK, ">cairo black")),
        Scene("risk", "After it, with all odds on", RISKY, (*CHECK, ">cairo black", ">done")),
        Scene("treated", "A full city is treated", RISKY, (page("risk"), "outbreak")),
        Scene("working", "While a slow Pi thinks", RISKY, (odds_not_ready, "down", "down")),
        Scene("assistance", "How much to show", RISKY, in_menu("settings", "odds")),
        Scene("counters", "The counters", PLAIN, (page("counters"),)),
        Scene("diseases", "Supply and cures", CAVEATS, (page("diseases"),)),
        Scene("discards", "The discard pile", PLAIN, (page("discards"),)),
        Scene("on-top", "Known cards on top", PLAIN, (page("on-top"),)),
        Scene(
            "recent",
            "Recent instructions",
            ONE_FULL,
            ("draw", "outbreak", "draw", "draw", "up", "up"),
        ),
        Scene(
            "join",
            "Joining",
            None,
            (
                "menu",
                ">join",
            ),
        ),
        Scene(
            "join-long",
            "With a long table code",
            None,
            (invited(invitation(code="our-friday-night-pandemic-table")), "menu", ">join"),
        ),
        Scene(
            "join-text",
            "Its next page",
            None,
            (invited(invitation(code="our-friday-night-pandemic-table")), "menu", ">join", "down"),
        ),
        Scene("no-network", "Before the network is up", None, (invited(None), "menu", ">join")),
    ),
    "Its own Wi-Fi": WIFI_SCENES,
    "Dealt epidemics, and after the game": DEAL_SCENES,
    "Expansions": EXPANSION_SCENES,
    "The companion": (
        Scene(
            "settings",
            "Settings",
            None,
            (
                "menu",
                ">settings",
            ),
        ),
        Scene(
            "shut-down",
            "Shutting down",
            None,
            (
                "menu",
                ">shut-down",
            ),
        ),
        Scene("goodbye", "When to unplug", None, ("menu", ">shut-down", "outbreak")),
        Scene("not-saved", "A full disk", PLAIN, (full_disk,)),
        Scene("notice", "A notice at start", None, (damage,)),
    ),
    "Other boards": (
        Scene("bonnet", "Adafruit Bonnet", PLAIN, ("draw",), "adafruit-bonnet"),
        Scene("breadboard", "Breadboard", PLAIN, in_menu(), "breadboard"),
        Scene("simulated", "Simulated", ONE_FULL, ("draw",), "simulated"),
        Scene("simulated-turn", "Simulated, between turns", PLAIN, (), "simulated"),
    ),
}
SCENES = [scene for scenes in SECTIONS.values() for scene in scenes]
