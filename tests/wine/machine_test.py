"""The machine is the same on Windows as on Linux."""

import hashlib

from support import CAIRN, ROOT
from wine.rig import LINUX, WineTest


class SameMachine(WineTest):
    def test_the_api_passes_its_tests(self):
        carts = sorted(ROOT.glob("tests/api/*"))
        self.assertTrue(carts)
        for cart in carts:
            with self.subTest(cart.name):
                self.assertRegex(self.cairn("test", cart).stdout, r"(?m)^1\.\.[1-9]")

    def test_the_released_games_look_and_sound_the_same(self):
        def outcome(program, game):
            files = ["--replay", game.with_suffix(".replay"), "--wav", "wav", "--gif", "gif"]
            result = self.launch(program, "run", game, "--headless", *files)
            written = [(self.dir / name).read_bytes() for name in ("wav", "gif")]
            return result.stdout, result.stderr, [hashlib.sha1(it).hexdigest() for it in written]

        games = sorted(ROOT.glob("tests/fixtures/games-v1/*.png"))
        self.assertEqual(len(games), 6)
        for game in games:
            with self.subTest(game.stem):
                self.assertEqual(outcome(CAIRN, game), outcome(LINUX, game))

    def test_a_cartridge_and_a_save_are_the_same_bytes(self):
        self.cart("saveData { 1 / 3, 2 ^ 0.5, 'é\\n', [7] = math.mininteger }")
        made = []
        for number, program in enumerate([CAIRN, LINUX]):
            self.launch(program, "pack", "game", "-o", f"{number}.png")
            self.launch(program, "game", "--headless", "--frames", 1, "--save", f"{number}.save")
            made.append([(self.dir / f"{number}.{end}").read_bytes() for end in ("png", "save")])
        self.assertTrue(made[0] == made[1])
