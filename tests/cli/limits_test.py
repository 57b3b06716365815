"""The documented limits from both sides, and what a cart can do to the terminal and the disk.

Those on a cart's files and its save are in carts_test.py and saves_test.py.
"""

import pty
import resource
import struct
import subprocess
import unittest
import zlib

from support import CAIRN, PATIENCE, SANITIZED, WINDOWS, CairnTest, png_file, unix_only

MIB = 2**20
ADDRESS_SPACE = 400 * MIB


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    if not SANITIZED and not WINDOWS:
        resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))


def blank_png(width, height):
    header = struct.pack(">IIBBBBB", width, height, 1, 3, 0, 0, 0)
    pixels = zlib.compress(bytes((1 + (width + 7) // 8) * height))
    return png_file(
        (b"IHDR", header), (b"PLTE", b"\x0d\x0b\x1a"), (b"IDAT", pixels), (b"IEND", b"")
    )


def children_cpu_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def bytes_written():
    """By this process and the children that have ended, to any kind of file system."""
    with open("/proc/self/io") as counts:
        return int(dict(line.split(":") for line in counts)["wchar"])


class LimitsTest(CairnTest):
    def cairn(self, *arguments, **options):
        return super().cairn(*arguments, preexec_fn=cap, **options)

    def assert_limit(self, within, past, message):
        self.play(within)
        result = self.play(f"pcall(function() {past} end) print 'caught'", status=1)
        self.assertNotIn("caught", result.stdout[-99:])
        self.assertRegex(result.stderr, f"^main.lua:1: .*{message}")

    def assert_stopped_after(self, seconds, main):
        """One run shows both sides: it was left alone until then, and stopped soon after."""
        before = children_cpu_time()
        report = self.play(main, status=1).stderr
        taken = children_cpu_time() - before
        self.assertRegex(report, f"^main.lua:1: .* time limit of {seconds} s.*--frame-limit")
        self.assertTrue(seconds - 0.05 < taken < seconds + 1, taken)

    def test_a_frame(self):
        self.assert_stopped_after(2, "function update() while true do end end")

    @unittest.skipIf(SANITIZED, "once is enough for so long a test")
    def test_loading_and_init(self):
        self.assert_stopped_after(10, "function init() while true do end end")

    def test_a_test_that_keeps_asking_for_pictures(self):
        endless = "test('endless', function() while true do screenHash(1) end end)"
        cart = self.cart("function drawFor() end", {"tests/a.lua": endless})
        report = self.cairn("test", cart, "--time-limit=1", status=1).stdout
        self.assertRegex(report, "time limit of 1 s.*--time-limit raises it")

    def test_memory(self):
        for make in ("newImage(1024, 1024)", "('x'):rep(1024):rep(1024)"):
            hold = f"kept = {{}} for i = 1, %d do kept[i] = {make} end"
            # Up to 4 MiB more is taken for garbage until the next collection.
            self.assert_limit(hold % 63, hold % 69, "memory limit is 64 MiB")
            self.assertIn("memory limit is 64 MiB", self.play(hold % 64, status=1).stderr)

    def test_garbage_does_not_count(self):
        self.play("kept = newImage(4096, 4096) for _ = 1, 12 do newImage(4096, 4096) end")

    def test_endless_recursion(self):
        report = self.play("local function f() return f() + 1 end f()", status=1).stderr
        self.assertRegex(report, "^main.lua:1: stack overflow")

    def test_new_images_and_maps(self):
        for name, most in (("newImage", 4096), ("newMap", 1024)):
            for past in (f"{most + 1}, 1", f"1, {most + 1}"):
                self.assert_limit(f"{name}({most}, {most})", f"{name}({past})", f"{most} x {most}")

    def test_image_files(self):
        main = "print(image('big'):size())"
        result = self.play(main, files={"big.png": blank_png(4096, 4096)})
        self.assertEqual(result.stdout, "4096\t4096\n")
        for size in ((4097, 1), (1, 4097)):
            result = self.play(main, files={"big.png": blank_png(*size)}, status=1)
            self.assertRegex(result.stderr, "big.png: .*limit of 4096 x 4096")

    def test_map_files(self):
        def csv(cols, rows):
            return {"map.csv": ("1," * cols + "\n") * rows}

        self.assertEqual(
            self.play("print(mapSize())", files=csv(1024, 1024)).stdout, "1024\t1024\n"
        )
        for size in ((1025, 1), (1, 1025)):
            self.assertRegex(self.play("", files=csv(*size), status=1).stderr, "map.csv.*1024")

    def test_the_widest_holes_can_be_dug_upwards(self):
        main = """local ground, holes = terrain.new(), {}
            function update()
              holes[frame()] = (20 - frame()) * 140000
              ground:dig(0, holes[frame()], 65536)
              for _, y in ipairs(holes) do
                assert(not ground:solid(0, y + 65536) and ground:solid(0, y + 65537))
                assert(not ground:solid(0, y - 65536) and ground:solid(0, y - 65537))
              end
            end"""
        self.play(main, frames=16)

    def test_a_map_of_too_many_values_is_refused_before_it_fills_the_memory(self):
        objects = '<object a="" b="" c="" d="" e="" f="" g=""/>' * 625_000
        files = {"map.tmx": f"<map><objectgroup>{objects}</objectgroup></map>"}
        report = self.play("map()", files=files, status=1).stderr
        self.assertIn("map.tmx: it is over the limit of 5000000 values", report)

    def test_printing(self):
        line = "print((('x'):rep(1024)):rep(16 * 1024):sub(%d))"
        self.assert_limit(line % 2, line % 1, "limit is 16 MiB")

    def test_cart_lua_has_limits_of_its_own(self):
        greedy = {"cart.lua": "return { title = ('x'):rep(1e7) }"}
        report = self.play("", files=greedy, status=1).stderr
        self.assertRegex(report, "^cart.lua:1: .*limit for cart.lua is 4 MiB\n")

    def test_warnings_come_to_an_end(self):
        main = "for i = 1, 3000 do _G['name' .. i] = 1 end\n"
        main += (
            "function update() for i = 1, 30 do local _ = _G['nmae' .. frame() * 30 + i] end end"
        )
        self.assertLessEqual(self.play(main, frames=60).stderr.count("\n"), 1024)

    def test_saving_in_every_frame_spares_the_disk_and_keeps_the_last(self):
        before = bytes_written()
        main = "local big = ('x'):rep(1e5) function update() saveData { frame(), big } end"
        self.play(main, "--save", "my.save", frames=3000)
        self.assertTrue(1e5 < bytes_written() - before < 3000 * 1e5 / 5)
        self.assertEqual(self.play("print(loadData()[1])", "--save", "my.save").stdout, "3000\n")


class TerminalTest(CairnTest):
    """A cart chooses words in many reports, but no control character in them reaches a terminal."""

    NASTY = "\x1b]0;title\x07\u009b2J"

    def assert_tame(self, text):
        self.assertRegex(text, r"\\0?27")
        self.assertNotRegex(text, "[\x00-\x08\x0b-\x1f\x7f-\x9f]")

    def test_errors(self):
        quoted = f"'{self.NASTY}'"
        for main in (f"error({quoted})", f"require {quoted}", f"local s = {quoted} s()"):
            self.assert_tame(self.play(main, status=1).stderr)
            self.assert_tame(self.cairn("pack", "game", "-o", "a.png", status=1).stderr)
            self.assert_tame(self.cairn("test", "game", status=1).stdout)

    def test_files_that_are_quoted(self):
        for number, name in enumerate(("a.replay", "sounds/a.sound", "music/a.music")):
            cart = self.cart("", {name: self.NASTY}, name=f"cart{number}")
            self.write(f"{cart.name}/a.replay", self.NASTY)
            result = self.cairn(cart, "--headless", "--replay", cart / "a.replay", status=1)
            self.assertNotRegex(result.stderr, "[\x1b\x07\x9b]")

    def test_names_of_tests_and_functions(self):
        main = (
            f"_G['{self.NASTY}'] = function() end\nfunction update() pcall(_G['{self.NASTY}']) end"
        )
        test = {"tests/a.lua": f"test('{self.NASTY}', function() print '{self.NASTY}' end)"}
        self.assert_tame(self.play(main, "--profile", files=test).stderr)
        self.assert_tame(self.cairn("test", "game").stdout)

    @unix_only
    def test_print_is_exact_unless_it_goes_to_a_terminal(self):
        self.assertEqual(self.play(f"print '{self.NASTY}'").stdout, self.NASTY + "\n")
        ours, theirs = pty.openpty()
        with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
            command = [CAIRN, self.dir / "game", "--headless", "--frames", "1"]
            subprocess.run(command, stdout=terminal, check=True, timeout=PATIENCE)
            self.assertEqual(screen.read(99).strip(), rb"\027]0;title\007\194\1552J")
