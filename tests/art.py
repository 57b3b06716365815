"""Writing small Tiled, LDtk and Aseprite files, and reading what a cart draws from them.

A picture is text: rows with spaces between them, and a letter of COLORS for each pixel.
"""

import json
import struct
import zlib

from support import CairnTest, png

COLORS = {
    "k": (0, 0, 0),
    "r": (255, 0, 0),
    "g": (0, 255, 0),
    "b": (0, 0, 255),
    "y": (255, 255, 0),
    "w": (255, 255, 255),
    "p": (128, 0, 127),  # red at half over blue
    "m": (255, 0, 255),
}
PALETTE = "".join("%02x%02x%02x\n" % color for color in COLORS.values())
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SHOW_FRAMES = """for _, frame in ipairs(imageFrames("hero")) do
    local w, h = frame.image:size()
    show(w, h, function() drawImage(frame.image, 0, 0) end)
  end"""

# `show(w, h, draw)` prints the picture that a function draws, and `dump` any value.
PRELUDE = """
local function show(w, h, draw)
  drawTo(newImage(w, h)) draw()
  camera()
  local rows = {}
  for y = 0, h - 1 do
    rows[y + 1] = getPixels(0, y, w, 1):gsub(".", function(c)
      return c == "\\255" and "." or ("%s"):sub(c:byte() + 1, c:byte() + 1)
    end)
  end
  drawTo()
  print(table.concat(rows, " "))
end
local function dump(value) print(require("cairn.json").encode(value)) end
""" % "".join(
    COLORS
)


def rgba(text):
    return [[(*COLORS[c], 255) if c != "." else (0,) * 4 for c in row] for row in text.split()]


def picture(text):
    return png(rgba(text))


class ArtTest(CairnTest):
    def lines(self, main, files, *arguments, **options):
        """What the cart prints, in the palette of COLORS. It must have no warning."""
        files = {"palette.hex": PALETTE, **files}
        result = self.play(PRELUDE + main, *arguments, files=files, **options)
        self.assertEqual(result.stderr, "")
        return result.stdout.splitlines()

    def drawn(self, files, name="map"):
        """The picture of a whole map, which must be the same as a texture."""
        main = f"""local name, info = "{name}", mapInfo("{name}")
            local w, h = info.w, info.h
            show(w, h, function() map(0, 0, name) end)
            show(w, h, function()
              for y = 0, h - 1 do textureLine(name, 0, y, w - 1, y, 0, y, w - 1, y) end
            end)"""
        whole, textured = self.lines(main, files)
        self.assertEqual(textured, whole)
        return whole

    def value(self, expression, files):
        return json.loads(self.lines(f"dump({{ {expression} }})", files)[0])

    def refusal(self, main, files):
        """The error of a cart that uses the files. One that does not use them must run."""
        self.play("", files=files)
        return self.play(main, files=files, status=1).stderr


# ---- Tiled. TILES has three of 2 x 2, of which the first shows any flip.

TILES = picture("rgbbyy bwbby.")
TILESET = (
    '<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tiles.png"/>%s</tileset>'
)


def tmx(body, cols=2, rows=1, tilesets=TILESET % "", size=(2, 2), more=""):
    head = f'width="{cols}" height="{rows}" tilewidth="{size[0]}" tileheight="{size[1]}" {more}'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {head}>\n{tilesets}\n{body}\n</map>\n'


def layer(cells, name="ground", more="", rows=1):
    size = f'width="{len(cells) // rows}" height="{rows}"'
    data = f'<data encoding="csv">{",".join(map(str, cells))}</data>'
    return f'<layer name="{name}" {size} {more}>{data}</layer>'


def tiled(*arguments, **options):
    return {"map.tmx": tmx(*arguments, **options), "tiles.png": TILES}


# ---- LDtk


def ldtk_tile(x, y, number, flips=0, opacity=1):
    return {"px": [x, y], "src": [2 * number, 0], "f": flips, "a": opacity}


def ldtk_layer(name, kind, cols=2, rows=1, **fields):
    head = {"__identifier": name, "__type": kind, "__cWid": cols, "__cHei": rows, "__gridSize": 2}
    return {**head, "__tilesetDefUid": 1, "layerDefUid": 2, **fields}


