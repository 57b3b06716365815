"""Installs the web player, if tools/build-web has built it: install_web.py FILE FOLDER"""

import os
import shutil
import sys
from pathlib import Path


def main(player: Path, folder: Path) -> None:
    if not player.exists():
        print("Leaving out the web player; run tools/build-web first to have it")
        return
    target = os.environ["MESON_INSTALL_DESTDIR_PREFIX"] / folder / player.name
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(player, target)
    target.parent.chmod(0o755)
    target.chmod(0o644)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
