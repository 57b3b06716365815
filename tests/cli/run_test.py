"""cairn run: its options, its output, and the errors of carts."""

import signal
import subprocess
import wave

from support import CAIRN, ROOT, RUNNER, CairnTest, unix_only

ECHO = """function update()
  print(frame(), button("right"), button("left", 2), math.random(1000), (loadData() or {}).n)
  saveData {n = frame()}
end"""


class RunTest(CairnTest):
    def test_the_order_of_callbacks_and_quit(self):
        main = """print("top", frame())
            function init() print("init", frame()) end
            function update() print("update", frame()) if frame() == 2 then quit() end end
            function draw() print("draw", frame()) end"""
        result = self.cairn(self.cart(main), "--headless")
        expected = "top 0 init 0 update 1 draw 1 update 2 draw 2"
        self.assertEqual((result.stdout.split(), result.stderr), (expected.split(), ""))

    def test_a_run_ends_with_its_replay_unless_told_otherwise(self):
        replay = self.write("r.txt", "2 right\n3 p2 left\n")
        lines = self.cairn(self.cart(ECHO), "--headless", "--replay", replay).stdout.splitlines()
        held = [line.split("\t")[1:3] for line in lines]
        self.assertEqual(held, [["false", "false"], ["true", "false"], ["true", "true"]])
        self.assertIn("5\ttrue\ttrue", self.play(ECHO, "--replay", replay, frames=5).stdout)

    def test_a_recording_carries_its_seed_and_save_and_spares_the_save_file(self):
        self.play(ECHO, "--save", "s", frames=9)
        first = self.play(ECHO, "--save", "s", "--seed", 5, "--record", "r", frames=3).stdout
        self.assertTrue(first.split("\n")[0].endswith("\t9"))
        self.play(ECHO, "--save", "s", frames=20)
        saved = (self.dir / "s").read_bytes()
        again = self.cairn("game", "--headless", "--replay", "r", "--save", "s")
        self.assertEqual((again.stdout, again.stderr), (first, ""))
        self.assertEqual((self.dir / "s").read_bytes(), saved)
        self.assertIn("different version", self.play(ECHO + " x = 1", "--replay", "r").stderr)

    def test_a_failed_run_records_how_it_failed(self):
        self.play("function update() assert(frame() < 7) end", "--record", "r", frames=99, status=1)
        self.assertIn(
            "main.lua:1:", self.cairn("game", "--headless", "--replay", "r", status=1).stderr
        )

    def test_draw_for_changes_only_the_picture(self):
        main = """n = 0 function update() print(n, getPixel(0, 0), math.random(99)) end
            function draw() setPixel(1, 1, 3) end """
        draw_for = "function drawFor(p) n = 1 print('no') math.random() clear(p + 4) end"
        plain = self.play(main, "--gif", "a.gif", "--screenshot", "a.png", frames=3)
        shown = self.play(main + draw_for, "--gif", "b.gif", "--screenshot", "b.png", frames=3)
        self.assertEqual(plain.stdout, shown.stdout)
        self.play("clear(5)", "--screenshot", "c.png")
        a, b, c = ((self.dir / f"{name}.png").read_bytes() for name in "abc")
        self.assertNotEqual(a, b)
        self.assertEqual(b, c)

    def test_sound_stats_and_profile(self):
        main = "local function heavy() for _ = 1, 1e5 do end end\nfunction update() heavy() end"
        result = self.play(main, "--wav", "a.wav", "--stats", "--profile", frames=60)
        with wave.open(str(self.dir / "a.wav")) as sound:
            self.assertEqual(sound.getnframes(), sound.getframerate())
        self.assertIn("frames: 60\nframe time: median", result.stderr)
        self.assertRegex(result.stderr, r"function\n.* 60  main.lua:1 heavy\n")

    def test_outputs_that_cannot_be_written(self):
        for option in ("--record", "--screenshot", "--gif", "--wav"):
            result = self.play("print(1)", option, "missing/out", status=1)
            self.assertEqual(result.stdout, "")
            self.assertIn("missing/out", result.stderr)
        with open("/dev/full", "w") as full:
            command = [*RUNNER, CAIRN, self.cart("function update() print(1) end"), "--headless"]
            result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, timeout=60)
        self.assertEqual(result.returncode, 1)

    @unix_only
    def test_a_signal_leaves_whole_files(self):
        game = self.start(self.cart(ECHO), "--headless", "--watch", "--record", "r")
        game.until(game.out)
        game.terminate()
        self.assertEqual(game.wait(60), -signal.SIGTERM)
        self.assertEqual(self.cairn("game", "--headless", "--replay", "r").stdout, game.out())

    def test_wrong_usage_is_status_2(self):
        for words, message in {
            "run": "CART is missing",
            "run 8bomb --headles": "did you mean --headless?",
            "run 8bomb --frames": "needs N",
            "run 8bomb --frames=-1": "whole number",
            "run a b": "did not expect 'b'",
            "tset": "did you mean 'test'?",
        }.items():
            self.assertIn(message, self.cairn(*words.split(), status=2).stderr)
        self.assertIn("nowhere", self.cairn("run", "nowhere", "--headless", status=1).stderr)


