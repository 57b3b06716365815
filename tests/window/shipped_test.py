"""Cartridges and exported executables in a real window."""

import os

from window.desktop import WindowTest, desktop
from window.drag import drop_file

GAME = """
local runs = (loadData() or { 0 })[1] + 1
saveData({ runs })
print("run " .. runs)
function update() if pressed("a") then print("jump") end end
"""


class Shipped(WindowTest):
    def ship(self, files=None):
        self.cart(GAME, files)
        self.cairn("pack", "game", "-o", "é 1.png")
        self.cairn("export", "game", "--exe", "-o", "renamed")

    def drop(self, name):
        drop_file(desktop().display, int(self.window), self.dir / name)

    def test_a_folder_and_what_ships_from_it_keep_one_save(self):
        for files in [{}, {"cart.lua": "return { id = '../mine' }"}]:
            self.ship(files)
            self.assertEqual(self.cairn("run", "game", "--frames", 1).stdout, "run 1\n")
            self.assertEqual(self.cairn("run", "é 1.png", "--frames", 1).stdout, "run 2\n")
            self.game = self.start("--frames", 1, program=self.dir / "renamed")
            self.await_exit()
            self.assertEqual(self.lines(), ["run 3"])
        self.assertEqual(len(list(self.dir.glob("home/.local/share/cairn/saves/*.save"))), 2)

    def test_the_users_folders_are_made_private_and_no_others(self):
        self.addCleanup(os.umask, os.umask(0o022))
        self.env["XDG_DATA_HOME"] = str(self.dir / "my/data")
        self.cairn("run", self.cart(GAME), "--frames", 1)
        self.cairn("run", "game", "--frames", 1, "--save", "mine/game.save")
        folders = ["my", "my/data", "my/data/cairn", "my/data/cairn/saves", "mine"]
        modes = [(self.dir / folder).stat().st_mode & 0o777 for folder in folders]
        self.assertEqual(modes, [0o700] * 4 + [0o755])

    def test_an_executable_starts_in_its_game_and_stays_there(self):
        self.ship({"cart.lua": "return { title = 'Moss Runner' }"})
        self.open(program=self.dir / "renamed")
        self.assertIn("Moss Runner", self.title())
        self.drop("é 1.png")
        self.keys("z")
        self.await_line("jump")
        self.assertEqual(self.lines(), ["run 1", "jump"])

    def test_a_players_report_of_a_crash_leads_the_author_to_it(self):
        self.cart(GAME + "function draw() if pressed('b') then error('run ' .. runs) end end")
        self.cairn("export", "game", "--exe", "-o", "renamed")
        self.cairn("run", "game", "--frames", 1)
        self.open(program=self.dir / "renamed")
        self.keys("z x")
        self.game.until(lambda: "main.lua:6: run 2" in self.game.err())
        self.keys("Escape Up Up Return Return")
        self.game.until(lambda: "saved game-1.replay" in self.game.err())
        self.assertIn("\nreport\n", (self.dir / "game-1.replay").read_text())
        self.game.end()

        self.open("edit", "game")
        self.await_line("run 3")
        self.drop("game-1.replay")
        self.game.until(lambda: "main.lua:6: run 2" in self.game.err())
        self.assertEqual(self.lines(), ["run 3", "run 2", "jump"])
        self.keys("ctrl+r")
        self.await_line("run 4")

    def test_a_dropped_cartridge_plays_and_a_bad_one_does_not_end_the_game(self):
        self.ship()
        self.write("cut.png", (self.dir / "é 1.png").read_bytes()[:500])
        self.open(
            "run",
            self.write(
                "other.lua", "function update() if pressed('a') then print('other') end end"
            ),
        )
        self.drop("cut.png")
        self.game.until(lambda: "truncated" in self.game.err())
        self.keys("z")
        self.await_line("other")
        self.drop("é 1.png")
        self.await_line("run 1")
