"""Installs a player that another build makes, if it has: install_player.py FILE FOLDER SCRIPT"""

import os
import shutil
import sys
from pathlib import Path


def main(player: Path, folder: Path, script: Path) -> None:
    if not player.exists():
        print(f"Leaving out {player.name}; run {script} first to have it")
        return
    target = os.environ["MESON_INSTALL_DESTDIR_PREFIX"] / folder / player.name
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(player, target)
    target.parent.chmod(0o755)
    target.chmod(0o644)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
