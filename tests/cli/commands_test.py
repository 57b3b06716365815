"""The small commands: new, test, api, and help."""

import json
import re
import shlex

from support import ROOT, WINDOWS, CairnTest


class NewTest(CairnTest):
    def test_the_starter_plays_and_passes_its_tests(self):
        name = "á/my 'game'" if WINDOWS else 'á/my "game"'
        command = self.cairn("new", name).stderr.split("`")[1]
        self.assertEqual(shlex.split(command), ["cairn", "run", name])
        folder = self.dir / name
        self.assertEqual(self.cairn(folder, "--headless", "--frames", 600).stderr, "")
        self.assertRegex(self.cairn("test", folder).stdout, r"^ok 1 ")
        for library in json.loads((folder / ".luarc.json").read_text())["workspace.library"]:
            self.assertIn("function sprite(", (folder / library / "api.lua").read_text())

    def test_the_command_that_is_offered_can_be_pasted(self):
        for name in "plain", "it's mine", "a;b&c":
            command = self.cairn("new", name).stderr.split("`")[1]
            self.assertEqual(shlex.split(command), ["cairn", "run", name])
            self.assertEqual(command == f"cairn run {name}", name == "plain")

    def test_the_empty_starter_runs(self):
        self.cairn("new", "blank", "--from", "empty")
        self.assertIn("function draw()", (self.dir / "blank/main.lua").read_text())
        self.assertEqual(self.cairn("blank", "--headless", "--frames", 5).stderr, "")

    def test_the_platformer_is_written_whole_and_can_be_finished(self):
        self.cairn("new", "jump", "--from", "platformer")
        starter = ROOT / "starters/platformer"
        for file in filter(lambda path: path.is_file(), starter.rglob("*")):
            copy = self.dir / "jump" / file.relative_to(starter)
            self.assertEqual(copy.read_bytes(), file.read_bytes())
        result = self.cairn("test", "jump")
        self.assertRegex(result.stdout, r"\nok .* the level can be finished")
        self.assertEqual(result.stderr, "")

    def test_the_adventure_keeps_its_keys_and_can_be_finished(self):
        self.cairn("new", "dusk", "--from", "adventure")
        starter = ROOT / "starters/adventure"
        for file in filter(lambda path: path.is_file(), starter.rglob("*")):
            copy = (self.dir / "dusk" / file.relative_to(starter)).read_bytes()
            self.assertTrue(copy.endswith(file.read_bytes().removeprefix(b"return {\n")), file)
        self.assertIn('title = "dusk"', (self.dir / "dusk/cart.lua").read_text())
        self.assertLess(sum(file.read_text().count("\n") for file in starter.rglob("*.lua")), 400)
        result = self.cairn("test", "dusk")
        self.assertRegex(result.stdout, r"\nok .* lighting them all brings the dawn")
        self.assertEqual(result.stderr, "")

    def test_the_racer_is_written_whole_and_can_be_won(self):
        self.cairn("new", "karts", "--from", "racer")
        starter = ROOT / "starters/racer"
        for file in filter(lambda path: path.is_file(), starter.rglob("*")):
            self.assertTrue((self.dir / "karts" / file.relative_to(starter)).exists(), file)
        self.assertLess(sum(file.read_text().count("\n") for file in starter.rglob("*.lua")), 400)
        result = self.cairn("test", "karts")
        self.assertRegex(result.stdout, r"^ok .* a good driver can win")
        self.assertEqual(result.stderr, "")

    def test_the_online_starter_is_short_and_also_plays_alone(self):
        self.cairn("new", "ice", "--from", "online")
        starter = ROOT / "starters/online"
        for file in filter(lambda path: path.is_file(), starter.rglob("*")):
            self.assertTrue((self.dir / "ice" / file.relative_to(starter)).exists(), file)
        self.assertLess(sum(file.read_text().count("\n") for file in starter.rglob("*.lua")), 150)
        self.write(
            "ice/tests/alone.lua",
            """local game = require "main"
            test("bots finish a round, and the hat is saved", function()
              press("b")
              repeat step() until game.winner
              init()
              expect({ game.penguins[1].hat, game.penguins[2].bot }, { 2, true })
            end)""",
        )
        result = self.cairn("test", "ice")
        self.assertEqual((result.stdout.count("ok "), result.stderr), (3, ""))

    def test_an_unknown_starter_lists_them(self):
        self.assertIn("platformer", self.cairn("new", "x", "--from", "shooter", status=1).stderr)

    def test_it_never_overwrites(self):
        mine = self.write("game/main.lua", "-- mine")
        self.assertIn("main.lua", self.cairn("new", "game", status=1).stderr)
        self.assertEqual((list(mine.parent.iterdir()), mine.read_text()), ([mine], "-- mine"))

    def test_a_copy_of_a_cart_has_a_save_of_its_own(self):
        self.cairn("new", "mine", "--from", "pipedream")
        self.assertNotIn("pipedream", (self.dir / "mine/cart.lua").read_text())
        for cart in ("mine", "pipedream"):
            self.cairn(cart, "--headless", "--frames", 30, "--screenshot", f"{cart}.png")
        self.assertEqual(
            *((self.dir / f"{name}.png").read_bytes() for name in ("mine", "pipedream"))
        )


