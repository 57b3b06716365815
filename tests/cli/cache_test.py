"""The cache of what is made from a cart's files changes nothing but how soon a cart starts."""

import shutil

from live import LiveTest
from support import ROOT

PADDING = "".join(f"local function unused{n}() return {n} end\n" for n in range(150))
MODULES = {f"part{n}.lua": f"{PADDING}return {n}" for n in range(8)}


class CacheTest(LiveTest):
    def kept(self):
        return sorted((self.dir / "home/.cache/cairn/carts").glob("*"))

    def seen(self, cart, status=0):
        """All that a short run shows, plays and records. The replay holds the cart's hash."""
        outputs = {flag: self.dir / flag for flag in ("screenshot", "wav", "record")}
        arguments = ["--headless", "--frames", 40, "--seed", 1]
        for flag, file in outputs.items():
            file.write_bytes(b"")
            arguments += [f"--{flag}", file]
        result = self.cairn("run", cart, *arguments, status=status)
        return result.stdout, result.stderr, *(file.read_bytes() for file in outputs.values())

    def copy_of_game(self):
        return shutil.copytree(ROOT / "carts/tetromino", self.dir / "game")

    def test_a_second_run_is_the_same_and_writes_nothing(self):
        game = self.copy_of_game()
        first = self.seen(game)
        [file] = self.kept()
        written = file.stat()
        self.assertEqual(self.seen(game), first)
        self.assertEqual(file.stat().st_mtime_ns, written.st_mtime_ns)
        del self.env["HOME"]
        self.assertEqual(self.seen(game), first)

    def test_an_edit_to_code_a_picture_a_tune_or_the_palette_shows(self):
        game = self.copy_of_game()
        colors = (game / "palette.hex").read_text().split()
        edits = {
            "main.lua": b"print(1) " + (game / "main.lua").read_bytes(),
            "logo.png": (game / "sky.png").read_bytes(),
            "music/vespers.music": (game / "music/joust.music").read_bytes(),
            "palette.hex": "\n".join(["123456", *reversed(colors[1:])]).encode(),
        }
        before = self.seen(game)
        for name, content in edits.items():
            (game / name).write_bytes(content)
            after = self.seen(game)
            self.assertNotEqual(after, before, name)
            self.assertEqual(self.seen(game), after, name)
            self.kept()[0].unlink()
            self.assertEqual(self.seen(game), after, name)
            before = after

    def test_a_live_edit_outlasts_the_cached_sounds_and_images(self):
        game = self.copy_of_game()
        files = {name: (game / name).read_bytes() for name in ("logo.png", "music/joust.music")}
        main = """function init() playMusic("joust") end
            function draw() drawImage(image("logo"), 0, 0) print("v1", image("logo"):size()) end"""
        self.seen(self.cart(main, {**MODULES, **files}, name="live"))
        [file] = self.kept()
        written = file.stat().st_mtime_ns
        self.folder = self.dir / "live"
        self.game = self.start(
            "run", self.folder, "--headless", "--watch", "--wav", self.dir / "live.wav"
        )
        size = self.frames()[1:]
        self.assertEqual(file.stat().st_mtime_ns, written)
        file.unlink()
        self.assertEqual(self.after("v1", "v2"), ["v2", *size])
        self.assertEqual(self.after("v2", "v3"), ["v3", *size])

    def test_a_damaged_file_is_made_again(self):
        game = self.copy_of_game()
        first = self.seen(game)
        [file] = self.kept()
        good = file.read_bytes()
        middle = len(good) // 2
        for bad in b"", good[:middle], good[:middle] + bytes(4096) + good[middle + 4096 :]:
            file.write_bytes(bad)
            self.assertEqual(self.seen(game), first)
            self.assertEqual(len(file.read_bytes()), len(good))

    def test_errors_and_warnings_keep_their_places(self):
        main = 'require "part1"\npaletteColor(1, 2)\nfunction update() require "bad" end'
        cart = self.cart(main, {**MODULES, "bad.lua": "\n\nlocal = 1"})
        first = self.seen(cart, status=1)
        self.assertIn("main.lua:2: warning: paletteColor takes 1 argument", first[1])
        self.assertIn("bad.lua:3:", first[1])
        self.assertEqual(len(self.kept()), 1)
        self.assertEqual(self.seen(cart, status=1), first)

    def test_the_oldest_goes_and_a_small_cart_is_not_kept(self):
        self.seen(self.cart("", name="small"))
        self.assertEqual(self.kept(), [])
        self.seen(self.cart("", MODULES, name="first"))
        [first] = self.kept()
        for n in range(31):
            self.write(first.parent / f"other{n}", "")
        self.seen(self.cart("", MODULES, name="second"))
        self.assertEqual(len(self.kept()), 32)
        self.assertFalse(first.exists())
