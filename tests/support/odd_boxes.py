"""A box at the limits of the format, and states that only a campaign reaches."""

from companion.boxes import edition_box
from companion.boxes.names import make_id
from companion.live.mend import Edit
from companion.rules import NewGame, Position
from companion.rules.commands import Draw
from companion.rules.model.new_game import InfectionPosition
from companion.values import replace
from tests.support.positions import position

LONG_NAME = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogochau"
TWINS = [
    f"The Free and Royal City of {it} Saxony upon the Great River" for it in ("Upper", "Lower")
]
NAMES = [LONG_NAME, *TWINS, "Łódź", "Đà Nẵng", "Şanlıurfa", "W" * 60, "乌" * 60, "Ur", "Tromsø"]
COLOURS = ["a-colour-with-a-name-of-forty-letters-ab", "purple", "aquamarine", "teal"]
COLOURS += ["faded", "blue", "orange", "mmmmmmmmmmmmmmmm"]
LONG = make_id(LONG_NAME)
EXHAUSTED = position(discard=list(edition_box(2).cities))


def extreme_file():
    lines = [
        f'name = "{"An extreme box " * 4}"',
        'id = "extreme"',
        "rate_track = [12]",
        "setup_draw = [3, 2, 1]",
        "outbreak_limit = 100",
        "player_cards = 900",
        "epidemics = [0, 30]",
        "players = [1, 8]",
        "hands = { 1 = 9, 8 = 2 }",
        "[cubes]",
        *(f"{colour} = {999 if at % 2 else 6}" for at, colour in enumerate(COLOURS)),
        '[cards."Wild card"]',
        "copies = 3",
    ]
    for at, name in enumerate(NAMES):
        links = ", ".join(f'"{other}"' for other in NAMES if other != name)
        colour = COLOURS[at % len(COLOURS)]
        lines += [f'[cities."{name}"]', f'colour = "{colour}"', "copies = 3", f"links = [{links}]"]
    return "\n".join(lines).encode()


def start_extreme(rig, top=(), **choices):
    """From set-up, or between turns with these cards or groups on top."""
    box = rig.live.shelf.add(extreme_file(), "extreme.toml", replacing=True)
    ids = {"lodz": next(card for card, it in box.cities.items() if it.names["en"] == "Łódź")}
    groups = tuple(
        tuple(ids.get(card, card) for card in ([it] if isinstance(it, str) else it)) for it in top
    )
    where = Position(infection=InfectionPosition(groups=groups)) if top else None
    game = NewGame(box=box.id, players=8, epidemics=30, seed=1, position=where, **choices)
    rig.live.start(game, "panel")
    rig.wait()


def start_raid(rig):
    rig.live.shelf.add(b'extends = "second-edition"\n[cards.Raid]\ncounts = false', "raids")
    rig.live.start(replace(position(["raid"]), box="raids"), "panel")
    rig.wait()


def mend_to(city):
    def mend(rig):
        edit = Edit("change", rig.live.snapshot.latest.revision, (Draw(city),))
        rig.live.mend([edit], "phone")
        rig.wait()

    return mend
