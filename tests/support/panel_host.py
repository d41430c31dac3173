"""A machine for the panel to run on, whose network and power switch belong to the test."""

from hardware.host import HotspotStatus, Invitation, NoHost


def invitation(address="192.168.1.23:8080", code="HK7M4P"):
    return Invitation(address, code, f"http://{address}/?code={code}", f"http://{address}/")


class FakeHotspot:
    """Whatever is asked, it stays as it was made."""

    def __init__(self, **status):
        self.status = lambda: HotspotStatus(**status)

    def ask(self, wish, leaving=None):
        pass


class FakeHost(NoHost):
    can_power_off = True

    def __init__(self):
        self.invites = invitation()
        self.powered_off = 0

    def invitation(self):
        return self.invites

    def power_off(self):
        self.powered_off += 1
