"""Cartridges and executables: making them, playing them, and refusing bad ones."""

import os
import random
import re
import shutil
import struct
import unittest
import zlib

from support import ROOT, CairnTest, fnv, png, png_chunks, png_file, unix_only

BUNDLED = sorted(path.parent for path in ROOT.glob("carts/*/main.lua"))
MAIN = "function draw() clear(require('lib.color')) end"
KEPT = {
    "lib/color.lua": b"\xef\xbb\xbfreturn 9\r\n",
    "README.md": "é".encode("utf-16"),
    "CREDITS.txt": b"Tunes by the wind",
    "art/hero.aseprite": bytes(range(256)),
    "empty.txt": b"",
    "tests/run.replay": b"1 a\n",
    "label.png": png([[(1, 200, 3, 255)] * 2] * 2),
}
LITTER = [".git/config", ".luarc.json", "main.lua~", "lib/#color.lua#", "Thumbs.db", "demo.gif"]


def with_package(file, package):
    """The PNG with another package in it, or with none."""
    changed = [(kind, package if kind == b"caRt" else body) for kind, body in png_chunks(file)]
    return png_file(*((kind, body) for kind, body in changed if body is not None))


def package_of(*files):
    strings = [b"game", b"main.lua", *(part for file in files for part in file)]
    archive = b"".join(struct.pack("<I", len(string)) + string for string in strings)
    return struct.pack("<IIQ", 1, len(archive), fnv(archive)) + zlib.compress(archive)


def pixel(file, x, y):
    rows = zlib.decompress(b"".join(body for kind, body in png_chunks(file) if kind == b"IDAT"))
    at = y * (1 + 480 * 4) + 1 + x * 4
    return tuple(rows[at : at + 4])


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


