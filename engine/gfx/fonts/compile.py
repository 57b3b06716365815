"""Turns the built-in fonts' art into C: compile.py FILE.txt... OUT.c

    ; a comment
    height 8        of a line
    cell 5          every glyph is this wide
    : A U+20        names the glyphs whose rows follow, side by side, up to a blank line
    same Α Β  A B   each character of the first half looks like its fellow in the second

A file belongs to the font that its name starts with. Accented letters that are not drawn are put
together from a letter and a combining mark. Under a mark, a capital is its `short:` form and i has
no dot.
"""

import sys
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

GAP = 1
ASCII = 128
MISSING = "\ufffd"
INVISIBLE = "\r\ufe0f"  # take no room
ACCENTED = [*map(chr, range(0xC0, 0x180)), *map(chr, range(0x386, 0x460)), *"ȘșȚțǍǎǦǧǨẀẁẂẃẄẅỲỳ"]
MARKS_BELOW = "\u0326\u0327\u0328"
DOTLESS = {"i": "ı", "\u0456": "ı"}
INK, HOLE = 0, 255

Art = list[str]


@dataclass
class Font:
    height: int = 0
    cell: int = 0
    glyphs: dict[str, Art] = field(default_factory=dict)


def character(name: str) -> str:
    return chr(int(name[2:], 16)) if name.startswith("U+") else name


def parse(path: Path, font: Font) -> None:
    block: list[Art] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        keyword, *words = line.split() or [";"]
        if keyword == ";":
            block = []
        elif keyword in ("height", "cell"):
            setattr(font, keyword, int(words[0]))
        elif keyword == "same":
            names = list(map(character, words))
            for name, model in zip(names, names[len(names) // 2 :]):
                for form in ("", "short:") if "short:" + model in font.glyphs else ("",):
                    font.glyphs[form + name] = font.glyphs[form + model]
        elif keyword == ":":
            block = [[] for _ in words]
            font.glyphs.update(zip(map(character, words), block))
        else:
            rows = [keyword, *words]
            ragged = any(art and len(art[0]) != len(row) for art, row in zip(block, rows))
            if ragged or len(rows) != len(block):
                sys.exit(f"{path}:{number}: this row does not fit the glyphs above it")
            for art, row in zip(block, rows):
                art.append(row)
    for art in font.glyphs.values():
        art += ["." * len(art[0])] * (font.height - len(art))


def fit(art: Art, width: int) -> Art:
    """A mark at a letter's width: the middle column is dropped or repeated."""
    while len(art[0]) > width:
        middle = len(art[0]) // 2
        art = [row[:middle] + row[middle + 1 :] for row in art]
    while len(art[0]) < width:
        middle = len(art[0]) // 2
        art = [row[: middle + 1] + row[middle:] for row in art]
    return art


def add_accented(font: Font) -> None:
    for accented in ACCENTED:
        parts = unicodedata.normalize("NFD", accented)
        letter, accent = parts[0], parts[1:]
        if accent not in font.glyphs:
            continue
        if accent not in MARKS_BELOW:
            letter = "short:" + letter if letter.isupper() else DOTLESS.get(letter, letter)
        if letter in font.glyphs:
            base = [row.center(3, ".") for row in font.glyphs[letter]]
            mark = fit(font.glyphs[accent], len(base[0]))
            art = ["".join(map(min, zip(*rows))) for rows in zip(base, mark)]  # "#" < "."
            font.glyphs.setdefault(accented, art)


def borrow(font: Font, lender: Font) -> None:
    """Takes the glyphs that a monospaced font lacks, centred and on its own baseline."""
    for name, art in lender.glyphs.items():
        if len(art[0]) <= font.cell:
            rows = [""] * (font.height - lender.height) + art
            font.glyphs.setdefault(name, [row.center(font.cell, ".") for row in rows])


def to_c(name: str, font: Font) -> str:
    """The glyphs go one below another, in an image as wide as the widest."""
    drawn = [key for key in font.glyphs if len(key) == 1 and not unicodedata.combining(key)]
    order = sorted([*drawn, *INVISIBLE])
    width = max(len(font.glyphs[key][0]) for key in drawn)
    pixels, glyphs = [], []
    for index, key in enumerate(order):
        art = font.glyphs.get(key, [""] * font.height)
        pixels += [INK if dot == "#" else HOLE for row in art for dot in row.ljust(width)]
        advance = len(art[0]) + GAP if art[0] else 0
        glyphs.append(f"{{{ord(key)}, 0, {index * font.height}, {len(art[0])}, {advance}}}")
    missing = order.index(MISSING)
    ascii = [order.index(chr(code)) if chr(code) in order else missing for code in range(ASCII)]
    return f"""
static const uint8_t {name}_PIXELS[{len(pixels)} + IMAGE_SLACK] = {{{",".join(map(str, pixels))}}};
static const Image {name}_IMAGE = {{{width}, {len(pixels) // width}, (uint8_t *){name}_PIXELS}};
static const Glyph {name}_GLYPHS[] = {{{", ".join(glyphs)}}};
const Font {name} = {{
    .image = &{name}_IMAGE, .glyphs = {name}_GLYPHS, .glyph_count = {len(order)},
    .height = {font.height}, .gap = {GAP}, .missing = {missing},
    .ascii = {{{",".join(map(str, ascii))}}},
}};
"""


def main() -> None:
    *sources, output = map(Path, sys.argv[1:])
    default, mono = Font(), Font()
    for path in sources:
        parse(path, mono if path.name.startswith("mono") else default)
    add_accented(default)
    add_accented(mono)
    borrow(mono, default)
    fonts = to_c("FONT_DEFAULT", default) + to_c("FONT_MONO", mono)
    output.write_text('#include "gfx/font.h"\n' + fonts)


if __name__ == "__main__":
    main()
