"""The files that `export --html` and `--zip` write. These need no browser."""

import os
import zipfile

from web.browser import PLAYER, needs_player
from support import CairnTest


class Export(CairnTest):
    def export(self, cart, kind, name):
        self.cairn("export", cart, kind, "-o", name)
        return (self.dir / name).read_bytes()

    def refusal(self, player):
        """What a copy of the program says when it has this web player, or None."""
        if player is not None:
            self.write("cairn-share/web/player.html", player)
        command = ["export", self.cart(""), "--html", "-o", "game.html"]
        result = self.cairn(*command, program=self.copy_of_cairn(), status=1)
        self.assertFalse((self.dir / "game.html").exists())
        return result.stderr

    def test_with_no_player_or_a_wrong_one_it_says_what_to_run(self):
        self.assertIn("not been built: run tools/build-web", self.refusal(None))
        for player in ["", "</html>\n", "@@CART_2@@</html>\n", "@@CART_1@@ cut", "@@CART_1"]:
            self.assertIn("another version: run tools/build-web", self.refusal(player))

    def test_it_takes_one_kind(self):
        for kinds in [[], ["--html", "--exe"], ["--zip", "--exe"]]:
            self.cairn("export", "8bomb", *kinds, "-o", "out", status=2)

    @needs_player
    def test_8bomb_is_small_and_has_no_workbench(self):
        self.assertLess(len(self.export("8bomb", "--html", "8bomb.html")), 500_000)
        core = (PLAYER.parent / "player.wasm").read_bytes()
        self.assertIn(b"cairn/menu.lua", core)
        self.assertNotIn(b"init does not run again", core)

    @needs_player
    def test_the_zip_holds_the_page_as_its_index_and_both_repeat(self):
        cart = self.cart("function draw() clear(3) end")
        page, archive = self.export(cart, "--html", "a.html"), self.export(cart, "--zip", "a.zip")
        with zipfile.ZipFile(self.dir / "a.zip") as opened:
            self.assertEqual(opened.namelist(), ["index.html"])
            self.assertTrue(opened.read("index.html") == page)
        os.utime(cart / "main.lua", (1e9, 1e9))
        self.env["TZ"] = "Asia/Tokyo"
        self.assertTrue(self.export(cart, "--zip", "b.zip") == archive)

    @needs_player
    def test_a_failure_writes_nothing(self):
        for kind in ["--html", "--zip"]:
            self.cairn("export", self.cart("error('no')"), kind, "-o", "out", status=1)
            self.cairn("export", "8bomb", kind, "-o", "missing/out", status=1)
            self.cairn("export", "8bomb", kind, "-o", "/dev/full", status=1)
        self.assertEqual([path.name for path in self.dir.iterdir()], ["game"])