def ldtk_level(name, layers, **fields):
    """The layers are from the top."""
    head = {"identifier": name, "iid": name.lower(), "pxWid": 4, "pxHei": 2}
    return {**head, "layerInstances": layers, **fields}


def ldtk(levels, **fields):
    tileset = {"uid": 1, "relPath": "tiles.png", "tileGridSize": 2, "__cWid": 3, "__cHei": 1}
    tileset["enumTags"] = [{"enumValueId": "Hot", "tileIds": [2]}]
    values = [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "water"}]
    definitions = {"tilesets": [tileset], "layers": [{"uid": 2, "intGridValues": values}]}
    project = {"defs": definitions, "levels": levels, **fields}
    return {"map.ldtk": json.dumps(project), "tiles.png": TILES}


# ---- Aseprite. A frame is a list of chunks.


def chunk(kind, form, *fields, tail=b""):
    data = struct.pack("<" + form, *fields) + tail
    return struct.pack("<IH", len(data) + 6, kind) + data


def string(text):
    return struct.pack("<H", len(text)) + text.encode()


def ase_layer(visible=True, kind=0, level=0, blend=0, opacity=255, tail=b""):
    """A kind is 0 for pixels, 1 for a group and 2 for a tilemap."""
    return chunk(0x2004, "HHH4xHB3x", visible, kind, level, blend, opacity, tail=string("") + tail)


def ase_pixels(text, depth=32):
    if depth == 8:
        return bytes(0 if c == "." else 1 + list(COLORS).index(c) for c in "".join(text.split()))
    return b"".join(bytes(p if depth == 32 else p[2:]) for row in rgba(text) for p in row)


def ase_cel(layer, text, x=0, y=0, opacity=255, z=0, depth=32):
    size, data = (len(text.split()[0]), len(text.split())), zlib.compress(ase_pixels(text, depth))
    return chunk(0x2005, "HhhBHh5xHH", layer, x, y, opacity, 2, z, *size, tail=data)


def ase_link(layer, frame):
    return chunk(0x2005, "HhhBHh5xH", layer, 0, 0, 255, 1, 0, frame)


def ase_palette(colors):
    entries = b"".join(struct.pack("<H4B", 0, *color, 255) for color in colors)
    return chunk(0x2019, "III8x", len(colors), 0, len(colors) - 1, tail=entries)


def ase_tags(*tags):
    """Each is (name, first, last, direction, repeats)."""
    rest = b"".join(struct.pack("<HHBH10x", *tag[1:]) + string(tag[0]) for tag in tags)
    return chunk(0x2018, "H8x", len(tags), tail=rest)


def ase_slice(name, *keys, flags=0):
    rest = b"".join(struct.pack(f"<{len(key)}i", *key) for key in keys)
    return chunk(0x2022, "II4x", len(keys), flags, tail=string(name) + rest)


def aseprite(width, height, frames, depth=32, durations=None, flags=1):
    body = b""
    for chunks, ms in zip(frames, durations or [100] * len(frames), strict=True):
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), ms, len(chunks)) + data
    head = struct.pack(
        "<IHHHHHI", len(body) + 128, 0xA5E0, len(frames), width, height, depth, flags
    )
    return head.ljust(128, b"\0") + body


def still(text):
    return aseprite(len(text.split()[0]), len(text.split()), [[ase_layer(), ase_cel(0, text)]])


# ---- The data that Aseprite writes beside a sprite sheet.


def box(*numbers):
    return dict(zip("xywh"[-len(numbers) :], numbers))


def cut(x, y, w, h, ms=100, **more):
    whole = {"spriteSourceSize": box(0, 0, w, h), "sourceSize": box(w, h)}
    return {"frame": box(x, y, w, h), "rotated": False, **whole, "duration": ms, **more}


def tag(name, first, last, direction="forward", **more):
    return {"name": name, "from": first, "to": last, "direction": direction, **more}


def sheet_data(frames, *tags, **meta):
    return json.dumps({"frames": frames, "meta": {"frameTags": tags, **meta}}, indent=1)
