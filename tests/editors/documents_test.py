"""Undo, and what a save keeps, with no window. CAIRN_SEEDS=N tries more random sessions."""

import fcntl
import os
import re

import art
from editors.rig import PAINT, PIXELS, awkward_cart, contents, drive, indexed_png, read_png
from support import ROOT, CairnTest, png

SEEDS = int(os.environ.get("CAIRN_SEEDS", 3))
ACTIONS = 150  # in each editor


class RandomEdits(CairnTest):
    def test_undone_they_give_the_original_and_reopened_the_edited(self):
        for seed in range(1, SEEDS + 1):
            with self.subTest(seed=seed):
                cart = awkward_cart(self, f"game{seed}")
                before = contents(cart)
                edited = drive(self, cart, "monkey.lua", f"{seed} {ACTIONS}")
                self.assertEqual(drive(self, cart, "monkey.lua"), edited)
                changed = {name for name, _ in before.items() ^ contents(cart).items()}
                self.assertGreaterEqual(len(changed), 5)
                self.assertNotIn("notes.md", changed)
                self.assertNotIn("art/shown.aseprite", changed)


class Behaviour(CairnTest):
    def test_keys_and_strokes(self):
        self.assertIn("ok the game's keys", drive(self, awkward_cart(self), "behaviour.lua"))

    def test_finding_and_navigating_in_code(self):
        printed = drive(self, self.cart("function draw() end"), "navigating.lua")
        self.assertIn("ok the outline", printed)

    def test_the_manual_has_every_shortcut(self):
        script = """
            local tabs = require "frame.tabs"
            for _, tab in ipairs(tabs.list) do
              tabs.show(tab)
              for _, item in ipairs(require("frame.window").commandItems()) do print(item.note) end
            end
        """
        pages = "".join(page.read_text() for page in ROOT.glob("docs/*editor*.md"))
        manual = re.split(r"[\s,;.|*]+", pages)
        listed = set(drive(self, awkward_cart(self), script).split())
        self.assertGreater(len(listed), 60)
        self.assertEqual(listed - set(manual), set())


class OtherTools(CairnTest):
    """Carts with files from Tiled, LDtk and Aseprite."""

    def test_their_files_are_neither_changed_nor_hidden(self):
        files = {"sprites.aseprite": art.still("rg"), **art.tiled(art.layer([1, 2]))}
        cart = self.cart("function draw() map() end", files)
        before = contents(cart)
        script = """
            expect(user.open("map.csv").name, "map.tmx")
            user.open("sprites.png")
            print(require("frame.window").obstacle())
            user.drag { 100, 100, 150, 150 }
            user.keys("Ctrl+A Delete Ctrl+S")
            expect(files.sheet():bounds().w, 2)
        """
        self.assertRegex(drive(self, cart, script), "uses sprites.aseprite")
        self.assertEqual(contents(cart), before)

    def test_an_image_keeps_its_own_colours_when_they_are_the_palette(self):
        rows = [[(1, 2, 3, 255), (4, 5, 6, 255), (7, 8, 9, 255)]]
        files = {"cart.lua": 'return { palette = "images" }', "sprites.png": png(rows)}
        cart = self.cart("", files)
        script = """
            user.open("sprites.png")
            paint("sprites.png", 0, 0, 2)
            user.keys("P Ctrl+S")
            paint("sprites.png", 1, 0, 0)
            user.keys("Ctrl+S")
        """
        drive(self, cart, PAINT + script)
        self.assertEqual(read_png(cart / "sprites.png")[0], [[rows[0][i] for i in (2, 0, 2)]])
        self.assertEqual(set(contents(cart)), {"main.lua", *files})

    def test_flipped_tiles_survive_an_edit_to_their_map(self):
        cart = self.cart("", {"map.csv": "0,-2147483647,1610612738\n"})
        drive(
            self, cart, PAINT + 'user.open("map.csv") paint("map.csv", 0, 0, 5) user.keys("Ctrl+S")'
        )
        self.assertEqual((cart / "map.csv").read_text(), "5,-2147483647,1610612738\n")


