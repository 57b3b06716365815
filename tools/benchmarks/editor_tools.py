#!/usr/bin/env python3
"""Measures the editors' frames with each tool open, on 8bomb and on a cart with very large tables.

Each figure is the least of several runs, which leaves out other programs' work.
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from editors import DRIVER, ROOT, RUNS

LARGE = """local things, named, ring = {}, {}, {}
ring.next = ring
for i = 1, 100000 do
  things[i] = { x = i }
  named["thing" .. i] = things[i]
end
function update()
  things[1].x, ring.turns = named.thing2.x + frame(), frame()
end
"""


def measure(cart: Path) -> None:
    command = [DRIVER, cart, Path(__file__).with_suffix(".lua"), Path(cart.name)]
    home = {"HOME": str(cart.parent / "home"), "PATH": os.environ["PATH"]}
    rows: dict[str, list[list[float]]] = {}
    for _ in range(RUNS):
        shutil.rmtree(home["HOME"], ignore_errors=True)
        said = subprocess.run(command, env=home, capture_output=True, text=True, check=True).stderr
        for title, *figures in (line.split("\t") for line in said.splitlines()):
            rows.setdefault(title, []).append([float(each) for each in figures])
    for title, runs in rows.items():
        print(f"{title:28}" + "".join(f"{min(each):10.2f}" for each in zip(*runs)))


def main() -> None:
    print(f"{'ms':28}" + "".join(f"{word:>10}" for word in ("mean", "99th", "longest", "the rest")))
    with tempfile.TemporaryDirectory() as scratch:
        bomb, large = Path(scratch, "8bomb"), Path(scratch, "large")
        shutil.copytree(ROOT / "carts" / "8bomb", bomb)
        large.mkdir()
        (large / "main.lua").write_text(LARGE)
        measure(bomb)
        measure(large)


if __name__ == "__main__":
    main()
