"""As root, at each start of the card: the country, and the networks for NetworkManager."""

import subprocess

from companion.app.card.settings_file import GAMES, read_card
from companion.app.hotspot.nmcli import nmcli
from companion.app.hotspot.prepare import prepare_for_service
from companion.app.hotspot.profiles import HOME


def main() -> None:
    wifi = read_card().wifi
    if country := wifi.get("country"):
        subprocess.run(["iw", "reg", "set", country], check=False)
    try:
        if name := wifi.get("name"):
            password = wifi.get("password")
            security = (
                ("wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", password) if password else ()
            )
            home = "type", "wifi", "con-name", HOME, "ssid", name
            nmcli("connection", "add", "save", "no", *home, *security)
    finally:
        # Last, since the companion takes these for the sign that all is ready.
        prepare_for_service(GAMES)


if __name__ == "__main__":
    main()
