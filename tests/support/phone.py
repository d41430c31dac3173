"""A player's thumb on the phone page. The page's clock stands still unless a test moves it."""

from playwright.sync_api import expect

# Longer than any of the page's guards against a hasty tap.
A_MOMENT = 1100
# Longer than the second half of a double tap.
SETTLED = 450
UNDER_MORE = ("cure", "event", "correct", "redo")
IDLE = ".view-now:not([aria-busy=true])"


class Phone:
    def __init__(self, visit, client, **options):
        self.client = client
        self.page = visit(clock=True, reduced_motion="reduce", **options)
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 2)
        self.title = self.page.locator(".stage-title")
        self.stage = self.page.locator(".stage")
        self.sheet = self.page.locator("dialog[open]").last
        self.toast = self.page.locator(".toast")
        self.banner = self.page.locator(".banner")
        if client.get("/api/state").status == 200:
            self.catch_up()
        else:
            self.page.wait_for_selector(".welcome")

    def wait(self, milliseconds=A_MOMENT):
        self.page.clock.run_for(milliseconds)

    def catch_up(self):
        """Waits until the page shows the companion's state, and returns that."""
        self.page.wait_for_selector(IDLE, state="attached")
        return self.shows_the_moment()

    def shows_the_moment(self):
        state = self.client.state
        moment = f"{state['revision']}/{state['narration']['showing']['moves']}"
        self.page.wait_for_selector(f'[data-moment="{moment}"]', state="attached")
        return state

    def touch(self, selector):
        """At once, on whatever is at that place, even a greyed-out button."""
        self.page.locator(selector).click(force=True)

    def tap(self, selector):
        self.wait()
        self.touch(selector)
        # Not every button marks the view as busy.
        self.page.wait_for_selector("body:not([data-sending])", state="attached")
        return self.catch_up()

    def choose(self, *labels):
        """Taps buttons by their words, each in the sheet on top."""
        for label in labels:
            button = self.sheet.get_by_role("button", name=label).first
            button.wait_for()
            self.wait(SETTLED)
            button.click()

    def check(self, label):
        choice = self.sheet.get_by_role("radio", name=label).first
        choice.wait_for()
        self.wait(SETTLED)
        choice.check()

    def unfold(self, title):
        """Opens one of New game's folds, by way of Change if the first screen is on show."""
        self.page.wait_for_selector(".new-game")
        if self.sheet.locator(".next-game").count():
            self.choose("Change")
        self.wait(SETTLED)
        self.sheet.locator("summary", has_text=title).click()
        self.wait(SETTLED)

    def more_choices(self):
        self.unfold("More")

    def referee(self):
        self.unfold("The referee")
        self.sheet.get_by_label("With the referee").check()

    def play(self, label):
        """Taps a sheet's button that sends something, and returns the state after it."""
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            self.choose(label)
        return self.catch_up()

    def open(self, tool, *labels):
        self.wait(SETTLED)
        if tool in UNDER_MORE:
            self.touch(".control-more")
            self.wait(SETTLED)
        opener = ".top-bar button" if tool == "menu" else f".control-{tool}"
        self.touch(f".more-{tool}" if tool in UNDER_MORE else opener)
        self.choose(*labels)

    def redo(self):
        with self.page.expect_response("**/api/plays*"):
            self.open("redo")
        return self.catch_up()

    def pick(self, *cities):
        expect(self.sheet.get_by_role("searchbox")).to_be_visible()
        self.wait(SETTLED)
        for city in cities:
            self.touch(f'dialog[open] [data-city="{city}"]')

    def until(self, condition):
        """Moves the page's clock on until the condition holds."""
        for _ in range(300):
            if condition():
                return
            self.wait(500)
            self.page.wait_for_timeout(20)
        raise AssertionError("the page never got there")


def click_afresh(button):
    """For a page whose clock runs: long enough after the button appears to be no double tap."""
    button.wait_for()
    button.page.wait_for_timeout(SETTLED)
    button.click()
