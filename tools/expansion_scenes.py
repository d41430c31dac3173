"""The gallery's screens that only the expansions have."""

from companion.rules import NewGame, Seat
from companion.rules.commands import Drive, Event
from tests.support.positions import position, refereed
from tools.scene import Scene, by_step, drifted, in_menu, page, phone

STRAIN, MUTATION = ("virulent-strain",), ("mutation",)
BOTH = STRAIN + MUTATION
ALL_LASTING = (
    "chronic-effect", "complex-molecular-structure", "government-interference", "rate-effect",
    "slippery-slope", "highly-contagious", "resistant-to-treatment",
)  # fmt: skip
SOME = {"lima": {"yellow": 1, "purple": 2}, "santiago": {"yellow": 3}, "paris": {"purple": 1}}


def expanded(*top, challenges, tracking="cubes", cubes=None, **fields):
    cubes = cubes if tracking == "cubes" else None
    return position(top, cubes, challenges=challenges, tracking=tracking, **fields)


def strained(*top, in_force=(), challenges=STRAIN, **fields):
    return expanded(*top, challenges=challenges, strain="yellow", in_force=in_force, **fields)


def emergency(*top, **fields):
    return expanded(*top, challenges=("emergency-events",), tracking="decks", **fields)


SETUP = NewGame(players=5, epidemics=7, challenges=BOTH, infection_deck="real")
FIRST = expanded(challenges=STRAIN, bottom="tokyo")
LOOKS = expanded(
    "lima",
    "cairo",
    challenges=(),
    expansions=("on-the-brink", "state-of-emergency"),
    players=(Seat(name="Ana", role="troubleshooter"), Seat()),
)
CHRONIC = strained(
    "lima", "paris", "cairo", in_force=("chronic-effect",), cubes=SOME, challenges=BOTH
)
CONTAGIOUS = strained(
    "santiago",
    in_force=("highly-contagious", "slippery-slope"),
    cubes={"santiago": {"yellow": 3}, "lima": {"yellow": 2}},
)
POCKET = strained(bottom="lima", discard=("lagos", "miami"), cures={"yellow": "eradicated"})
MUTATES = expanded("mutation", "paris", challenges=MUTATION, cubes=SOME)
SUPERBUG = expanded("superbug", "paris", "lima", challenges=("superbug",), tracking="decks")
ARRIVES = refereed(
    cubes={"miami": {"yellow": 3}, "lima": {"yellow": 1}},
    ana={"role": "containment-specialist", "hand": ("remote-treatment",)},
    game={"expansions": ("on-the-brink",)},
)

EXPANSION_SCENES = (
    Scene(
        "expansions",
        "Choosing them",
        None,
        ("outbreak", ">more", ">on-the-brink", ">virulent-strain"),
    ),
    Scene("table-expanded", "Building that player deck", SETUP),
    Scene("table-expanded-2", "Its next page", SETUP, ("draw",)),
    Scene("which-epidemic", "Which epidemic came", FIRST, ("epidemic",)),
    Scene("which-strain", "The strain", FIRST, ("epidemic", ">chronic-effect", "draw")),
    Scene("strain-turn", "Effects stay in sight", strained(in_force=ALL_LASTING[:1])),
    Scene("strain-turn-many", "Even many", strained(in_force=ALL_LASTING)),
    Scene("in-force", "Their page", strained(in_force=ALL_LASTING[:2]), (page("in-force"),)),
    Scene(
        "top-up",
        "An effect at once",
        strained(bottom="lima", cubes={"miami": {"yellow": 1}}),
        ("epidemic", ">uncounted-populations", "draw"),
    ),
    Scene("pocket", "The strain returns", POCKET, ("epidemic", ">hidden-pocket", "draw")),
    Scene("conditions", "Cubes that depend on the board", CHRONIC, (drifted, "draw")),
    Scene("conditions-step", "The same, a step at a time", CHRONIC, (by_step, drifted, "draw")),
    Scene("contagious", "Two cubes a neighbour", CONTAGIOUS, ("draw", "outbreak")),
    Scene("which-card", "With Mutation events", MUTATES, ("epidemic",)),
    Scene("mutation", "A Mutation card", MUTATES, ("draw",)),
    Scene("mutation-event", "A Mutation event", MUTATES, ("epidemic", ">the-mutation-spreads")),
    Scene("look-offered", "The Troubleshooter's turn", LOOKS),
    Scene("look", "Her look", LOOKS, in_menu("event", "look-ahead")),
    Scene("rumor", "Infection Rumor", LOOKS, (*in_menu("event", "infection-rumor"), "draw")),
    Scene("planning", "Resource Planning", LOOKS, in_menu("event", "resource-planning")),
    Scene(
        "patient-zero",
        "Patient Zero",
        emergency("paris", bottom="lima"),
        ("epidemic", ">patient-zero"),
    ),
    Scene(
        "patient-zero-step",
        "Its cube, ahead of the step",
        emergency("paris", bottom="lima"),
        ("epidemic", ">patient-zero", "draw"),
    ),
    Scene(
        "unknown-card", "A card that is left to you", emergency(), ("epidemic", ">time-runs-out")
    ),
    Scene("superbug", "After a Superbug card", SUPERBUG, ("draw",)),
    Scene(
        "hinterlands",
        "The Hinterlands die",
        expanded("paris", challenges=("hinterlands",), tracking="decks"),
        ("draw",),
    ),
    Scene("thinned", "The Containment Specialist", ARRIVES, (phone(Drive("miami")),)),
    Scene("which-cube", "Remote Treatment", ARRIVES, (phone(Event("remote-treatment")), "draw")),
)
