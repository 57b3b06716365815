"""Changed colours in the files that Cairn writes, missing letters, and the files under data/."""

from live import LiveTest
from support import CairnTest, png, read_screenshot

SKY = """
function draw()
  clear(1)
  rectFill(64, 0, 64, 128, 2)
  setPaletteColor(2, 9, 8, frame())
  for y = 0, 127 do setPaletteColor(1, y, 255 - y, 7, y) end
end
"""
READER = 'print(readFile("data/a/b.bin"):byte(1, -1)) print(readFile("stats.csv"))'
DATA = {"data/a/b.bin": b"\xff\xfe\0\r\n", "data/stats.csv": "name,hp", "data/x.wav": "no sound"}


class PaletteTest(CairnTest):
    def rows(self, main):
        self.play(main, "--screenshot", "a.png", frames=3)
        rgb = read_screenshot(self.dir / "a.png")
        return [
            (tuple(rgb[at : at + 3]), tuple(rgb[at + 381 : at + 384]))
            for at in range(0, len(rgb), 384)
        ]

    def test_a_screenshot_has_each_row_in_its_own_colours(self):
        self.assertEqual(self.rows(SKY), [((y, 255 - y, 7), (9, 8, 3)) for y in range(128)])

    def test_what_draw_for_changes_is_seen_and_then_undone(self):
        main = """function draw() clear(40) end
            function drawFor() setPaletteColor(40, frame(), 5, 6, frame()) end"""
        self.assertEqual(
            [left for left, _ in self.rows(main)[1:5]], [(0, 0, 0)] * 2 + [(3, 5, 6), (0, 0, 0)]
        )


class TextTest(CairnTest):
    def warnings(self, words):
        return self.play(
            f"function draw() text({words}, 0, 0, 7) end", frames=3
        ).stderr.splitlines()

    def test_only_what_the_fonts_lack_is_warned_of_and_only_once(self):
        self.assertEqual(self.warnings('"Привет, κόσμε\\n\\tȘi"'), [])
        (warning,) = self.warnings("utf8.char(0x65e4 + frame())")
        self.assertRegex(warning, "main.lua:1: .*'日' .*newFont")
        (warning,) = self.warnings('("é"):sub(1, 1)')
        self.assertIn("not UTF-8", warning)


class DataTest(CairnTest):
    def test_the_bytes_are_the_same_in_a_folder_and_a_cartridge(self):
        cart = self.cart(READER, DATA)
        self.cairn("pack", cart, "-o", "game.png")
        for source in (cart, "game.png"):
            run = self.cairn("run", source, "--headless", "--frames", 1)
            self.assertEqual((run.stdout, run.stderr), ("255\t254\t0\t13\t10\nname,hp\n", ""))

    def test_errors_name_the_file_and_the_cause(self):
        for main, message in {
            'readFile("main.lua")': "no file data/main.lua (a game reads only what is under data/)",
            'readFile("data/../main.lua")': "no file data/../main.lua",
            'readFile("data/Stats.csv")': "data/stats.csv",
            'map(0, 0, "data/stats")': "data/stats.csv:1",
        }.items():
            self.assertIn(message, self.play(main, files=DATA, status=1).stderr)

    def test_a_png_that_is_no_image_is_an_error_only_as_an_image(self):
        files = {"data/a.png": "secret"}
        run = self.play('print(readFile("a.png"))', files=files)
        self.assertEqual((run.stdout, run.stderr), ("secret\n", ""))
        run = self.play('image("data/a")', files=files, status=1)
        self.assertIn("main.lua:1: image: data/a.png: not a PNG file", run.stderr)

    def test_a_replay_notices_changed_data_only_if_the_cart_reads_any(self):
        for main, warned in ((READER, True), ("x = 1", False)):
            self.play(main, "--record", "a.replay", files=DATA)
            run = self.play(main, "--replay", "a.replay", files={"data/a/b.bin": "other"})
            self.assertEqual(run.stderr != "", warned)

    def test_a_recording_does_not_replace_data(self):
        run = self.play(READER, "--record", "game/data/a/b.bin", files=DATA, status=1)
        self.assertIn("part of the cart", run.stderr)


class LiveDataTest(LiveTest):
    def test_an_edit_reaches_what_the_top_level_read_and_spares_the_rest(self):
        main = """local bat = require("cairn.json").decode(readFile("data/bat.json"))
            local first = readFile("data/a.csv"):match("%w+")
            function update() bat.age += 1 print(bat.speed, first, bat.age) end"""
        self.watch(main, {"data/bat.json": '{"speed": 1, "age": 0}', "data/a.csv": "1,2"})
        age = int(self.frames()[2])
        speed, _, later = self.after("1", "2.5", "data/bat.json")
        self.assertEqual(speed, "2.5")
        self.assertGreater(int(later), age)
        self.assertEqual(self.after("1", "7", "data/a.csv")[1], "7")
        self.assertEqual(self.after("7", "word", "data/a.csv")[1], "word")
        self.save("data/bat.json", '{"speed": ', expect="line 1, column 11")
        self.save("data/bat.json", '{"speed": 3, "age": 0}')
        self.assertEqual(self.frames()[0], "3")

    def test_an_image_outlasts_a_save_that_breaks_it(self):
        main = 'function update() print(#imageFrames("data/a")) end'
        self.watch(main, {"data/a.png": png([[(0, 0, 0, 0)]])})
        self.save("data/a.png", "half", expect="data/a.png: not a PNG file")
        self.assertEqual(self.frames()[0], "1")
