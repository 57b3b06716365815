"""A cart's own buttons, menu items and limits, and the warnings about what Cairn ignores."""

from live import LiveTest
from support import ROOT, CairnTest

FIXTURE = ROOT / "tests" / "fixtures" / "api-input"
DASH = "function update() if pressed('dash') then print('dash', frame()) end end"
HUNGRY = "kept = {} for i = 1, 80 do kept[i] = ('x'):rep(1 << 20) end print('fed')"


def info(fields):
    return {"cart.lua": f"return {{\n{fields}\n}}"}


class ReplayTest(CairnTest):
    def test_a_recording_of_new_input_plays_the_same(self):
        played = self.cairn(
            FIXTURE, "--headless", "--replay", FIXTURE / "tests/run.replay", "--record", "a.replay"
        )
        self.assertIn("cairn-replay 2\n", (self.dir / "a.replay").read_text())
        again = self.cairn(FIXTURE, "--headless", "--replay", "a.replay")
        self.assertEqual((again.stdout, again.stderr), (played.stdout, ""))

    def test_buttons_go_by_name_and_not_by_place(self):
        self.write("a.replay", "1 roll\n3 DASH\n")
        for keys in 'dash = "Q", roll = "E"', 'roll = "E", other = "1", dash = "Q"':
            run = self.play(
                DASH, "--replay", "a.replay", frames=4, files=info(f"keys = {{{keys}}}")
            )
            self.assertEqual(run.stdout, "dash\t3\n")

    def test_a_button_that_the_cart_lacks_is_named_with_its_line(self):
        self.write("a.replay", "1 dash\n\n3 jump\n")
        run = self.play(DASH, "--replay", "a.replay", files=info('keys = {dash = "Q"}'), status=1)
        self.assertRegex(run.stderr, r"a\.replay:3: 'jump' is no button: they are left .* dash")


class CopyTest(CairnTest):
    def test_a_copy_keeps_its_models_keys_and_limits(self):
        keys = 'x = false, ["end"] = "- Q PadA", a = "PadRB", p2 = {left = "J", ["end"] = "K"}'
        self.cairn("new", "copy", "--from", self.cart("", info(f"memory = 99, keys = {{{keys}}}")))
        self.assertEqual(self.cairn("copy", "--headless", "--frames", 1).stderr, "")
        self.assertIn(
            'memory = 99, keys = { ["a"] = "PadRB", x = false, ["end"] = "- Q PadA", '
            'p2 = { ["left"] = "J", ["end"] = "K", }, }, }',
            " ".join((self.dir / "copy/cart.lua").read_text().split()),
        )


class EditTest(LiveTest):
    def test_a_button_can_be_added_while_the_game_runs(self):
        self.write("a.replay", "1 roll\nend 9000\n")
        self.watch(
            "function update() print(button('roll'), (pcall(button, 'dash'))) end",
            info('keys = {roll = "E"}'),
            "--replay",
            "a.replay",
        )
        self.assertEqual(self.frames(), ["true", "false"])
        self.assertEqual(self.after("roll =", 'dash = "Q", roll =', "cart.lua"), ["true", "true"])

    def test_an_edited_menu_item_runs_its_new_code(self):
        self.write("a.replay", "".join(f"{n} menu 1\n" for n in range(1, 9000)))
        self.watch("menuItem(1, 'Go', function() print('old') end)", None, "--replay", "a.replay")
        self.assertEqual(self.after("'old'", "'new'"), ["new"])
        self.assertEqual(self.after("function() print('new') end", "print"), ["1"])

    def test_a_new_limit_takes_a_restart(self):
        self.watch("function update() print() end", info("memory = 100"))
        self.edit("100", "128", "cart.lua", expect="cart.lua:2: the new memory takes a restart")


class LimitTest(CairnTest):
    def test_a_raised_limit_goes_into_the_replay(self):
        self.assertIn("--memory", self.play(HUNGRY, status=1).stderr)
        self.play(HUNGRY, "--memory", 100, "--frame-limit", 9, "--record", "a.replay")
        self.assertIn("memory 100\nframe-limit 9\n", (self.dir / "a.replay").read_text())
        self.assertEqual(self.play(HUNGRY, "--replay", "a.replay").stdout, "fed\n")
        self.assertIn("is 70 MiB", self.play(HUNGRY, "--memory", 70, status=1).stderr)
        self.assertIn("from 64 to 512", self.play(HUNGRY, "--memory", 9999, status=2).stderr)

    def test_tests_take_the_flag(self):
        cart = self.cart(HUNGRY, {"tests/a.lua": "step()"})
        self.cairn("test", cart, status=1)
        self.cairn("test", cart, "--memory", 100)

    def test_a_cart_carries_its_own_limits_into_a_cartridge(self):
        self.cairn("pack", self.cart(HUNGRY, info("memory = 100")), "-o", "a.png")
        self.assertEqual(self.cairn("a.png", "--headless", "--frames", 1).stdout, "fed\n")

    def test_a_frame_runs_to_the_raised_limit(self):
        run = self.play("function update() while true do end end", "--frame-limit", 3, status=1)
        self.assertIn("time limit of 3 s", run.stderr)


