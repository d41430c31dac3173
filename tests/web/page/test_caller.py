"""A phone as the caller. The browser's speech and tones are replaced by ones that take notes."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import Phone
from tests.support.rulebook import CITIES, COLOUR, NEIGHBOURS, SETUP_CUBES

LISTENER = """
window.heard = [];
window.voices = [
  { lang: "en-GB", localService: false }, { lang: "en-US", localService: true },
  { lang: "it-IT", localService: true },
  { lang: "zh-HK", localService: true }, { lang: "zh_CN", localService: true },
];
window.SpeechSynthesisUtterance = class extends EventTarget {
  constructor(text) { super(); this.text = text; }
};
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  speak: ({ text, lang, voice }) => text && heard.push({ text, lang, name: voice?.name }),
  cancel: () => heard.push({ cut: true }),
} });
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) {
  heard.push({ tone: this.type });
  start.call(this, at);
};
"""
NUMBERS = {1: "one", 2: "two", 3: "three"}
TWO_CARDS = {"infection": {"groups": [["cairo"], ["lima"]]}}


class Caller(Phone):
    def __init__(self, visit, client, **options):
        super().__init__(visit, client, script=LISTENER, **options)

    def volunteer(self):
        self.open("menu")
        self.wait()
        self.sheet.locator(".menu-row", has_text="English").click()
        last = self.sheet.locator("fieldset").nth(2).get_by_role("radio").last
        last.wait_for()
        self.wait()
        with self.page.expect_response(lambda it: it.request.method == "POST"):
            last.check()
        self.page.wait_for_selector("video.awake", state="attached")
        self.page.keyboard.press("Escape")
        return self.since()

    def since(self):
        """What it has sounded since the last time, once it has had the time to."""
        self.catch_up()
        self.wait(2000)
        return self.page.evaluate("heard.splice(0)")

    def said(self):
        return [it["text"] for it in self.since() if "text" in it]


def name(city):
    return CITIES[city]["name"]


def test_a_whole_game_is_spoken_once_with_its_sounds(client, visit):
    state = client.start(seed=3, players=2, epidemics=6)
    caller = Caller(visit, client)
    assert [it["lang"] for it in caller.volunteer() if "text" in it] == ["en-US"]
    tones, cards, epidemics, overflowed = {}, 0, 0, None
    while not state["outcome"]:
        suspects = state["narration"]["keys"]["outbreak"]["suspects"]
        full = [it for it in suspects if it["city"] == it["command"]["card"] == overflowed]
        if full:
            state, city = client.ok("/api/commands", full[0]["command"]), full[0]["city"]
            near = ", ".join(name(it) for it in NEIGHBOURS[city])
            kind, overflowed = "outbreak", None
            marker = f"Outbreak marker to {state['outbreaks']}"
            expected = f"Outbreak in {name(city)}. {marker}. {near}: one {COLOUR[city]}."
        else:
            before, state = state["cubes"], client.advance(state)
            city, kind = state["infection"]["discard"][-1], state["card"]["kind"]
            # Nobody treats, so the counts are the board's.
            had = before.get(city, {}).get(COLOUR[city], 0)
            overflowed = city if had >= (1 if kind == "epidemic" else 3) else None
            cubes = SETUP_CUBES[cards] if cards < len(SETUP_CUBES) else 1
            expected, cards = (
                f"Next city: {name(city)}, {NUMBERS[cubes]} {COLOUR[city]}.",
                cards + 1,
            )
        cut, *sounds, words = caller.since()
        assert cut == {"cut": True}
        if state["outcome"]:
            kind = "ending"
            assert words["text"] == "Lost: too many outbreaks."
        elif kind == "epidemic":
            epidemics += 1
            assert words["text"].startswith(f"Epidemic. {name(city)}, ")
        else:
            assert words["text"] == expected
        tones.setdefault(kind, set()).add(tuple(it["tone"] for it in sounds))
    assert epidemics > 1
    assert tones.pop("setup") == tones.pop("infect") == {()}
    assert set(tones) == {"epidemic", "outbreak", "ending"}
    assert len({tone for each in tones.values() for (tone,) in each}) == 3


def test_words_that_are_overtaken_are_never_said(client, visit):
    client.start(position=TWO_CARDS)
    caller = Caller(visit, client)
    caller.volunteer()
    client.play("draw")
    caller.catch_up()
    client.play("draw")
    assert caller.said() == ["Next city: Lima, one yellow."]
    client.ok("/api/go-on", {})
    assert caller.since() == []


def test_a_reload_or_a_time_away_repeats_nothing(client, visit):
    client.start(position=TWO_CARDS)
    caller = Caller(visit, client)
    caller.volunteer()
    client.play("draw")
    assert caller.said() == ["Next city: Cairo, one black."]
    caller.page.reload()
    expect(caller.page.locator(".caller-locked")).to_be_visible()
    assert caller.said() == []
    caller.touch(".stage-title")
    expect(caller.page.locator(".caller-locked")).to_have_count(0)

    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    caller.page.evaluate(hide, True)
    client.play("draw")
    caller.page.evaluate(hide, False)
    assert caller.said() == []
    client.play("undo")
    assert caller.said()[0].startswith("Taken back.")


@pytest.mark.parametrize(
    ("locale", "tag", "words"),
    [("it", "it-IT", "Prossima città: Lima, un giallo."), ("zh", "zh_CN", "下一个城市：利马")],
)
def test_a_second_caller_takes_over_in_its_own_language(client, visit, locale, tag, words):
    client.start(position={"infection": {"groups": [["lima"]]}})
    first, second = Caller(visit, client), Caller(visit, client, locale=locale)
    first.volunteer()
    second.volunteer()
    expect(first.toast).to_have_text("Another device is the caller.")
    expect(first.page.locator("video")).to_have_count(0)
    client.play("draw")
    spoken = second.since()[-1]
    assert (spoken["lang"], spoken["text"][: len(words)], first.said()) == (tag, words, [])


def test_a_missing_voice_is_said_once(client, visit):
    client.start(position=TWO_CARDS)
    caller = Caller(visit, client)
    caller.page.evaluate("voices = [{ lang: 'fr-FR' }]")
    caller.volunteer()
    expect(caller.toast).to_contain_text("no voice for this language")
    caller.wait(10_000)
    assert caller.tap(".control-draw")["step"] == ["cairo"]
    assert caller.said() == []
    expect(caller.toast).to_have_count(0)


def test_any_screen_can_stay_awake_on_plain_http(client, visit):
    """Chromium holds the screen for a live video that is playing, has frames and is in sight."""
    client.start()
    page = visit()
    assert page.evaluate("[isSecureContext, 'wakeLock' in navigator]") == [False, False]
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click(delay=500)
    page.get_by_role("radio", name="Stays awake").check()
    holds = """() => {
      const video = document.querySelector("video");
      const box = video?.getBoundingClientRect();
      return video?.srcObject.active && !video.paused && video.videoWidth > 0
        && video.currentTime > 0 && box.width > 0 && box.left >= 0 && box.bottom <= innerHeight;
    }"""
    for _ in range(2):
        page.wait_for_function(holds)
        page.reload()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click(delay=500)
    page.wait_for_function(holds)
    page.get_by_role("radio", name="May sleep").check()
    expect(page.locator("video")).to_have_count(0)


def test_safaris_novelty_voices_come_last_though_all_are_called_the_default(client, visit):
    client.start(position=TWO_CARDS)
    caller = Caller(visit, client, locale="en")
    voices = [
        ("Bubbles", "en-US", "com.apple.speech.synthesis.voice.Bubbles"),
        ("Grandpa", "en-US", "com.apple.eloquence.en-US.Grandpa"),
        ("Karen", "en-AU", "com.apple.voice.compact.en-AU.Karen"),
        ("Samantha", "en-US", "com.apple.voice.compact.en-US.Samantha"),
    ]
    caller.page.evaluate(
        """(all) => { voices = all.map(([name, lang, voiceURI]) =>
          ({ name, lang, voiceURI, default: true, localService: true })) }""",
        voices,
    )
    assert [it["name"] for it in caller.volunteer() if "text" in it] == ["Samantha"]
