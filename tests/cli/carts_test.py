"""Finding and reading carts, with their assets as people really save them."""

import os

from support import CairnTest, png, unix_only

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
SHEET = png([[RED, BLUE, CLEAR, *[RED] * 5]] * 8)
ASSETS = {
    "palette.hex": "000000\nff0000\n0000ff\n",
    "map.csv": "0,-1\n-1,0\n",
    "flags.txt": "solid: 0\n",
    "rules.lua": "return [[a\nb]]\n",
}
REPORT = """map(0, 0)
print(getPixel(0, 0), getPixel(9, 8), getPixel(2, 0), tileFlag(0, 0), #require("rules"), mapSize())
"""


class Carts(CairnTest):
    def run_cart(self, cart, *arguments, **options):
        return self.cairn("run", cart, "--headless", "--frames", 1, *arguments, **options)

    def test_every_way_to_name_a_cart(self):
        cart = self.cart("print(require 'word')", {"word.lua": "return 'hi'"}, name="á/my game")
        (self.dir / "link").symlink_to(cart)
        for name in [cart, "á/my game/", "á/my game/main.lua", "link", "link/main.lua"]:
            self.assertRegex(self.run_cart(name).stdout, "^hi")
        for name in [".", "main.lua", "../my game"]:
            self.assertRegex(self.run_cart(name, cwd=cart).stdout, "^hi")

    def test_a_local_callback_gets_its_hint_in_any_encoding(self):
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            run = self.play("local function draw() end".encode(encoding))
            self.assertIn("main.lua:1: warning: Cairn calls only a global", run.stderr)

    def test_a_single_file_is_a_cart_of_that_file(self):
        self.write("other.lua", "return 1")
        self.write("sprites.png", "not looked at")
        self.write("solo.lua", "\nrequire 'other'")
        self.assertRegex(self.run_cart("solo.lua", status=1).stderr, "solo.lua:2: .*other")

    @unix_only
    def test_what_is_no_cart_is_named(self):
        self.write("empty/notes.txt", "")
        os.mkfifo(self.dir / "pipe.lua")
        cases = {
            "missing": "missing: No such file",
            "empty": "empty: the folder has no main.lua",
            "empty/notes.txt": "notes.txt: not a cart",
            "pipe.lua": "pipe.lua: not a regular file",
        }
        for name, message in cases.items():
            self.assertIn(message, self.run_cart(name, status=1).stderr)

    def test_text_may_be_saved_in_any_way(self):
        ways = [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-8"), ("\r\n", "utf-16")]
        for ending, encoding in ways:
            texts = {**ASSETS, "main.lua": REPORT + "error('end')"}
            files = {k: v.replace("\n", ending).encode(encoding) for k, v in texts.items()}
            result = self.play("", files={**files, "sprites.png": SHEET}, status=1)
            self.assertEqual(result.stdout, "1\t2\t0\ttrue\t3\t2\t2\n")
            self.assertIn("main.lua:3: end", result.stderr)

    def test_a_bad_asset_is_named(self):
        cases = {
            "sprites.png": (SHEET[:-20], "sprites.png: the PNG is damaged"),
            "art/photo.png": (b"\xff\xd8\xff\xe0JFIF", "art/photo.png: not a PNG"),
            "wide.png": (png([[RED] * 4097]), "wide.png: the image is 4097 x 1, over the limit"),
            "tall.png": (png([[RED]] * 4097), "limit of 4096 x 4096"),
            "scores.csv": ("name,score", 'scores.csv:1: column 1: "name"'),
            "palette.hex": ("000000\nred", "palette.hex:2:"),
            "sounds/hit.sound": ("\nwave banjo", "sounds/hit.sound:2:"),
        }
        for name, (content, message) in cases.items():
            self.assertIn(message, self.play("", files={name: content}, status=1).stderr)
            (self.dir / "game" / name).unlink()
        self.play("", files={"wide.png": png([[RED] * 4096]), "tall.png": png([[RED]] * 4096)})

    def test_colours_outside_the_palette_warn_once_a_file(self):
        files = {"palette.hex": "000000\nf00000", "sprites.png": SHEET}
        result = self.play("sprite(0, 0, 0); print(getPixel(0, 0))", files=files, frames=3)
        self.assertEqual(result.stdout, "1\n")
        self.assertEqual(result.stderr.count("sprites.png: 56 pixels are not in the palette"), 1)

    @unix_only
    def test_a_real_project_folder_runs_quietly(self):
        clutter = {
            ".git/objects/x.png": "",
            "._sprites.png": "",
            "tests/broken.png": "",
            "label.png": SHEET,
            "press/banner.png": "",
            "balance.csv": "name,cost",
            ".cairnignore": "# not the game's\r\npress/\r\n/bal*.csv\r\n",
        }
        cart = self.cart("print('ok')", clutter)
        with open(cart / "trailer.mp4", "wb") as trailer:
            trailer.truncate(2**27)
        os.mkfifo(cart / "pipe")
        (cart / "loop").symlink_to(".")
        (cart / ".#main.lua").symlink_to("nowhere")
        result = self.run_cart(cart)
        self.assertEqual((result.stdout, result.stderr), ("ok\n", ""))

    def test_a_screenshot_joins_the_cart_only_when_the_code_names_it(self):
        self.play("clear(3)", "--record", "game/a.replay", "--screenshot", "game/shot1.png")
        self.assertEqual(self.run_cart("game", "--replay", "game/a.replay").stderr, "")
        result = self.play("drawImage(image('shot' .. 1), 0, 0); print(getPixel(5, 5))")
        self.assertEqual(result.stdout, "3\n")

    @unix_only
    def test_links_may_not_lead_out(self):
        cart = self.cart("print((require 'alias.x'))", {"lib/x.lua": "return 4"})
        (cart / "alias").symlink_to("lib")
        self.assertEqual(self.run_cart(cart).stdout, "4\n")
        outside = self.write("game-secrets/x.lua", "return 5")
        for name, target in [("x.lua", outside), ("more", outside.parent), ("up", "..")]:
            (cart / name).symlink_to(target)
            message = f"{name}: refused: the link leads out of the cart"
            self.assertIn(message, self.run_cart(cart, status=1).stderr)
            (cart / name).unlink()
        os.mkfifo(cart / "map.csv")
        self.assertIn("map.csv: not a regular file", self.run_cart(cart, status=1).stderr)

    def test_the_limit_on_bytes(self):
        cart = self.cart("--")
        self.write("game/tests/data", bytes(2**25 - 2))
        self.run_cart(cart)
        self.assertIn("limit of 32 MiB", self.play("---", status=1).stderr)

    def test_the_limit_on_files(self):
        cart = self.cart("")
        for number in range(4095):
            os.link(cart / "main.lua", cart / f"m{number}.lua")
        self.run_cart(cart)
        self.write("game/one_more.lua", "")
        self.assertIn("limit of 4096 files", self.run_cart(cart, status=1).stderr)