class RepeatTest(CairnTest):
    def test_two_processes_agree_after_10000_frames_of_8bomb(self):
        presses = (f"{n * 37} {('a', 'left', 'right a', '-')[n % 4]}\n" for n in range(1, 270))
        self.write("r", "".join(presses))
        results = []
        for name in "ab":
            files = ("--screenshot", f"{name}.png", "--wav", f"{name}.wav")
            run = self.cairn("8bomb", "--headless", "--replay", "r", "--frames", 10000, *files)
            results.append([run.stdout, *((self.dir / file).read_bytes() for file in files[1::2])])
        self.assertTrue(results[0] == results[1])
        self.assertGreater(len(set(results[0][2][-50000:])), 50, "it ended in silence")

    def test_two_processes_agree_on_the_order_of_keys(self):
        main = """local t = {}
            function update()
              t["k" .. frame()], t[{}], t[function() end] = frame(), -frame(), math.random(99)
              for k in pairs(t) do if math.random(9) == 1 then t[k] = nil end end
              if frame() % 20 == 0 then for k, v in pairs(t) do print(k, v) end end
            end"""
        self.assertEqual(self.play(main, frames=200).stdout, self.play(main, frames=200).stdout)

    def test_the_first_replay_format_still_plays(self):
        folder = ROOT / "tests" / "fixtures" / "replay-v1"
        result = self.cairn(folder, "--headless", "--replay", folder / "run.replay")
        self.assertEqual((result.stdout, result.stderr), ((folder / "output.txt").read_text(), ""))