class Saving(CairnTest):
    def test_untouched_files_are_never_rewritten(self):
        cart = awkward_cart(self)
        identity = lambda: {path: path.stat().st_ino for path in cart.rglob("*")}
        before = identity()
        script = """
            for _, name in ipairs(files.names()) do user.open(name) end
            user.open("main.lua")
            user.type("x")
            user.keys("Backspace Ctrl+S")
        """
        drive(self, cart, script)
        self.assertEqual(identity(), before)

    def test_text_keeps_its_encoding_and_line_endings(self):
        cart = awkward_cart(self)
        before = contents(cart)
        script = """
            for _, name in ipairs { "main.lua", "wide.lua" } do
              user.open(name)
              user.type("--ü\\n")
            end
            user.keys("Ctrl+S")
        """
        drive(self, cart, script)
        for name, encoding in [("main.lua", "utf-8-sig"), ("wide.lua", "utf-16")]:
            expected = "--ü\r\n" + before[name].decode(encoding)
            self.assertEqual((cart / name).read_bytes(), expected.encode(encoding))

    def test_unedited_pixels_keep_their_colours(self):
        cart = awkward_cart(self)
        sheet, _ = read_png(cart / "sprites.png")
        odd, table = read_png(cart / "art/odd.png")
        drive(
            self,
            cart,
            PAINT + 'paint("sprites.png", 0, 0, 7) paint("art/odd.png", 1, 0, 7) files.save()',
        )
        sheet[0][0], odd[0][1] = (255, 255, 255, 255), len(PIXELS)
        self.assertEqual(read_png(cart / "sprites.png"), (sheet, None))
        self.assertEqual(read_png(cart / "art/odd.png"), (odd, table + b"\xff\xff\xff"))

    def test_a_sheet_that_gives_the_palette_keeps_its_indices(self):
        table = [(1, 2, 3, 0), (9, 9, 9, 255), (9, 9, 9, 255)]
        cart = self.cart("", {"sprites.png": indexed_png([[0, 1, 2, 1]], table)})
        drive(
            self,
            cart,
            PAINT + 'paint("sprites.png", 1, 0, -1) paint("sprites.png", 3, 0, 2) files.save()',
        )
        self.assertEqual(
            read_png(cart / "sprites.png"), ([[0, 0, 2, 2]], bytes([1, 2, 3] + [9] * 6))
        )

    def test_images_follow_an_edited_colour(self):
        cart = awkward_cart(self)
        before, (sheet, _) = contents(cart), read_png(cart / "sprites.png")
        script = """
            require("documents.palette").set(files.open("palette.hex"), files.palette(), 2, "\\1\\2\\200")
            files.save()
        """
        drive(self, cart, script)
        expected = before["palette.hex"].replace(b"#00FF00", b"#0102c8")
        self.assertEqual((cart / "palette.hex").read_bytes(), expected)
        recolored = [[(1, 2, 200, 255) if p == PIXELS[4] else p for p in row] for row in sheet]
        self.assertEqual(read_png(cart / "sprites.png")[0], recolored)
        self.assertIn(bytes([1, 2, 200]), read_png(cart / "art/odd.png")[1])

    def test_a_file_that_the_cart_ignores_is_not_replaced(self):
        cart = self.cart("", {".cairnignore": "map.csv", "map.csv": "a,b"})
        script = """
            files.open("map.csv"):resize(1, 1)
            print(files.save())
        """
        self.assertIn("another file is there now", drive(self, cart, script))
        self.assertEqual((cart / "map.csv").read_text(), "a,b")

    def test_a_cart_with_a_bad_file_opens_and_starts_once_it_is_mended(self):
        cart = self.cart("function init() print('up') end", {"sounds/a.sound": "wave sine\nH4\n"})
        script = """
            local live = require "project.live"
            user.wait(2)
            assert(live.news().stopped)
            user.keys("Ctrl+E Delete")
            user.type("C")
            repeat user.wait() until live.news().printed == "up\\n"
            expect(live.problem(), nil)
        """
        drive(self, cart, script)


class Recovery(CairnTest):
    TYPE = """
        user.type("-- mine\\n")
        files.open("map.csv"):resize(2, 1)
        files.open("old.lua"):swap(nil)
        user.wait(30)
    """

    def kept(self):
        return sorted(self.dir.glob("home/.local/share/cairn/unsaved/*.unsaved*"))

    def test_version_1_is_read(self):
        cart = self.cart("", {"old.lua": "return 1"})
        drive(self, cart, self.TYPE)
        fixture = ROOT / "tests/fixtures/version1.unsaved"
        self.assertEqual(self.kept()[0].read_bytes(), fixture.read_bytes())
        drive(self, cart, 'user.keys("Enter Ctrl+S")')
        self.assertEqual(contents(cart), {"main.lua": b"-- mine\n", "map.csv": b"-1,-1\n"})

    def test_a_file_that_changed_since_the_crash_is_asked_about(self):
        cart = self.cart("", {"old.lua": "return 1"})
        drive(self, cart, self.TYPE)
        self.write("game/main.lua", "-- theirs")
        script = """
            user.keys("Enter Ctrl+S")
            user.wait(2)
            expect(files.conflicted().name, "main.lua")
            user.keys("Tab Enter")
            user.wait(2)
        """
        drive(self, cart, script)
        self.assertEqual(contents(cart), {"main.lua": b"-- theirs", "map.csv": b"-1,-1\n"})

    def test_a_damaged_record_is_set_aside(self):
        cart = self.cart("", {"old.lua": "return 1"})
        drive(self, cart, self.TYPE)
        damaged = self.kept()[0].read_bytes().replace(b"mine", b"mien")
        self.kept()[0].write_bytes(damaged)
        self.assertIn("set aside", drive(self, cart, self.TYPE))
        self.assertEqual(self.kept()[1].read_bytes(), damaged)

    def test_a_second_editor_leaves_the_first_ones_work_alone(self):
        cart = self.cart("", {"old.lua": "return 1"})
        drive(self, cart, self.TYPE)
        kept = self.kept()[0]
        before = kept.read_bytes()
        with open(kept.with_suffix(".lock")) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            drive(self, cart, 'user.type("x") user.wait(30) expect(files.bytes("main.lua"), "x")')
        self.assertEqual((len(self.kept()), kept.read_bytes()), (2, before))

    def test_a_single_file_becomes_a_folder_once_it_has_assets(self):
        single = self.write("tiny.lua", "")
        script = """
            user.type("--a")
            user.keys("Ctrl+S")
            files.open("map.csv"):resize(1, 1)
            user.keys("Ctrl+S")
            user.type("grown\\n")
        """
        drive(self, single, script)
        self.assertEqual(single.read_text(), "--a")
        self.assertEqual(contents(self.dir / "grown"), {"main.lua": b"--a", "map.csv": b"-1\n"})