class TestTest(CairnTest):
    FILES = {
        "tests/a.lua": """
            test("counts # up", function() step(2) expect(n, 2) end)
            test("starts afresh", function() step() print("hello") expect({n}, {2}, "why") end)
            test("spins", function() while true do end end)
            test("sees drawFor", function() assert(screenHash(2) ~= screenHash()) expect(n, 0) end)""",
        "tests/b.lua": "-- online 3\nassert(online() and playerCount() == 3)",
    }
    MAIN = "n = 0 function update() n = n + 1 end function drawFor(p) n = 9 clear(p) end"

    def test_it_prints_tap(self):
        tap = self.cairn(
            "test", self.cart(self.MAIN, self.FILES), "--time-limit", 1, status=1
        ).stdout
        self.assertEqual(
            [line for line in tap.splitlines() if not line.startswith("#")],
            [
                r"ok 1 - tests/a.lua: counts \# up",
                "not ok 2 - tests/a.lua: starts afresh",
                "not ok 3 - tests/a.lua: spins",
                "ok 4 - tests/a.lua: sees drawFor",
                "ok 5 - tests/b.lua",
                "1..5",
            ],
        )
        self.assertIn("# hello\n", tap)
        self.assertIn("# tests/a.lua:3: why: expected 2 at [1], but got 1\n", tap)
        self.assertIn("1..1", self.cairn("test", "game", "--only", "counts").stdout)

    def test_a_heading_with_too_many_players_is_told_of(self):
        tap = self.cairn("test", self.cart("", {"tests/a.lua": "-- seed 2\n-- online 5"})).stdout
        self.assertIn("# tests/a.lua:2: warning: players are from 1 to 4", tap)

    def test_a_cart_with_no_tests_must_still_boot(self):
        self.assertIn("1..0", self.cairn("test", self.cart("")).stdout)
        self.assertIn("not ok 1", self.cairn("test", self.cart("error()"), status=1).stdout)


class HelpTest(CairnTest):
    def test_every_command_has_help(self):
        commands = re.findall(r"^  (\w+) ", self.cairn("--help").stdout, re.M)
        self.assertLessEqual({"run", "new", "test", "api", "pack"}, set(commands))
        for command in commands:
            self.assertIn(f"Usage: cairn {command}", self.cairn(command, "--help").stdout)

    def test_the_version_is_the_projects(self):
        version = re.search(r"version: '(.*)'", (ROOT / "meson.build").read_text())[1]
        self.assertEqual(self.cairn("--version").stdout, f"cairn {version}\n")

    def test_api(self):
        self.assertIn("rectFill(x, y, w, h, c", self.cairn("api").stdout)
        self.assertRegex(self.cairn("api", "button").stdout, r"^button\(name: .*\n.*held\.\n$")
        self.assertIn("Terrain:dig(", self.cairn("api", "t:dig").stdout)
        self.assertIn("circFill", self.cairn("api", "circ", status=1).stderr)

    def test_api_finds_what_a_newcomer_asks_for(self):
        self.assertIn("32 colours", self.cairn("api", "palette").stdout)
        self.assertIn("write button(", self.cairn("api", "btn", status=1).stderr)
        self.assertIn("  cairn.tweens\n", self.cairn("api").stdout)
        for name in ("cairn.tweens", "Tweens"):
            self.assertRegex(self.cairn("api", name).stdout, r"Tweens:to\(.*\n    Starts moving")

    def test_the_reference_is_up_to_date(self):
        page = (ROOT / "docs" / "api.md").read_text()
        hint = "run: build/cairn api --markdown > docs/api.md"
        self.assertTrue(self.cairn("api", "--markdown").stdout == page, hint)
