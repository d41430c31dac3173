"""The screens of the companion's own Wi-Fi."""

from companion.app.hotspot.nmcli import NO_COUNTRY
from hardware.host import OwnNetwork
from tests.support.panel_host import FakeHotspot, invitation
from tools.scene import Scene

ON = {"running": OwnNetwork("Pandemic 47", "kecuvhaprnz")}
TO_THE_OPTIONS = ("draw", "draw")


def fitted(invites=None, **status):
    def fit(panel):
        panel.host.hotspot, panel.host.invites = FakeHotspot(**status), invites

    return fit


def opened(**status):
    return (
        fitted(invitation("10.42.0.1:8080"), **status),
        "menu",
        ">settings",
        ">wifi",
        lambda it: it.wait(1),
    )


WIFI_SCENES = (
    Scene("wifi-offer", "With no network", None, (fitted(), "menu", ">join")),
    Scene("wifi-question", "With one", None, opened(in_the_way="Home")),
    Scene("wifi-working", "Starting", None, opened(busy=True)),
    Scene("wifi", "Its QR code", None, opened(**ON)),
    Scene("wifi-game", "Then the game's", None, (*opened(**ON), "draw")),
    Scene("wifi-options", "And what else", None, (*opened(**ON), *TO_THE_OPTIONS)),
    Scene(
        "wifi-open", "If phones cannot connect", None, (*opened(**ON), *TO_THE_OPTIONS, ">trouble")
    ),
    Scene(
        "wifi-exposed",
        "What that exposes",
        None,
        (*opened(**ON), *TO_THE_OPTIONS, ">trouble", "draw"),
    ),
    Scene("wifi-off", "Turned off", None, opened()),
    Scene("wifi-problem", "Something is missing", None, opened(problem=NO_COUNTRY)),
)
