"""Each folder of engine/ includes only from the rows above its own in docs/architecture.md."""

import graphlib
import re
import unittest

from support import ROOT

ENGINE = ROOT / "engine"
C11 = """assert ctype errno float inttypes limits math setjmp stdarg stdatomic stdbool stddef stdint
    stdio stdlib string time""".split()
OWNERS = {  # of any other header: the only folders, besides os/, that may include it
    r"SDL(_syswm)?\.h": "host/sdl",
    r"emscripten\.h|LzmaDec\.h": "host/web",
    r"enet/.*|sodium\.h|libwebsockets\.h": "online/net",
    r"cJSON\.h": "app formats online/net workbench/adapter",
    r"qrencode\.h": "online",
    r"png\.h|gif_lib\.h|ogg/.*|tremor/.*|expat\.h|zstd\.h": "formats",
    r"zlib\.h": "formats timeline",
    r"[ie]mmintrin\.h": "gfx",
    r"sanitizer/.*": "base",
    r"lua\.h|lauxlib\.h|lualib\.h": "script api console shell/shelf testing workbench editors",
    r"l(state|object|debug|opcodes|undump|func|table|do|gc|vm|tm|string|ctype)\.h": (
        "vm script api console workbench/reload workbench/debugger workbench/inspector"
    ),
}


def rows():
    page = (ROOT / "docs" / "architecture.md").read_text().split("| Outside `engine/`")[0]
    table = re.findall(r"^\| ((?:`\w+/` ?)+)\|", page, re.M)
    return {folder: row for row, cell in enumerate(table) for folder in re.findall(r"\w+", cell)}


def includes(pattern):
    for path in ENGINE.rglob("*.[ch]"):
        for header in re.findall(f"^#include {pattern}", path.read_text(), re.M):
            yield str(path.relative_to(ENGINE)), header


class LayersTest(unittest.TestCase):
    def test_includes_point_up(self):
        row = rows()
        self.assertEqual(set(row), {path.name for path in ENGINE.iterdir() if path.is_dir()})
        for name, other in includes(r'"(\w+)/'):
            own = name.split("/")[0]
            self.assertTrue(other == own or row[other] < row[own], f"{name} includes {other}/")

    def test_only_os_includes_the_systems_headers(self):
        for name, header in includes("<(.*)>"):
            owners = " ".join(OWNERS[key] for key in OWNERS if re.fullmatch(key, header)).split()
            allowed = name.startswith(tuple(f"{owner}/" for owner in ["os", *owners]))
            self.assertTrue(allowed or header[:-2] in C11, f"{name} includes <{header}>")

    def test_no_files_include_each_other(self):
        """X.c and X.h count as one, and a folder's internal.h belongs to all that include it."""
        needs = graphlib.TopologicalSorter()
        for name, header in includes('"(.*)"'):
            if name[:-2] != header[:-2] and not name.endswith("internal.h"):
                needs.add(name[:-2], header[:-2])
        needs.prepare()
