"""Work that a save or an undo could lose, when files are renamed, refused or taken away."""

import shutil
import struct
import zlib

from editors.rig import DRIVER, PAINT, awkward_cart, chunk, contents, drive, png_chunks, read_png
from support import CairnTest, png

RENAME = 'user.open("a.lua") user.fileMenu("Rename") user.type("z\\n")\n'


class Undoing(CairnTest):
    def test_after_a_save_it_gives_back_every_byte(self):
        cart = awkward_cart(self)
        before = contents(cart)
        script = """
            paint("sprites.png", 1, 1, 7)
            paint("map.csv", 0, 0, 7)
            files.open("art/odd.png"):resize(2, 2)
            require("documents.palette").set(files.open("palette.hex"), files.palette(), 1, "abc")
            require("documents.flags").set(files.open("flags.txt"), 6, 3, true)
            files.open("wide.lua"):append("--")
            files.open("new.lua"):create("--")
            files.open("sounds/boom.sound"):swap(nil)
            local edited = files.unsaved()
            expect(files.save(), 8)
            for _, document in ipairs(edited) do document:undo() end
            expect(files.save(), 8)
        """
        drive(self, cart, PAINT + script)
        self.assertEqual(contents(cart), before)


class Renaming(CairnTest):
    def test_an_undo_gives_the_old_name_back(self):
        for keys, name in [
            ("Ctrl+Z", "a.lua"),
            ("Ctrl+S Ctrl+Z", "a.lua"),
            ("Ctrl+Z Ctrl+S Ctrl+Y", "z.lua"),
        ]:
            with self.subTest(keys=keys):
                cart = self.cart("", {"a.lua": "return 1"}, keys)
                drive(self, cart, RENAME + f'user.keys("{keys} Ctrl+S")')
                self.assertEqual(contents(cart), {"main.lua": b"", name: b"return 1"})

    def test_an_undo_tells_where_the_file_went(self):
        script = """
            user.keys("Ctrl+Z")
            local reason, remedy = require("frame.window").obstacle()
            expect(reason, "This file is a.lua again.")
            remedy.run()
            expect(require("frame.tabs").document().name, "a.lua")
        """
        drive(self, self.cart("", {"a.lua": ""}), RENAME + script)

    def test_the_old_file_stays_if_the_new_one_cannot_be_written(self):
        cart = self.cart("", {"a.lua": "return 1", ".cairnignore": "z.lua", "z.lua": "other"})
        before = contents(cart)
        drive(self, cart, RENAME + 'user.keys("Ctrl+S")')
        self.assertEqual(contents(cart), before)

    def test_a_deletion_can_be_undone_after_a_save_and_a_look_elsewhere(self):
        cart = self.cart("", {"a.lua": "return 1"})
        script = """
            user.open("a.lua")
            user.fileMenu("Delete")
            user.keys("Ctrl+S")
            user.open("main.lua")
            user.fileMenu("a.lua")
            user.keys("Ctrl+Z Ctrl+S")
        """
        drive(self, cart, script)
        self.assertEqual((cart / "a.lua").read_text(), "return 1")


class Refusals(CairnTest):
    RECOLOR = """
        local palette = require "documents.palette"
        palette.set(files.open("palette.hex"), files.palette(), 2, "\\250\\0\\0")
    """

    def test_images_wait_for_a_palette_that_cannot_be_written(self):
        cart = awkward_cart(self)
        before = contents(cart)
        script = """
            local write = disk.write
            function disk.write(name, ...)
              if name == "palette.hex" then return nil, "refused" end
              return write(name, ...)
            end
            expect(select(2, files.save()), "refused")
            expect(#files.modified(), 3)
        """
        drive(self, cart, self.RECOLOR + script)
        self.assertEqual(contents(cart), before)

    def test_an_image_that_cannot_be_written_goes_on_following_the_palette(self):
        cart = awkward_cart(self)
        script = """
            local write, recolored = disk.write, files.all()["sprites.png"]
            function disk.write(name, ...)
              if name == "sprites.png" then return nil, "refused" end
              return write(name, ...)
            end
            files.save()
            assert(write("other.lua", ""))
            files.reread()
            assert(files.bytes("sprites.png") == recolored, "the new colour is lost")
        """
        drive(self, cart, self.RECOLOR + script)


