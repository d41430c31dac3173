"""The companion's own Wi-Fi: starting it, joining it, and turning it off."""

from dataclasses import replace

from hardware.controller.core import (
    DOWNWARD,
    Context,
    Go,
    ListMode,
    Mode,
    Notice,
    Option,
    Response,
    SwitchHotspot,
    YesNo,
)
from hardware.controller.pages.joining import join_screens
from hardware.host import HotspotStatus
from hardware.keys import Key
from hardware.screens import Message, Screen, title_naming

LOOK_AGAIN_SECONDS = 0.5


class OwnWifi(Mode):
    """Asks for it to be on, and then shows whatever has come of the last wish."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._wish: SwitchHotspot | None = None
        self._status = HotspotStatus(busy=True)
        self._view = self._view_for(self._status)

    @property
    def face(self) -> object:
        return self._view.face

    @property
    def patience(self) -> float | None:
        return LOOK_AGAIN_SECONDS if self._wish else 0

    def expire(self) -> Response:
        return None if self._wish else self._asked(SwitchHotspot("on"))

    def screen(self) -> Screen:
        hotspot = self._context.lookups.host.hotspot
        if hotspot and self._wish and (status := hotspot.status()) != self._status:
            self._status, self._view = status, self._view_for(status)
        return replace(self._view.screen(), alert=not isinstance(self._view, ListMode))

    def press(self, key: Key) -> Response:
        response = self._view.press(key)
        if isinstance(response, SwitchHotspot):
            return self._asked(response)
        if isinstance(response, Mode):
            self._view = response
            return None
        return response

    def _asked(self, wish: SwitchHotspot) -> SwitchHotspot:
        # Even the same failure again is a new answer.
        self._wish, self._status = wish, HotspotStatus(busy=True)
        self._view = self._view_for(self._status)
        return wish

    def _view_for(self, status: HotspotStatus) -> Mode:
        context, say = self._context, self._context.words.say
        if status.busy:
            lines = say("Wait up to a minute"), say("The game can go on")
            back = (context.hint("undo", say("Back")),)
            screen = Screen(Message(text=lines), say("Own Wi-Fi"), hints=back)
            return _Waiting(screen)
        if status.problem and self._wish:
            again = context.hint("outbreak", say("Try again")), context.back_hint()
            screen = self._message(context.words.render(status.problem))
            steps: dict[Key, Response] = {"outbreak": self._wish}
            if status.running:
                steps["undo"] = steps["draw"] = self._joining(status)
            return Notice(context, replace(screen, hints=again), steps)
        if status.in_the_way is not None:
            lines = (
                say("Leave {network}?", network=title_naming(status.in_the_way)),
                say("Phones and logins on it lose the companion"),
            )
            screen = Screen(Message(text=lines, small=True), say("Own Wi-Fi"))
            return YesNo(context, screen, SwitchHotspot("on", status.in_the_way), Go.BACK)
        if status.running:
            return self._joining(status)
        screen = self._message(say("It is off. The Pi joins a network that it knows."))
        ok = (context.hint("draw", say("OK")),)
        return Notice(context, replace(screen, hints=ok), dict.fromkeys(DOWNWARD, Go.CLOSE))

    def _joining(self, status: HotspotStatus) -> Mode:
        context, say = self._context, self._context.words.say
        options = [
            Option("codes", say("Show the QR codes"), lambda: self._joining(status)),
            Option("trouble", say("Phones cannot connect?"), lambda: self._trouble(status)),
            Option("off", say("Turn it off"), lambda: SwitchHotspot("off")),
        ]
        return _Codes(context, ListMode(context, say("Own Wi-Fi"), options))

    def _trouble(self, status: HotspotStatus) -> Mode:
        context, say, back = self._context, self._context.words.say, self._joining(status)
        steps: dict[Key, Response] = dict.fromkeys((*DOWNWARD, "undo", "outbreak"), back)
        advice = say(
            "Turn off mobile data, or stay connected without internet. About 7 phones fit."
        )
        if status.running and status.running.password is None:
            hints = (context.hint("draw", say("OK")),)
            return Notice(context, replace(self._message(advice), hints=hints), steps)
        exposed = say(
            "Anyone near can then join, see what phones send, and reach the Pi's login and cable."
        )
        choice = context.hint("outbreak", say("Open it")), context.hint("undo", say("Back"))
        warning = replace(self._message(exposed), hints=choice)
        notice = Notice(context, warning, steps | {"outbreak": SwitchHotspot("open")})
        why = say("On some Pis it works only with no password. It can be so until shutdown.")
        more = context.hint("draw", say("More")), context.hint("undo", say("Back"))
        for text in (why, advice):
            onward: dict[Key, Response] = dict.fromkeys(("draw", "down", "outbreak"), notice)
            notice = Notice(context, replace(self._message(text), hints=more), steps | onward)
        return notice

    def _message(self, text: str) -> Screen:
        return Screen(Message(text=(text,), small=True), self._context.words.say("Own Wi-Fi"))


class _Waiting(Mode):
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def screen(self) -> Screen:
        return self._screen

    def press(self, key: Key) -> Response:
        return Go.CLOSE if key == "undo" else None


class _Codes(Mode):
    """The Wi-Fi's code, then the game's, and then what else can be done."""

    def __init__(self, context: Context, options: Mode) -> None:
        self._context, self._options = context, options
        self._at = 0

    def screen(self) -> Screen:
        screens, context = join_screens(self._context), self._context
        onward = context.hint("draw", context.words.say("Next"))
        return replace(screens[min(self._at, len(screens) - 1)], hints=(onward,))

    def press(self, key: Key) -> Response:
        if key == "undo":
            return Go.CLOSE
        self._at = max(self._at + DOWNWARD.get(key, 1), 0)
        return None if self._at < len(join_screens(self._context)) else self._options