class Shipping(CairnTest):
    def pack(self, cart="game", out="game.png"):
        self.cairn("pack", cart, "-o", out)
        return (self.dir / out).read_bytes()

    def export(self, cart="game", out="game.bin"):
        self.cairn("export", cart, "--exe", "-o", out)
        return self.dir / out

    def launch(self, program, *arguments, status=0):
        return self.cairn(*arguments, program=program, status=status)

    def test_unpacking_gives_back_every_file_but_litter(self):
        self.cart(MAIN, {**KEPT, **dict.fromkeys(LITTER, "litter")})
        self.pack()
        self.cairn("unpack", "game.png", "a/copy")
        self.assertEqual(tree(self.dir / "a/copy"), {**KEPT, "main.lua": MAIN.encode()})

    def test_packing_is_repeatable_among_its_own_outputs(self):
        self.cart(MAIN, KEPT, name="á/my game")
        first = self.pack("á/my game", "á/my game/out.png")
        self.export("á/my game", "á/my game/out")
        outputs = ["--screenshot", "á/my game/shot.png", "--record", "á/my game/a.replay"]
        self.cairn("run", "á/my game", "--headless", "--frames", 1, *outputs)
        os.utime(self.dir / "á/my game/main.lua", (0, 0))
        self.assertEqual(self.pack("á/my game", "á/my game/out.png"), first)
        self.assertEqual(self.pack("á/my game/out.png", "again.png"), first)

    def test_the_label_is_a_frame_unless_the_cart_has_one(self):
        busy_below = "clear(0) for y = 128, 255, 2 do line(0, y, 63, y, 1) end"
        files = {"palette.hex": "102030\n405060", "cart.lua": "return { height = 256 }"}
        self.cart(f"function draw() {busy_below} end", files)
        file = self.pack()
        column = {pixel(file, 60, y) for y in (100, 103)}
        self.assertEqual(column, {(0x10, 0x20, 0x30, 255), (0x40, 0x50, 0x60, 255)})
        self.assertEqual(pixel(file, 0, 0)[3], 0)
        self.write("game/label.png", KEPT["label.png"])
        self.assertEqual(pixel(self.pack(), 60, 100), (1, 200, 3, 255))

    def test_the_title_and_author_are_on_the_picture(self):
        pictures = set()
        for fields in ["title = 'A'", "title = 'B'", "title = 'B', author = ('é\\n'):rep(80)"]:
            self.cart("", {"cart.lua": f"return {{ {fields} }}"})
            pictures.add(with_package(self.pack(), None))
        self.assertEqual(len(pictures), 3)

    def test_a_single_file_keeps_its_name(self):
        self.write("solo.lua", "function update() if frame() == 5 then error('late') end end")
        self.assertIn("soon fails", self.cairn("pack", "solo.lua", "-o", "download").stderr)
        result = self.cairn("run", "download", "--headless", "--frames", 9, status=1)
        self.assertIn("solo.lua:1: late", result.stderr)

    def test_a_cart_that_does_not_start_is_refused(self):
        self.write("out", "old")
        for main in ["x = = 1", "function init() error('x') end", "function draw() f() end"]:
            self.cart(main)
            for command in [["pack"], ["export", "--exe"]]:
                result = self.cairn(*command, "game", "-o", "out", status=1)
                self.assertIn("main.lua:1:", result.stderr)
        self.assertEqual(sorted(tree(self.dir)), ["game/main.lua", "out"])
        self.assertEqual((self.dir / "out").read_text(), "old")

    def test_bad_outputs_are_refused(self):
        cart = self.cart(MAIN, KEPT)
        before = tree(self.dir)
        for out in ["game/main.lua", "game/lib/../CREDITS.txt", "no/folder.png", "game/"]:
            for command in [["pack"], ["export", "--exe"]]:
                self.assertIn(out, self.cairn(*command, cart, "-o", out, status=1).stderr)
        self.assertEqual(tree(self.dir), before)
        for arguments in [["pack", cart], ["export", cart, "-o", "x"], ["unpack", "x.png"]]:
            self.cairn(*arguments, status=2)

    def test_unpacking_never_overwrites(self):
        self.cart(MAIN, KEPT)
        self.pack()
        self.write("taken/main.lua", "mine")
        self.write("elsewhere/keep", "")
        (self.dir / "linked").mkdir()
        (self.dir / "linked/lib").symlink_to("../elsewhere")
        before = tree(self.dir)
        for folder in ["taken", "linked"]:
            self.assertIn("exists", self.cairn("unpack", "game.png", folder, status=1).stderr)
        self.cairn("unpack", "game.png", "game.png", status=1)
        self.assertEqual(tree(self.dir), before)

    def test_bad_cartridges_get_a_specific_error_and_write_nothing(self):
        self.cart("")
        good = self.pack()
        package = dict(png_chunks(good))[b"caRt"]
        main = (b"main.lua", b"")
        bomb = zlib.compress(bytes(40 * 2**20), 1)
        packages = [
            (None, "re-saved"),
            (b"", "damaged"),
            (package[:8] + bytes(8) + package[16:], "checksum"),
            (struct.pack("<I", 2) + package[4:], "newer version"),
            (package_of(main, (b"../evil.lua", b"")), "leads out"),
            (package_of(main, (bytes(self.dir / "evil.lua"), b"")), "leads out"),
            (package_of(main, (b".git/config", b"")), "hidden"),
            (package_of(main, (b"a\0b", b"")), "damaged"),
            (package_of(main, (b"main.lua/x", b"")), "used twice"),
            (package_of((b"other.lua", b"")), "main file is missing"),
            (package_of(main, *((b"%d" % n, b"") for n in range(4096))), "limit of 4096 files"),
            (struct.pack("<IIQ", 1, 80 * 2**20, 0) + bomb, "limit of 64 MiB"),
            (struct.pack("<IIQ", 1, 100, 0) + bomb, "does not match its size"),
        ]
        cases = [(with_package(good, package), message) for package, message in packages] + [
            (png([[(0, 0, 0, 255)]]), "a plain picture"),
            (b"GIF89a", "not a PNG"),
            (good[:-30], "truncated"),
            (good[:200], "truncated"),
            (good[:-20] + bytes([good[-20] ^ 1]) + good[-19:], "checksum"),
        ]
        for file, message in cases:
            self.write("bad.png", file)
            for command in [["run", "bad.png", "--headless"], ["unpack", "bad.png", "out"]]:
                self.assertRegex(self.cairn(*command, status=1).stderr, f"bad.png: .*{message}")
            self.assertEqual(sorted(os.listdir(self.dir)), ["bad.png", "game", "game.png"])

    def test_the_first_format_still_plays(self):
        result = self.cairn("run", ROOT / "tests/fixtures/version1.png", "--headless")
        self.assertEqual(result.stdout, "from the first cartridge\n")

    def test_each_bundled_cart_plays_the_same_when_shipped(self):
        self.assertTrue(BUNDLED)
        dice = random.Random(1)
        held = ["a", "-", "left", "right a", "down", "b", "up", "-"]
        self.write("in.replay", "".join(f"{n}  {dice.choice(held)}\n" for n in range(5, 400, 7)))
        options = ["--headless", "--replay", "in.replay", "--frames", 400]
        options += ["--screenshot", "end.png", "--wav", "all.wav"]

        def outcome(result):
            return [result.stdout, *((self.dir / f).read_bytes() for f in ["end.png", "all.wav"])]

        for cart in BUNDLED:
            with self.subTest(cart.name):
                expected = outcome(self.cairn("run", cart, *options))
                self.pack(cart.name)
                self.assertTrue(outcome(self.cairn("run", "game.png", *options)) == expected)
                self.assertTrue(outcome(self.launch(self.export(cart), *options)) == expected)

    def test_an_executable_stands_alone(self):
        cart = self.cart("print(require('lib.color')); function update() quit() end", KEPT)
        program = shutil.move(self.export(), self.dir / "my game")
        shutil.rmtree(cart)
        self.assertEqual(self.launch(program, "--headless").stdout[0], "9")
        self.assertIn("--fullscreen", self.launch(program, "--help").stdout)
        self.assertIn("--headless", self.launch(program, status=1).stderr)  # no display
        for wrong in ["--watch", "other.lua"]:
            self.launch(program, "--headless", wrong, status=2)
        notices = self.launch(program, "--licenses").stdout
        for notice in ["Tunes by the wind", "Lua.org", "Raymond", "Permission is hereby granted"]:
            self.assertIn(notice, notices)

    def test_an_executable_has_the_art_tools_files_that_its_game_uses(self):
        fixture = ROOT / "tests/fixtures/api-art"
        shutil.copytree(fixture, self.dir / "game")
        self.write("game/unused.tmx", "not a map")
        played = self.launch(self.export(), "--headless", "--frames", "9")
        self.assertEqual(played.stdout, (fixture / "expected.txt").read_text())

    def test_an_executable_has_a_json_only_for_a_game_that_asks_for_frames(self):
        frames = '{"frames": [%s]}' % ",".join(['{"frame": {"x":0, "y":0, "w":1, "h":1}}'] * 2)
        sizes = []
        for files in [{}, {"hero.json": frames, "lone.json": frames}]:
            self.cart('image("hero") -- lone', {"hero.png": KEPT["label.png"], **files})
            sizes.append(self.export().stat().st_size)
        self.assertEqual(sizes[0], sizes[1])
        self.cart('print(#imageFrames("hero"))')
        self.assertEqual(self.launch(self.export(), "--headless", "--frames", "1").stdout, "2\n")

    def test_a_damaged_executable_says_so(self):
        self.cart("")
        program = self.export()
        whole = program.read_bytes()
        for file, message in [
            (whole[:-5], "no cart"),
            (whole[:-20] + b"x" + whole[-19:], "damaged"),
        ]:
            program.write_bytes(file)
            self.assertIn(message, self.launch(program, "--headless", status=1).stderr)

    @unittest.skipUnless(shutil.which("readelf"), "needs readelf")
    @unix_only
    def test_an_executable_needs_only_the_c_library_and_perhaps_sdl(self):
        self.cart("")
        listing = self.launch("readelf", "--dynamic", "--dyn-syms", "--wide", self.export()).stdout
        needed = set(re.findall(r"NEEDED.*\[(?:lib)?([A-Za-z]+)", listing))
        shared = set(os.environ.get("CAIRN_PLAYER_SHARES", "SDL").split())  # as the build says
        self.assertEqual(needed - {"c", "m", "rt", "dl", "pthread", "ld", "asan", "ubsan"}, shared)
        self.assertNotRegex(listing, r"\b(socket|connect|getaddrinfo)\b")
        if "SDL" in shared:  # which itself watches for pads
            self.assertNotIn("inotify_init", listing)
