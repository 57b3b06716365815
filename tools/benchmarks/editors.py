#!/usr/bin/env python3
"""Measures the editors' frames on a cart with a 10,000-line file and a 1024 x 1024 map,
and on one whose map is a .tmx of four such layers and 1,000 objects.

Each frame counts at the least that it took in several runs, which leaves out other programs' work.
"""

import os
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DRIVER = ROOT / "build" / "tests" / "editors-driver"
LINES, MAP_SIDE, TILES = 10000, 1024, 200
LAYER_SHARES, OBJECTS = (1, 0.3, 0.1, 0.03), 1000  # of each layer's cells that have a tile
RUNS = 3

FUNCTION = """\
-- Moves thing {n} along, and draws it.
function things.step{n}(thing)
  if thing.x > {n} and not button("left") then
    thing.x = thing.x - 1.5 * math.sign(thing.speed)
  end
  rectFill(thing.x, thing.y, 8, 8, {n} % 32)
end

"""


TMX = """\
<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="sprites" tilewidth="8" tileheight="8"><image source="sprites.png"/></tileset>
{layers}<objectgroup name="things">{objects}</objectgroup>
</map>
"""
LAYER = '<layer name="{name}" width="{side}" height="{side}"><data encoding="csv">\n{rows}\n</data></layer>\n'


def layered_map() -> str:
    """As CSV, which is how Tiled saves a map unless told otherwise, and the slowest to read."""
    chance, layers = random.Random(1), ""
    for name, share in enumerate(LAYER_SHARES):
        cells = [
            str(chance.randint(1, TILES) if chance.random() < share else 0)
            for _ in range(MAP_SIDE**2)
        ]
        rows = (",".join(cells[at : at + MAP_SIDE]) for at in range(0, len(cells), MAP_SIDE))
        layers += LAYER.format(name=name, side=MAP_SIDE, rows=",\n".join(rows))
    places = [(64, 128)] + [chance.choices(range(8 * MAP_SIDE), k=2) for _ in range(OBJECTS - 1)]
    objects = (f'<object type="coin" x="{x}" y="{y}" width="16" height="16"/>\n' for x, y in places)
    return TMX.format(side=MAP_SIDE, layers=layers, objects="".join(objects))


def plain_map() -> str:
    tiles = random.Random(1)
    rows = (tiles.choices(range(-1, TILES), k=MAP_SIDE) for _ in range(MAP_SIDE))
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def make_cart(folder: Path, map_name: str, map_text: str) -> None:
    shutil.copytree(ROOT / "carts" / "8bomb", folder, ignore=shutil.ignore_patterns("*.lua"))
    functions = (FUNCTION.format(n=n) for n in range(LINES // FUNCTION.count("\n")))
    (folder / "main.lua").write_text(
        "local things = {}\n" + "".join(functions) + "function draw() map() end\n"
    )
    (folder / map_name).write_text(map_text)


def run_once(map_name: str, map_text: str) -> dict[str, list[float]]:
    """For each activity: the longest build, reload and safety copy, then every frame."""
    with tempfile.TemporaryDirectory() as scratch:
        make_cart(Path(scratch) / "big", map_name, map_text)
        command = [DRIVER, Path(scratch) / "big", Path(__file__).resolve().with_suffix(".lua")]
        env = {**os.environ, "XDG_DATA_HOME": scratch, "XDG_CONFIG_HOME": scratch}
        report = subprocess.run(command, check=True, env=env, capture_output=True, text=True).stderr
    rows = (line.split("\t") for line in report.splitlines())
    return {title: list(map(float, times)) for title, *times in rows}


def main() -> None:
    plain, layered = plain_map(), layered_map()
    runs = [run_once("map.csv", plain) | run_once("map.tmx", layered) for _ in range(RUNS)]
    print(f"{'ms':28} median    99%  worst    build reload   copy")
    for title in runs[0]:
        build, reload, copy, *frames = map(min, zip(*(run[title] for run in runs)))
        frames.sort()
        median, high = frames[len(frames) // 2], frames[len(frames) * 99 // 100]
        print(f"{title:28} {median:6.2f} {high:6.2f} {frames[-1]:6.2f}", end="   ")
        print(f"{build:6.0f} {reload:6.0f} {copy:6.0f}")


if __name__ == "__main__":
    main()
