"""The page that invites a phone: a QR code, and the same in text."""

from dataclasses import replace

from hardware.controller.core import Context, spread_message
from hardware.host import Invitation, OwnNetwork
from hardware.screens import Message, Scan, Screen, fits, in_pieces, scannable


def join_screens(context: Context) -> list[Screen]:
    """The screens that invite a phone: first to the companion's own Wi-Fi, if that is on."""
    hotspot = context.lookups.host.hotspot
    running = hotspot.status().running if hotspot else None
    return [*([_wifi(context, running)] if running else []), *_the_game(context)]


def _wifi(context: Context, network: OwnNetwork) -> Screen:
    words, name, password = context.words, network.name, network.password
    code = f"WIFI:T:WPA;S:{name};P:{password};;" if password else f"WIFI:T:nopass;S:{name};;"
    # On Wi-Fi with no internet, Android would send the browser over mobile data.
    lines = words.say("Turn mobile data off"), name, *filter(None, [password])
    hints = (context.hint("down" if context.board.has_stick else "draw", words.say("Next")),)
    return Screen(Scan(code, lines), hints=hints)


def _the_game(context: Context) -> list[Screen]:
    """What is too long to stand beside the QR code follows on a screen of its own."""
    words, invitation = context.words, context.lookups.host.invitation()
    if invitation is None:
        lines = (words.say("No network yet"), words.say("The game needs none"))
        screen = _page(context, Screen(Message(text=lines)))
        if context.lookups.host.hotspot:
            offer = context.hint(
                "outbreak", words.say("Start its own Wi-Fi"), words.say("Own Wi-Fi")
            )
            screen = replace(screen, hints=(offer, context.back_hint()))
        return [screen]
    url = next(filter(scannable, (invitation.url, invitation.bare_url)), None)
    if url is None:
        return _in_text(context, invitation)
    hints = (context.back_hint(),)
    lead = words.say("Scan, or open")
    whole = Scan(url, (lead, invitation.address, words.say("Table code")), invitation.code)
    if fits(screen := Screen(whole, hints=hints)):
        return [screen]
    more = context.hint("down" if context.board.has_stick else "draw", words.say("More"))
    then = (
        words.say("Scan to join")
        if url == invitation.url
        else words.say("Scan, then type the table code")
    )
    return [Screen(Scan(url, (then,)), hints=(more,)), *_in_text(context, invitation)]


def _in_text(context: Context, invitation: Invitation) -> list[Screen]:
    label = context.words.say("Table code")
    lines = (*in_pieces(invitation.address), label, *in_pieces(invitation.code))
    return spread_message(_page(context, Screen(Message(text=lines, small=True))))


def _page(context: Context, screen: Screen) -> Screen:
    return replace(screen, title=context.words.say("Join by phone"), hints=context.page_hints())
