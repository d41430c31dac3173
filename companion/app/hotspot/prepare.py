"""As root, at each start: makes the hotspot's profiles, or with --remove deletes them."""

import os
import sys
from pathlib import Path

from companion.app.hotspot.nmcli import nmcli
from companion.app.hotspot.profiles import FILE_NAME, own_profiles, prepare
from companion.app.settings import load_settings
from companion.errors import CompanionError


def main(given: str) -> int:
    try:
        wanted = (
            {} if given == "--remove" else prepare_for_service(load_settings(Path(given)).data_dir)
        )
        for profile in (it for it in own_profiles() if it not in wanted):
            nmcli("connection", "delete", "uuid", profile)
    except CompanionError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def prepare_for_service(folder: Path) -> dict[str, object]:
    try:
        return dict(prepare(folder))
    finally:
        if (folder / FILE_NAME).exists():
            os.lchown(folder / FILE_NAME, folder.stat().st_uid, folder.stat().st_gid)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
