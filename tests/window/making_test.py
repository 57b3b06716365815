"""From the shelf to an exported game, with keys and the pointer."""

import os
import subprocess
from urllib.parse import quote

from window.desktop import WindowTest, desktop

from support import PATIENCE

ACCENT = 0xFFC93C

# Places in the shelf's window, at scale 2.
PLAY, NEW, EXPORT = (332, 140), (380, 488), (600, 140)
ANSWERS = 130  # a column near their left edge


class MakingTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.own = self.dir / "home/cairn-carts"

    def open_shelf(self):
        self.open("--scale", 2)
        self.await_shelf()

    def await_shelf(self):
        self.await_title("Cairn")
        self.xdo("windowmove", self.window, 0, 0)
        self.await_color(*PLAY, ACCENT)

    def focused_answer(self, besides=None):
        """Waits for a question whose lit answer is in a new place, and gives that place."""

        def lit():
            rows = [y for y in range(200, 480, 4) if desktop().row(y)[ANSWERS] == ACCENT]
            asked = desktop().row(PLAY[1])[PLAY[0]] != ACCENT
            place = (ANSWERS, rows[len(rows) // 2]) if rows else None
            return asked and place != besides and place

        return self.game.until(lit)

    def test_a_new_cart_is_edited_saved_on_closing_and_exported_as_a_program(self):
        self.own = self.dir / "my 100% home#/cairn-carts"
        self.env["HOME"] = str(self.own.parent)
        opener = self.write("bin/xdg-open", f'#!/bin/sh\necho "$1" > {self.dir}/opened\n')
        opener.chmod(0o755)
        self.env["PATH"] = f"{opener.parent}{os.pathsep}{self.env['PATH']}"
        self.open_shelf()
        self.click(*NEW)
        starter = self.focused_answer()
        self.keys("Return")
        self.focused_answer(besides=starter)
        self.xdo("type", "--delay", 16, "Moss zx")
        self.keys("Return")
        self.await_title("Moss zx")
        self.xdo("type", "--delay", 16, 'print"mine" ')
        self.keys("ctrl+q Return")
        self.await_shelf()
        self.assertIn(
            "WIDTH=680\nHEIGHT=512", self.xdo("getwindowgeometry", "--shell", self.window)
        )

        self.click(*EXPORT)
        self.focused_answer()
        self.keys("Up Up Return")
        program = self.own / "exports/Moss zx"
        self.game.until(program.exists)
        self.keys("Return")
        opened = self.dir / "opened"
        self.game.until(lambda: opened.exists() and opened.read_text())
        self.assertEqual(opened.read_text(), f"file://{quote(str(program.parent))}\n")
        command = [program, "--headless", "--frames", "1"]
        played = subprocess.run(command, env=self.env, capture_output=True, timeout=PATIENCE)
        self.assertEqual(played.stdout, b"mine\n")

    def test_a_bundled_game_is_edited_as_a_copy_with_a_save_of_its_own(self):
        self.open_shelf()
        self.keys("c")
        self.click(*self.focused_answer())
        self.await_title("my-8bomb")
        settings = (self.own / "my-8bomb/cart.lua").read_text()
        self.assertNotIn("cairn.8bomb", settings)
        self.assertIn("  players = 2", settings)
        self.keys("ctrl+q")
        self.await_shelf()
        self.keys("c")
        self.await_title("my-8bomb")
        self.keys("ctrl+q")
        self.await_shelf()
        self.keys("ctrl+q")
        self.await_exit()