class Outside(CairnTest):
    def test_the_question_follows_the_file(self):
        script = """
            local overlay = require "ui.overlay"
            local function change(from, to)
              assert(disk.write("main.lua", to, from))
              files.reread()
              user.wait(2)
              return overlay.current()
            end
            user.type("--mine")
            local deleted = assert(change("", nil))
            assert(assert(change(nil, "--theirs")) ~= deleted, "it still tells of a deletion")
            assert(not change("--theirs", ""), "it still asks")
            user.keys("Ctrl+S")
        """
        cart = self.cart("")
        drive(self, cart, script)
        self.assertEqual(contents(cart), {"main.lua": b"--mine"})

    def test_a_cart_whose_folder_has_gone_is_saved_whole_elsewhere(self):
        for number, edit in enumerate(["", 'files.open("new.lua"):create("")']):
            with self.subTest(edit=edit):
                cart = self.cart("--", {"a.lua": "return 1"})
                script = f"""
                    local user, files = ..., require "project.files"
                    print("ready")
                    while disk.read() do user.wait() end
                    {edit}
                    user.keys("Ctrl+S")
                    user.type("rescued{number}\\n")
                """
                editors = self.start(cart, self.write("script.lua", script), program=DRIVER)
                editors.until(editors.err)
                shutil.rmtree(cart.rename(self.dir / "moved"))
                self.assertEqual(editors.wait(), 0, editors.err())
                self.assertFalse(cart.exists())
                self.assertEqual((self.dir / f"rescued{number}/a.lua").read_text(), "return 1")


class Restoring(CairnTest):
    def test_the_game_starts_again_from_restored_work_whose_code_gets_tabs(self):
        cart = self.cart("function draw() end")
        killed = """
            files.open("fox.lua"):create("return 'restored'")
            files.open("main.lua"):load("function init() print((require 'fox')) end")
            require("project.recovery").keep()
        """
        again = """
            user.wait(5) user.keys("Enter") user.wait(5)
            expect(table.concat(require("code.open_files").names(), " "), "main.lua fox.lua")
            expect(require("frame.tabs").gameHasKeys(), false)
            user.keys("Ctrl+7") user.wait(2)
            expect(require("debug.transcript").text():match("%a+"), "restored")
        """
        drive(self, cart, killed)
        drive(self, cart, again)


class Pictures(CairnTest):
    def painted(self, picture):
        cart = self.cart("", {"a.png": picture})
        drive(self, cart, PAINT + 'paint("a.png", 0, 0, -1) files.save()')
        return cart / "a.png"

    def test_pixels_of_a_colour_that_is_undone_take_the_nearest_until_it_is_redone(self):
        script = """
            local list = files.open("palette.hex")
            require("documents.palette").set(list, files.palette(), 3, "\\240\\9\\9")
            list:seal()
            user.wait()
            paint("a.png", 0, 0, 3)
            list:undo()
            user.wait()
            expect(files.shownPalette():sub(10), "\\255\\0\\0")
            files.save()
            if select(2, ...) then list:redo() files.save() end
        """
        for redoes, color in ([], (255, 0, 0, 255)), (["yes"], (240, 9, 9, 255)):
            more = {"a.png": png([[(0, 0, 255, 255)]]), "palette.hex": "000000\nff0000\n0000ff\n"}
            cart = self.cart("", more, f"game{len(redoes)}")
            drive(self, cart, PAINT + script, *redoes)
            self.assertEqual(read_png(cart / "a.png")[0], [[color]])

    def test_credits_and_colour_space_are_kept(self):
        notes = [(b"gAMA", struct.pack(">I", 45455)), (b"iCCP", b"p\0\0" + zlib.compress(b"x"))]
        notes += [(b"tEXt", b"Author\0Cairn"), (b"tEXt", b"Comment\0CC0"), (b"miNe", b"data")]
        stale = [(b"bKGD", bytes(6)), (b"miNE", b"about the old pixels")]
        plain, header_end = png([[(1, 2, 3, 255)] * 2]), 33
        extra = b"".join(chunk(*each) for each in notes + stale)
        saved = self.painted(plain[:header_end] + extra + plain[header_end:])
        self.assertEqual(png_chunks(saved)[1:-2], notes)
        self.assertEqual(read_png(saved)[0], [[(0, 0, 0, 0), (1, 2, 3, 255)]])

    def test_sixteen_bits_of_grey_are_rounded_and_lose_a_profile_that_no_longer_fits(self):
        chunks = [
            (b"IHDR", struct.pack(">IIBBBBB", 2, 1, 16, 0, 0, 0, 0)),
            (b"iCCP", b"grey\0\0" + zlib.compress(b"x")),
            (b"IDAT", zlib.compress(b"\0\xff\xff\x12\x34")),
            (b"IEND", b""),
        ]
        saved = self.painted(b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks))
        self.assertEqual([kind for kind, _ in png_chunks(saved)], [b"IHDR", b"IDAT", b"IEND"])
        self.assertEqual(read_png(saved)[0], [[(0, 0, 0, 0), (0x12, 0x12, 0x12, 255)]])
