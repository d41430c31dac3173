"""One whole game in the engine that iPhones have."""

import time

from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.client import CODE
from tests.support.webkit import webkit

# The page ignores a second tap on the same spot for 0.4 s.
SETTLED = 0.45
NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (it) => faults.push(it.message));
addEventListener("unhandledrejection", (it) => faults.push(String(it.reason)));
"""


def test_a_game_from_its_form_to_its_recap_and_a_rematch(client, tmp_path):
    with webkit(tmp_path) as browser:
        wait = WebDriverWait(browser, 20, 0.03, [StaleElementReferenceException])

        def find(selector):
            by = "xpath" if selector.startswith("//") else "css selector"
            return wait.until(
                lambda _: next(
                    (it for it in browser.find_elements(by, selector) if it.is_displayed()), None
                )
            )

        def tap(selector):
            browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", find(selector))
            time.sleep(SETTLED)
            find(selector).click()

        def play(selector):
            before = find(".view-now").get_attribute("data-moment")
            tap(selector)
            wait.until(lambda _: find(".view-now").get_attribute("data-moment") != before)
            return client.state

        browser.set_window_size(420, 900)
        browser.get(f"http://127.0.0.1:{client.port}/?code={CODE}")
        browser.execute_script(NOTE_FAULTS)
        client.ok("/api/habits", {"pace": "step"})
        tap("//button[.='New game']")
        tap("//button[.='Change']")
        tap("//fieldset[legend='Epidemic cards']//label[.='dealt']")
        tap(".new-game summary")
        find("//label[starts-with(., 'Deal')]//input[@type='text']").send_keys("bread")
        state = play("//button[.='Start']")
        assert state["settings"]["epidemic_cards"] == "dealt"
        while not state["outcome"]:
            shown = state["narration"]["showing"]["instructions"]
            assert find(".stage-title").text in [it["title"] for it in shown]
            outbreak = state["narration"]["keys"]["outbreak"]
            if state["epidemics"] == 0 or not outbreak["suspects"]:
                state = play(".control-draw")
            elif outbreak["does"] == "play":
                state = play(".control-outbreak")
            else:
                tap(".control-outbreak")
                state = play(f"//dialog//button[contains(., '{outbreak['suspects'][0]['label']}')]")
        assert state["outcome"] == "outbreaks"
        assert "Lost: too many outbreaks" in find(".stage").text
        for view, content in (
            ("map", ".map-ring"),
            ("decks", ".view-decks .card"),
            ("log", ".view-log li"),
        ):
            tap(f".tab-{view}")
            find(content)
        tap(".tab-now")
        tap(".control-draw")
        tap("//button[contains(., 'Show the deal')]")
        assert find(".deal-code").text == "bread"
        browser.back()
        wait.until(lambda _: not browser.find_elements("css selector", "dialog[open]"))
        tap("//button[contains(., 'Play this deal again')]")
        wait.until(lambda _: find(".stage-title").text == "Set the table")
        assert browser.execute_script("return faults") == []
