"""What the editors' tests share: a cart saved in every awkward way, and the driver."""

import struct
import subprocess
import sys
import zlib
from pathlib import Path

from editors.tiled_rig import tiled_files
import art
from support import CAIRN, PATIENCE, ROOT, png

HERE = Path(__file__).resolve().parent
DRIVER = Path(CAIRN).parent / "tests" / "editors-driver"
sys.path.append(str(ROOT / "tests" / "window"))

COLORS = [(0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255)]
COLORS += [(255, 0, 255), (255, 255, 255)]
# In the palette, near to it, nearly opaque, and transparent with a colour of its own.
PIXELS = [(255, 0, 0, 255), (250, 3, 1, 255), (0, 0, 255, 200), (9, 8, 7, 0), (0, 255, 0, 255)]

PAINT = """
local function paint(name, x, y, color)
  local image = files.open(name)
  image:fill(require("ui.rect").new(x, y, 1, 1), newRaster(1, 1, color), 0, 0)
  image:seal()
end
"""


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def indexed_png(rows, table):
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 3, 0, 0, 0)
    chunks = [
        (b"IHDR", header),
        (b"PLTE", b"".join(bytes(color[:3]) for color in table)),
        (b"tRNS", bytes(color[3] for color in table)),
        (b"IDAT", zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


def png_chunks(path):
    data, chunks, at = path.read_bytes(), [], 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks.append((kind, data[at + 8 : at + 8 + size]))
        at += size + 12
    return chunks


def read_png(path):
    """The rows of an unfiltered PNG, as the editors write them, and its colour table."""
    chunks = {}
    for kind, body in png_chunks(path):
        chunks[kind] = chunks.get(kind, b"") + body
    width, height, _, color_type = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    pixels, depth = zlib.decompress(chunks[b"IDAT"]), 1 if color_type == 3 else 4
    rows = [pixels[y * (width * depth + 1) :][: width * depth + 1] for y in range(height)]
    assert all(row[0] == 0 for row in rows)
    if depth == 1:
        return [list(row[1:]) for row in rows], chunks[b"PLTE"]
    return [[tuple(row[x : x + 4]) for x in range(1, len(row), 4)] for row in rows], None


def awkward_files():
    stripes = [[(x // 3 + y) % len(PIXELS) for x in range(32)] for y in range(24)]
    fixtures = ROOT / "tests" / "fixtures" / "audio"
    tune = (fixtures / "music" / "stroll.music").read_text()
    return {
        "main.lua": "\ufeff-- é\r\nlocal speed = 1.50\r\nfunction draw()\n\tmap() --[[ a\r\nb ]]\rend",
        "wide.lua": "-- 😀\r\nreturn { 1, 2 }\r\n".encode("utf-16"),
        "palette.hex": "; mine\r\n" + "".join("#%02X%02X%02X ; a colour\r\n" % c for c in COLORS),
        "sprites.png": png([[PIXELS[i] for i in row] for row in stripes]),
        "art/odd.png": indexed_png([row[:21] for row in stripes[:13]], PIXELS),
        "map.csv": ' 1; 2;"3";;4\r\n\r\n5;-1\r\n' + "0;1;2;3;4;5;6;7;8;9;10;11\r\n" * 12,
        "flags.txt": "# flags\r\nsolid: 1-4, 9 # walls\r\n5: 0",
        "sounds/boom.sound": (fixtures / "sounds" / "boom.sound").read_text(),
        "sounds/all.sound": (fixtures / "sounds" / "everything.sound").read_text(),
        "sounds/pluck.wav": (fixtures.parent / "api-sound" / "sounds" / "pluck.wav").read_bytes(),
        "music/stroll.music": tune.replace("\n", "\r\n"),
        **tiled_files(),
        "art/shown.aseprite": art.aseprite(2, 1, [[art.ase_layer(), art.ase_cel(0, "rg")], []]),
        "notes.md": "Not for the editors.",
    }


def awkward_cart(test, name="game"):
    files = awkward_files()
    return test.cart(files.pop("main.lua"), files, name)


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def drive(test, cart, script, *arguments):
    """Runs a script of this folder, or given as text, and returns what it printed."""
    if not script.endswith(".lua"):
        prelude = 'local user = ...; local files, expect = require "project.files", user.expect\n'
        script = test.write("script.lua", prelude + script)
    command = [DRIVER, cart, HERE / script, *arguments]
    options = {"cwd": test.dir, "env": test.env, "timeout": 10 * PATIENCE}
    result = subprocess.run(command, capture_output=True, errors="replace", **options)
    test.assertEqual(result.returncode, 0, result.stderr[-3000:])
    test.assertNotIn("the editors have a fault", result.stderr)
    return result.stderr
