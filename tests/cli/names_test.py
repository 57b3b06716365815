"""Letter case, and the names that Windows reserves. tools/check-windows runs these under Wine, so
each message is the same on both systems."""

from support import WINDOWS, CairnTest, png

DOT = png([[(0, 0, 0, 0)]])
DEVICE = "Windows keeps that name for a device"
TWINS = "Windows cannot tell it from {}, as only letter case differs"


class Names(CairnTest):
    def test_a_name_in_the_wrong_case_is_not_found_and_the_right_one_is_given(self):
        files = {"lib/Héro.lua": "", "Boss.png": DOT, "cave.csv": "1"}
        for call, name in {
            "require 'Lib.hÉro'": "lib/Héro.lua",
            "image 'boss'": "Boss.png",
            "image 'boss.png'": "Boss.png",
            "map(0, 0, 'Cave')": "cave.csv",
        }.items():
            result = self.play(call, files=files, status=1)
            self.assertIn(f"(there is {name}, but letter case matters)", result.stderr)
        self.assertNotIn("letter case", self.play("image 'bass'", status=1).stderr)

    def test_the_main_file_in_the_wrong_case(self):
        self.write("game/Main.lua", "")
        self.assertEqual(
            self.cairn("run", "game", "--headless", status=1).stderr.split("; ")[0].strip(),
            "cairn: game: the folder has no main.lua (there is Main.lua, but letter case matters)",
        )

    def test_the_list_of_ignored_files_in_the_wrong_case_is_not_read(self):
        files = {".CairnIgnore": "a.lua", "a.lua": "return 7"}
        self.assertEqual(self.play("print((require 'a'))", files=files).stdout, "7\n")

    def test_a_cart_with_names_that_windows_cannot_hold_is_warned_of_and_plays(self):
        cases = [
            (["aux.lua"], f"aux.lua: {DEVICE}"),
            (["lib/Com1/a.lua"], f"lib/Com1: {DEVICE}"),
            (["Hero.lua", "hero.lua"], "Hero.lua: " + TWINS.format("hero.lua")),
            (["Ёж/a.lua", "ёж/b.lua"], "Ёж: " + TWINS.format("ёж")),
        ]
        for number, (names, message) in enumerate(cases):
            with self.subTest(message):
                main = "".join(f"print((require '{name[:-4]}'))" for name in names)
                cart = self.cart(main, {name: f"return '{name}'" for name in names}, f"{number}")
                self.assertIn(message, self.cairn("pack", cart, "-o", "game.png").stderr)
                for source in (cart, "game.png"):
                    result = self.cairn("run", source, "--headless", "--frames", 1)
                    self.assertEqual(
                        (result.stdout.split(), result.stderr), (names, message + "\n")
                    )
                result = self.cairn("unpack", "game.png", f"copy{number}", status=int(WINDOWS))
                self.assertIn(message, result.stderr)
                self.assertEqual((self.dir / f"copy{number}").exists(), not WINDOWS)

    def test_names_that_only_look_reserved_are_fine(self):
        names = [
            "auxiliary.lua",
            "com.lua",
            "com10.lua",
            "my con.lua",
            "a.nul.lua",
            "e.lua",
            "é.lua",
        ]
        self.assertEqual(self.play("", files=dict.fromkeys(names, "")).stderr, "")

    def test_a_new_cart_with_a_name_that_windows_cannot_hold(self):
        for name, message in {
            "con": DEVICE,
            "why?": 'Windows allows none of < > : " | ? * in a name',
            "etc.": "Windows drops a dot or a space from the end of a name",
        }.items():
            self.assertIn(f"{name}: {message}", self.cairn("new", name, status=int(WINDOWS)).stderr)
            self.assertEqual((self.dir / name).exists(), not WINDOWS)