class WarningTest(CairnTest):
    def test_each_ignored_setting_gets_one_line(self):
        many = ", ".join(f'b{n} = ""' for n in range(17))
        for fields, expected in {
            "width = 240": "width is ignored: the screen is always 128 pixels wide",
            "fps = 30": "fps is ignored: update always runs 60 times a second",
            "gravity = 1": "gravity is ignored: Cairn has no such setting",
            "key = {}": "did you mean keys?",
            "memory = 3": "memory is ignored: it must be a whole number of MiB from 64 to 512",
            "keys = 3": "keys: it is ignored unless it is a table",
            'keys = {"gold", "iron"}': "each needs a button's name",
            'keys = {dash = "Shift"}': "dash: no key is 'Shift': write LShift or RShift",
            'keys = {dash = "Q, E"}': "put only spaces between keys",
            'keys = {dash = {"Q"}}': "its keys go in one string",
            'keys = {dash = "F5"}': "F5 belongs to the console",
            'keys = {dash = "Q", roll = "q"}': "roll: Q is already for dash",
            'keys = {Left = "Q"}': "did you mean left?",
            'keys = {click = "Q"}': "click is the pointer's alone",
            'keys = {typed = "Q"}': "'typed' is ignored",
            f"keys = {{{many}}}": "b16 is ignored: a cart can add 16 buttons",
        }.items():
            with self.subTest(fields):
                lines = self.play("", files=info(fields)).stderr.splitlines()
                self.assertEqual(len(lines), 1, lines)
                self.assertTrue(lines[0].startswith("cart.lua:2: warning: "), lines)
                self.assertIn(expected, lines[0])

    def test_a_cart_that_reads_its_settings_may_keep_its_own_there(self):
        run = self.play('print(require("cart").gravity)', files=info("gravity = 1"))
        self.assertEqual((run.stdout, run.stderr), ("1\n", ""))

    def test_surplus_arguments_get_one_warning(self):
        main = """function update() paletteColor(1, 255, 0, 0) if frame() == 2 then require "b" end end
            local function never() print(1, 2, 3) return clear(math.max(1, 2)) end"""
        run = self.play(main, frames=3, files={"b.lua": "\nclear(1, 2)"})
        self.assertEqual(
            run.stderr.splitlines(),
            [
                "main.lua:1: warning: paletteColor takes 1 argument, and ignores the rest: "
                "to change a colour, write setPaletteColor(c, r, g, b)",
                "b.lua:2: warning: clear takes 1 argument, and ignores the rest: "
                "see `cairn api clear`",
            ],
        )

    def test_a_later_built_in_gives_way_to_a_carts_global(self):
        constants = "local t = {" + ", ".join(f'"s{n}"' for n in range(300)) + "}\n"
        main = "cursor = cursor or 1 function stick(a, b, c) return c end print(cursor, stick(1, 2, 3))"
        for start in "", constants:
            run = self.play(start + main + " print(wheel())")
            self.assertEqual((run.stdout, run.stderr), ("1\t3\n0\n", ""))
        run = self.play("function never() wheel = 1 end wheel()", status=1)
        self.assertIn("hides the built-in", run.stderr)

    def test_pasted_pico_8_gets_a_hint(self):
        for code, hint in {
            "if btn(⬅️) then end": 'write "left"',
            "if btnp(🅾️) then end": 'write "a"',
            "if btn(❎) then end": 'write "b"',
            "x = 0b101": "no binary numbers",
            "x = 1\n#include lib.lua": "write require",
            "#include lib.lua": "write require",
            "x = peek4(0x5f00)": "no memory map",
            "x = @0x5f00": "no memory map",
            "x = 1 ^^ 2": "a ~ b",
            "x = 1 >>> 2": "write >>",
            "x = 1 x |= 2": "x = x | y",
            "x = 1 x <<= 2": "x = x << n",
        }.items():
            with self.subTest(code):
                self.assertIn(hint, self.play(code, status=1).stderr)

    def test_the_reference_knows_other_consoles_names(self):
        for name, ours in {"tline": "textureLine", "ttri": "textureTri", "vbank": "drawTo"}.items():
            self.assertIn(ours, self.cairn("api", name, status=1).stderr)
