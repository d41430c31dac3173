"""Starts the companion whatever is wrong with the card, and says on the panel what is."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from companion.app import daemon
from companion.app.card.settings_file import Card, read_card
from companion.app.hotspot.switch import Switch
from companion.app.settings import Settings
from companion.errors import CompanionError, Phrase, StorageError
from companion.text import Words
from hardware.detection import find_board

if TYPE_CHECKING:
    from hardware.panel import Panel

# prepare-data leaves a file of one of these names there.
DATA_TROUBLE = Path("/run/card")
NOT_SAVING, MISTAKE = Phrase("Cannot save"), Phrase("Check the settings")
TROUBLES = {
    "ruined": (
        NOT_SAVING,
        Phrase(
            "The memory card is damaged. You can play, but games are lost at power-off. Keep "
            "them with a backup from a phone."
        ),
    ),
    "repaired": (
        Phrase("Saved games damaged"),
        Phrase("The memory card was repaired. Check History for missing games."),
    ),
}
MOST_NOTICES = 5
IN_MEMORY = Path("/run/pandemic-companion/games")


def run(card: Card, troubles: Path = DATA_TROUBLE) -> None:
    settings, words = card.settings, Words(card.settings.language)
    notices: list[tuple[Phrase, Phrase | str]] = [(MISTAKE, it) for it in card.mistakes]
    notices += [it for name, it in TROUBLES.items() if (troubles / name).exists()]

    def started(panel: "Panel", hotspot: Switch | None) -> None:
        # The last one is on top.
        for notice in notices[-MOST_NOTICES:]:
            panel.announce(*notice)
        home = card.wifi.get("name")
        unjoined = Phrase(
            "“{name}” could not be joined, so the companion opened its own Wi-Fi. If it is in "
            "reach, check its name and password in settings.txt.",
            name=home,
        )
        if hotspot:
            hotspot.open_unless_joined(home, lambda: panel.announce(Phrase("Own Wi-Fi"), unjoined))

    while True:
        try:
            if settings.hardware == "auto":
                settings = replace(settings, hardware=find_board(settings.data_dir, words))
            return daemon.run(settings, words, started)
        except StorageError as error:
            plainer = replace(settings, data_dir=IN_MEMORY)
            notices.append((NOT_SAVING, words.explain(error)))
            failure: CompanionError = error
        except CompanionError as error:
            plainer = replace(settings, wiring=Settings().wiring, port=Settings().port)
            notices.append((MISTAKE, words.explain(error)))
            failure = error
        if plainer == settings:
            raise failure
        settings = plainer


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    run(read_card())
