"""The page that invites a phone: a QR code, and the same in text."""

from dataclasses import replace

from hardware.controller.core import Context, spread_message
from hardware.host import Invitation
from hardware.screens import Message, Scan, Screen, fits, in_pieces, scannable


def join_screens(context: Context) -> list[Screen]:
    """What is too long to stand beside the QR code follows on a screen of its own."""
    words, invitation = context.words, context.lookups.host.invitation()
    if invitation is None:
        lines = (words.say("No network yet"), words.say("The game needs none"))
        return [_page(context, Screen("no-network", Message(text=lines)))]
    url = next(filter(scannable, (invitation.url, invitation.bare_url)), None)
    if url is None:
        return _in_text(context, invitation)
    hints = (context.back_hint(),)
    lead = words.say("Scan, or open")
    whole = Scan(url, (lead, invitation.address, words.say("Table code")), invitation.code)
    if fits(screen := Screen("join", whole, hints=hints)):
        return [screen]
    more = context.hint("down" if context.board.has_stick else "draw", words.say("More"))
    then = (
        words.say("Scan to join")
        if url == invitation.url
        else words.say("Scan, then type the table code")
    )
    return [Screen("join", Scan(url, (then,)), hints=(more,)), *_in_text(context, invitation)]


def _in_text(context: Context, invitation: Invitation) -> list[Screen]:
    label = context.words.say("Table code")
    lines = (*in_pieces(invitation.address), label, *in_pieces(invitation.code))
    return spread_message(_page(context, Screen("join-text", Message(text=lines, small=True))))


def _page(context: Context, screen: Screen) -> Screen:
    return replace(screen, title=context.words.say("Join by phone"), hints=context.page_hints())
