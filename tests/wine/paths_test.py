"""Paths as Windows users write them, and files that other programs hold open."""

import os
import subprocess

from wine.rig import HELPER, WineTest, windows_path

COUNTER = "local s = loadData() or { 0 }; s[1] += 1; saveData(s); print(s[1])"
BRIEFLY = ["--headless", "--frames", 1]


class Paths(WineTest):
    def make_and_ship(self, folder):
        """`folder` is a way to write the path of self.dir/"a b"."""
        self.cairn("new", f"{folder}\\new\\game\\")
        self.assertIn('title = "game"', next(self.dir.rglob("cart.lua")).read_text())
        self.cairn("test", f"{folder}\\new\\game\\main.lua")
        self.cairn("pack", f"{folder}\\new/game", "-o", f"{folder}\\game.png")
        self.cairn("unpack", f"{folder}\\game.png", f"{folder}\\deep\\er")
        self.cairn("new", f"{folder}\\copy", "--from", f"{folder}\\deep\\..\\deep\\er")
        outputs = [f"--screenshot={folder}\\shot.png", "--gif", f"{folder}\\run.gif"]
        self.cairn(f"{folder}\\copy", *BRIEFLY, *outputs)
        self.cairn("export", f"{folder}\\copy", "--exe", "-o", f"{folder}\\copy")
        for expected in ("1\n", "2\n"):
            result = self.play(COUNTER, "--save", f"{folder}\\saves\\my.save")
            self.assertEqual(result.stdout, expected)
        (made,) = [path.parent for path in self.dir.rglob("shot.png")]
        names = "copy copy.exe deep game.png new run.gif saves shot.png"
        self.assertEqual(sorted(os.listdir(made)), names.split())
        return made

    def test_a_drive_letter_spaces_accents_and_other_scripts(self):
        folder = self.dir / "a b é игра 象棋 🌿"
        self.assertEqual(self.make_and_ship(windows_path(folder)), folder)

    def test_a_relative_path(self):
        self.assertEqual(self.make_and_ship(".\\a b"), self.dir / "a b")

    def test_over_260_characters(self):
        folder = self.dir.joinpath(*["long é " + "x" * 90] * 4)
        self.assertEqual(self.make_and_ship(windows_path(folder)), folder)

    def test_the_form_that_other_programs_use_for_long_paths(self):
        folder = self.dir / "a b"
        self.assertEqual(self.make_and_ship("\\\\?\\" + windows_path(folder)), folder)

    def test_no_file_is_made_that_windows_could_not_open(self):
        for name in ["aux.png", "game\\NUL.png", "a:b.png\\", "what?.png", "game\\a:b"]:
            self.assertIn("cannot write", self.play("", "--screenshot", name, status=1).stderr)
        self.play("", "--screenshot", "NUL")
        self.assertEqual([path.name for path in self.dir.rglob("*")], ["game", "main.lua"])

    def test_an_output_may_not_replace_the_cart_in_another_letter_case(self):
        self.cart("print(1)")
        result = self.cairn("pack", "game", "-o", "GAME\\Main.LUA", status=1)
        self.assertIn("part of the cart", result.stderr)
        self.assertEqual((self.dir / "game/main.lua").read_text(), "print(1)")


class Saves(WineTest):
    def hold(self):
        holder = self.start("hold", "my.save", program=HELPER, stdin=subprocess.PIPE)
        self.addCleanup(holder.stdin.close)
        holder.until(lambda: "held" in holder.out())
        return holder

    def run_live(self, name):
        cart = self.cart(COUNTER, name=name)
        game = self.start("run", cart, "--headless", "--watch", "--save", "my.save")
        game.until(game.out)
        return game

    def saved(self):
        return self.play("print(loadData()[1])", "--save", "my.save").stdout

    def test_one_that_is_held_open_stays_whole(self):
        self.play(COUNTER, "--save", "my.save")
        self.hold()
        result = self.play(COUNTER, "--save", "my.save", status=1)
        self.assertIn("my.save: cannot write: Another program has the file open", result.stderr)
        self.assertEqual(self.saved(), "1\n")
        self.assertEqual(list(self.dir.glob("*.tmp")), [])

    def test_it_is_written_once_it_is_let_go(self):
        self.play(COUNTER, "--save", "my.save")
        holder, game = self.hold(), self.run_live("one")
        game.until(lambda: "Another program" in game.err())
        holder.stdin.close()
        game.until(lambda: self.saved() == "2\n")

    def test_of_two_copies_only_one_writes(self):
        self.run_live("one").until((self.dir / "my.save").exists)
        second = self.run_live("two")
        second.until(lambda: "another copy of the game has saved" in second.err())
        self.assertEqual(self.saved(), "1\n")

    def test_what_a_killed_program_left_is_cleared_unless_it_is_linuxs(self):
        for name in [".cairn-w999996-0.tmp", ".cairn-999996-0.tmp"]:
            self.write(name, "")
        self.play(COUNTER, "--save", "my.save")
        self.assertEqual([path.name for path in self.dir.glob("*.tmp")], [".cairn-999996-0.tmp"])