class ErrorTest(CairnTest):
    def error(self, main, files=None):
        return self.play(main, files=files, status=1).stderr

    def test_the_report_has_the_carts_own_calls(self):
        report = self.error(
            '\ufefflocal m = require "a.b"\r\n\r\nfunction update() m.go(3) end\r\n',
            {"a/b.lua": "return {go = function(n)\n  sprite(n, 'x', 0)\nend}"},
        )
        self.assertEqual(
            report,
            "a/b.lua:2: sprite: argument 2 (x) must be a number, not a string\n"
            "  2 | sprite(n, 'x', 0)\n"
            "traceback:\n  a/b.lua:2: in go\n  main.lua:3: in update\n"
            "locals:\n  n = 3\n",
        )

    def test_locals_are_shown_as_lua_would_write_them(self):
        report = self.error("local a, b, c = true, 2.0, {'x\\n\\0', [2.5] = {}}\nerror 'stop'")
        self.assertIn('  a = true\n  b = 2.0\n  c = {"x\\n\\0", [2.5]={...}}\n', report)

    def test_every_error_gets_a_place(self):
        for statement in ("error({code = 4})", "error()", "error('x', 0)", "coroutine.yield()"):
            self.assertRegex(self.error("\n" + statement), r"^main.lua:2: \w")
        inside = "local f = coroutine.wrap(function()\n local z = 5 z() end)\nf()"
        self.assertIn("main.lua:3: in the top level\nlocals:\n  z = 5", self.error(inside))
        self.assertIn("require each other", self.error('require "a"', {"a.lua": 'require "main"'}))
        self.assertIn("binary chunk", self.error("\x1bLuaT"))

    def test_syntax_from_elsewhere_gets_advice(self):
        for source, advice in {
            "x++": "x += 1",
            "x + = 1": "no space",
            "x, y += 1, 2": "one variable",
            "if a != b then end": "~=",
            "x = a – b": "plain -",
            "print(“a”)": 'straight "',
            "print('a’)\n": "straight '",
            "if a && b then end": "write and",
            "if (a) b = 1": "needs then and end",
            "while (a) b()": "needs do and end",
            "if a = 1 then end": "write ==",
            "?'hi'": "write text(",
        }.items():
            self.assertIn(advice, self.error(source).split("\n")[0])

    def test_other_slips_get_advice(self):
        for source, advice in {
            "math.randomseed(os.time())": "delete the line",
            "local now = os.time()": "seconds()",
            "math.random(2.5)": "math.between",
            "local x = 2.5 print(('%d'):format(x))": "math.floor",
            "require 'a.lua'": "leave out the .lua",
            "require 'json'": 'require "cairn.json"',
        }.items():
            self.assertIn(
                advice, self.play(source, status=1).stderr.split("\n  1 |")[0].split("\n")[-1]
            )
        self.assertNotIn("seconds", self.play("math.randomseed(os.time())", status=1).stderr)

    def test_asking_what_this_lua_has_gets_no_warning(self):
        source = (
            "local unpack = unpack or table.unpack\nif not os then print(unpack { io == nil }) end"
        )
        result = self.play(source)
        self.assertEqual((result.stdout, result.stderr), ("true\n", ""))

    def test_an_error_passed_on_from_a_coroutine_keeps_its_traceback(self):
        body = "local co = coroutine.create(function()\n local a = 7\n a.b = 1\nend)\n"
        for passing in [
            "assert(coroutine.resume(co))",
            "error(select(2, coroutine.resume(co)), 1)",
        ]:
            report = self.play(body + passing, status=1).stderr
            self.assertRegex(report, r"traceback:\n  main.lua:3: .*\n  main.lua:5: ")
            self.assertIn("a = 7", report)

    def test_names_from_elsewhere_get_advice(self):
        self.assertIn("write sprite(", self.error("spr(1, 2, 3)"))
        self.assertIn("no os library", self.error("os.time()").split("\n")[1])
        self.assertIn('such as "left"', self.error("button(0)"))
        self.assertIn("main.lua:2: warning", self.play("\nlocal function draw() end").stderr)
        self.assertEqual(self.play("local function draw() end function update() end").stderr, "")
        self.assertIn("add map.csv", self.play("map()").stderr)
        self.assertIn("did you mean rectFill?", self.error("rectFil(1, 2, 3)"))
        self.assertIn("write function update()", self.play("function _update() end").stderr)
        self.assertEqual(self.play("function spr() end spr() print(unrelated)").stderr, "")

    def test_slips_with_globals_warn_once(self):
        result = self.play("score = 1\nfunction update()\n line = scroe\nend", frames=3)
        self.assertEqual(
            result.stderr,
            "main.lua:3: warning: the global 'line' hides the built-in of that name\n"
            "main.lua:3: warning: 'scroe' is never assigned: did you mean score?\n",
        )

    def test_an_assignment_deep_in_a_module_is_noticed(self):
        module = "local m = {}\nfunction m.f() m.x = 1 return function()\nline = 1 end end"
        result = self.play("require 'deep'", files={"deep.lua": module})
        self.assertIn("deep.lua:3: warning: the global 'line' hides", result.stderr)

    def test_a_library_keeps_its_line_numbers(self):
        code = "print(select(2, pcall(require('cairn.random').new(1).int)))"
        self.assertRegex(self.play(code).stdout, r"^cairn/random.lua:\d+: attempt to")

    def test_cart_lua(self):
        shown = self.play("print(screenHeight())", files={"cart.lua": "return {height = 256}"})
        self.assertEqual(shown.stdout, "256\n")
        for info, message in {
            "return {height = 257}": "from 64 to 256",
            "return {hieght = 200}": r"did you mean height\?",
            "return {title = 4}": "title must be a string",
            "title = 'x'": "must return a table",
        }.items():
            self.assertRegex(self.error("", {"cart.lua": info}), f"^cart.lua: .*{message}")
