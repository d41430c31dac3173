"""The obedient table's eyes and thumb on the phone page, in a browser."""

import random
import re
from contextlib import ExitStack, closing

from tests.support.browser import Visitor
from tests.support.phone import IDLE, SETTLED, Phone
from tests.support.rulebook import CITIES
from tests.support.server import serving

# The stage's instructions that are in sight, top first. The cards on top are none.
BLOCKS = """() => [...document.querySelectorAll(".stage-part:not([hidden])")].map((part) =>
  [...part.children].filter((it) => !it.matches(".stage-cards, .stage-heading, [hidden]"))
    .map((it) => it.matches("h3") ? it.innerText.replace(it.querySelector("small")?.innerText, "")
      : it.innerText).join(" "))"""
ASKED = {
    "Whose epidemic?": "whose",
    "is overdue": "overdue",
    "End actions": "end-actions",
    "Lose the game": "end-actions",
    "A tie": "strain",
    "Which comes first": "order",
    "Now the other card": "order",
    "bottom card?": "bottom",
    " is…": "top",
    "Which card came?": "which",
    "most cubes out?": "strain",
    "Discard which card?": "discard",
}


class AtAPhone:
    def __init__(self, browser, folder, new_game, **habits):
        self.folder, self.rng = folder, random.Random(new_game.seed)
        self.server, self.rest = ExitStack(), ExitStack()
        self.client = self.server.enter_context(serving(folder))
        self.live.start(new_game, "phone")
        self.live.change_habits(habits, "phone")
        self.visitor = self.rest.enter_context(closing(Visitor(browser, self.client.port)))
        self.phone = Phone(self.visitor.open, self.client)

    @property
    def live(self):
        return self.client.live

    def close(self):
        self.rest.close()
        self.server.close()
        assert self.visitor.faults == []

    def restart(self):
        self.server.close()
        self.client = self.server.enter_context(serving(self.folder, self.client.port))
        self.phone.client = self.client
        with self.phone.page.expect_response("**/api/join*"):
            self.phone.page.reload()
        self.phone.catch_up()

    def blocks(self):
        return self.phone.page.evaluate(BLOCKS)

    def page(self):
        """This screen is tall enough to show all of a revision at once."""
        assert self.phone.page.locator(".stage-pager").is_hidden()
        return self.live.snapshot.revision

    def asks(self):
        title = self.phone.page.evaluate(
            "[...document.querySelectorAll('dialog[open] h2')].at(-1)?.textContent ?? ''"
        )
        return next((asked for sign, asked in ASKED.items() if sign in title), None)

    def has_more(self):
        return False

    def is_held_back(self):
        return not self.is_resting()

    def is_resting(self):
        return self.phone.page.locator(".control-draw b").inner_text() != "Next"

    def tap(self, target):
        """One tap in four is a double tap, on whatever is then at that place."""
        phone = self.phone
        target = phone.page.locator(target) if isinstance(target, str) else target
        target.wait_for()
        phone.wait()
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        phone.page.mouse.click(*spot)
        self._settle()
        if self.rng.random() < 0.25:
            phone.wait(self.rng.randint(120, 300))
            phone.page.mouse.click(*spot)
            self._settle()

    def draw(self):
        self.tap(".control-draw")

    def epidemic(self):
        self.tap(".control-epidemic")

    def undo(self):
        self.tap(".control-undo")

    def more(self, row):
        self.tap(".control-more")
        self.tap(f".more-{row}")

    def redo(self):
        self.more("redo")

    def outbreak(self, city, card, colour=None):
        self.tap(".control-outbreak")
        if self.phone.sheet.count():
            name = CITIES[city]["name"]
            cause = "its " if city == card else f"from the {CITIES[card]['name']} card"
            self.choose(re.compile(f"{name} (last turn, )?({colour}, )?{cause}"))

    def ran_out(self):
        self.more("correct")
        self.choose("End the game")
        self.choose("we ran out of cubes")

    def missed_epidemic(self):
        self.more("correct")
        self.choose("An epidemic we missed")

    def cure(self, colour):
        self.more("cure")
        self.choose(f"Cure {colour}")

    def name(self, city):
        self.tap(f'dialog[open] [data-city="{city}"]')

    def pick(self, card):
        self.choose(re.compile("^" + card.replace("-", "."), re.IGNORECASE))

    def choose(self, label):
        name = "Draw anyway" if label == "yes" else label
        self.tap(
            self.phone.sheet.locator(".menu-row").first
            if name == ""
            else self.phone.sheet.get_by_role("button", name=name).first
        )

    def elsewhere(self, command):
        self.live.play([command], "phone")
        self.phone.catch_up()
        self.phone.wait(SETTLED)

    def _settle(self):
        """A picker keeps Now busy for as long as it is open."""
        page = self.phone.page
        page.wait_for_selector(
            f"{IDLE}, dialog[open] :is([type=search], .menu-row)", state="attached"
        )
        page.wait_for_selector("body:not([data-sending])", state="attached")
        self.phone.shows_the_moment()
