"""Saving in every way that editors do, assets, and errors that lose nothing."""

import os
import time

from live import LiveTest
from support import png

COUNTER = 'local n = 0\nfunction update()\n  n = n + 1\n  print(n, "v1")\nend\n'
PALETTE = "000000\nff0000\n00ff00\n"
RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)


class SavingTest(LiveTest):
    def test_by_rename_twice_in_place_and_after_deleting(self):
        self.watch(COUNTER)
        self.after("v1", "v2")
        self.after("v2", "v3")
        self.write("game/main.lua", COUNTER.replace("v1", "v4"))
        self.game.until(lambda: self.lines()[-1].endswith("v4"))
        os.remove(self.folder / "main.lua")
        self.game.until(lambda: "not taken up" in self.game.err())
        self.write("game/main.lua", COUNTER.replace("v1", "v5"))
        self.game.until(lambda: self.lines()[-1].endswith("v5"))
        counts = [int(line.split("\t")[0]) for line in self.lines()]
        self.assertEqual(counts, list(range(1, len(counts) + 1)))

    def test_main_lua_stands_for_its_folder_and_new_folders_are_watched(self):
        main = 'local word = require "word" function update() print(word) end'
        self.watch(main, {"word.lua": 'return "a"'}, target="game/main.lua")
        self.assertEqual(self.after('"a"', '"b"', "word.lua"), ["b"])
        self.write("game/deep/er/word.lua", 'return "c"')
        self.edit('"word"', '"deep.er.word"')
        self.game.until(lambda: self.lines()[-1] == "c")
        self.assertEqual(self.after('"c"', '"d"', "deep/er/word.lua"), ["d"])

    def test_a_single_file(self):
        self.watch("", {"solo.lua": COUNTER}, target="game/solo.lua")
        self.assertEqual(self.after("v1", "v2", "solo.lua")[1], "v2")

    def test_what_a_top_level_reads_from_art_follows_it(self):
        for expression, name, edited in (
            ("getTile(0, 0)", "map.csv", "2\n"),
            ("mapSize()", "map.csv", "1,1\n"),
            ('image("sprites"):get(0, 0)', "sprites.png", png([[GREEN] * 8] * 8)),
        ):
            files = {"palette.hex": PALETTE, "sprites.png": png([[RED] * 8] * 8), "map.csv": "1\n"}
            self.watch(f"local seen = {expression} function update() print(seen) end", files)
            self.assertEqual(self.frames(), ["1"])
            self.save(name, edited)
            self.assertEqual(self.frames(), ["2"])
            self.game.kill()

    def test_images_palettes_maps_and_sounds(self):
        self.watch(
            """local sheet = image("sprites")
            function init() playSound("hum", {loop = true}) end
            function update()
              print(sheet:get(0, 0), getTile(0, 0), paletteSize(), soundPlaying("hum"))
            end""",
            {
                "palette.hex": PALETTE,
                "sprites.png": png([[RED] * 8] * 8),
                "map.csv": "1\n",
                "sounds/hum.sound": "C4\nD4\n",
            },
        )
        whole = png([[GREEN] * 8] * 8)
        self.save("sprites.png", whole[:40], expect="sprites.png")
        self.assertEqual(self.frames(), ["1", "1", "3", "true"])
        self.save("sprites.png", whole)
        self.save("map.csv", "7\n")
        self.save("palette.hex", PALETTE + "0000ff\n")
        self.save("sounds/hum.sound", "E4\nF4\n")
        self.assertEqual(self.frames(), ["2", "7", "4", "true"])


class ErrorTest(LiveTest):
    def test_bad_edits_leave_the_old_code_running(self):
        self.watch(COUNTER)
        self.save("main.lua", COUNTER.replace("n = n + 1", "n = n + +"), expect="main.lua:3:")
        self.assertEqual(self.frames()[1], "v1")
        self.save("main.lua", "", expect="main.lua: the file is empty")
        self.save("main.lua", 'error("at the top")\n' + COUNTER, expect="main.lua:1: at the top")
        self.save("main.lua", "while true do end\n" + COUNTER, expect="time limit")
        self.assertEqual(self.frames()[1], "v1")
        self.save("main.lua", COUNTER.replace("v1", "v2"))
        self.assertEqual(self.frames()[1], "v2")

    def fails_then_resumes(self, statement, message):
        main = COUNTER.replace(
            "  print", f"  local why = 'x' if n == 40 then {statement} end\n  print"
        )
        self.watch(main)
        self.game.until(lambda: message in self.game.err())
        time.sleep(0.1)
        self.assertEqual(len(self.lines()), 39)
        for part in ("main.lua:4:", "4 | ", "in update"):
            self.assertIn(part, self.game.err())
        self.edit(statement, "")
        self.frames()
        self.assertEqual([line.split("\t")[0] for line in self.lines()[38:41]], ["39", "40", "41"])

    def test_a_run_time_error(self):
        self.fails_then_resumes("n = n + nil", "arithmetic")
        self.assertIn('why = "x"\n  n = 40', self.game.err())

    def test_an_endless_loop(self):
        self.fails_then_resumes("while true do n = n + 1 end", "time limit")

    def test_running_out_of_memory(self):
        self.fails_then_resumes("for i = 1, 1e9 do _G[i] = why:rep(1e5) end", "out of memory")

    def test_errors_at_start_up(self):
        self.watch("function init( end", booted=False)
        self.game.until(lambda: "main.lua:1:" in self.game.err())
        self.save("main.lua", "function init() error('no') end", expect="main.lua:1: no")
        self.save("main.lua", COUNTER)
        self.frames()
        self.assertEqual(self.lines()[0], "1\tv1")

    def test_a_bad_asset_at_start_up(self):
        self.watch(COUNTER, {"map.csv": "1,x\n"}, "--frames", 2, booted=False)
        self.game.until(lambda: "map.csv" in self.game.err())
        self.save("map.csv", "1,2\n")
        self.assertEqual(self.game.wait(60), 0)
        self.assertEqual(self.lines(), ["1\tv1", "2\tv1"])
