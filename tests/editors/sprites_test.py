"""The sprite editor, with no window."""

import json

import art
from editors.rig import contents, drive, read_png
from support import ROOT, CairnTest, png

PLAYS = 'function draw() print(#imageFrames("hero", "walk"), imageFrames("hero")[2].duration) end'
DROP = """
local function drop(name, choice)
  assert(onEvent { kind = "drop", text = name })
  user.keys(("Right "):rep(choice) .. "Enter")
end
local function colorAt(name, x)
  local index = files.open(name).content.cells:get(x, 0)
  return require("documents.palette").hex(files.palette():sub(3 * index + 1, 3 * index + 3))
end
"""


class SpritesTest(CairnTest):
    def test_brushes_views_and_frames(self):
        self.assertIn("ok view: when tiled", drive(self, self.cart(""), "painting.lua"))

    def test_the_sheet_has_cells_of_the_carts_tile_size(self):
        cart = self.cart("", {"cart.lua": "return { tileSize = 12 }"})
        script = """
            user.open("sprites.png")
            user.keys("Down Right G")
            user.drag { 150, 200 }
            user.click("Tile flag 0")
            user.keys("Ctrl+S")
        """
        drive(self, cart, script)
        rows = read_png(cart / "sprites.png")[0]
        painted = [(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel[3]]
        self.assertEqual((painted[0], painted[-1], len(painted)), ((12, 12), (23, 23), 144))
        self.assertEqual((cart / "flags.txt").read_text(), "0: 11\n")

    def test_an_animation_survives_a_kill_and_is_played(self):
        cart = self.cart(PLAYS)
        script = """
            user.open("sprites.png")
            user.keys("Ctrl+N") user.type("hero\\n4\\n")
            user.keys("N Enter N N Shift+A") user.type("walk\\n")
            user.keys("PageUp") user.wait()
            local x, y = user.find("How many of the game's frames")
            user.wheel(x, y, 2)
            user.drag { 150, 150 }
            user.wait(25)
        """
        drive(self, cart, script)
        self.assertEqual(set(contents(cart)), {"main.lua"})
        drive(self, cart, 'user.keys("Enter Ctrl+S")')
        self.assertEqual(self.cairn("run", cart, "--headless", "--frames", 1).stdout, "3\t10\n")
        rows = read_png(cart / "hero.png")[0]
        self.assertEqual([x // 4 for row in rows for x, pixel in enumerate(row) if pixel[3]], [1])

    def test_frames_keep_an_image_within_a_pages_limit(self):
        module = (ROOT / "engine/editors/paint/frame_edits.lua").read_text()
        script = f"""
            function studio.inPage() return true end
            local edits, image = (function() {module} end)(), user.open("hero.png")
            edits.cut(image, 1024, 1)
            edits.add(image, 1, 1, false)
            edits.add(image, 1, 1, false)
            print(image.content.cells:size())
            print(edits.layOut(image, 1025, 1024))
        """
        said = drive(self, self.cart("", {"hero.png": png([[(255, 0, 0, 255)] * 1024])}), script)
        self.assertIn("2048\t2\nAn image can have 4096 frames, on 2048 x 2048 pixels.", said)

    def test_an_export_from_aseprite_keeps_all_that_was_not_edited(self):
        trimmed = {"spriteSourceSize": art.box(1, 0, 1, 1), "sourceSize": art.box(2, 1)}
        frames = {
            "z 0": art.cut(0, 0, 2, 1, 110),
            "a 1": art.cut(2, 0, 1, 1, 70, **trimmed, own=None),
        }
        slices = [{"name": "s", "keys": [{"frame": 1, "bounds": art.box(0, 0, 1, 1)}]}]
        tag = art.tag("é", 0, 1, "pingpong_reverse", repeat="2", color="#000000ff")
        data = art.sheet_data(frames, tag, slices=slices, layers=[{"name": "Layer 1"}], more={})
        saved = ("\ufeff" + data.replace("\n", "\r\n")).encode()
        cart = self.cart("", {"hero.png": art.picture("rgb"), "hero.json": saved})
        drive(self, cart, 'user.open("hero.png") user.keys("N Ctrl+S")')
        after, right = (cart / "hero.json").read_bytes(), json.loads(data)
        self.assertTrue(after.startswith(b"\xef\xbb\xbf{\r\n"))
        right["meta"]["frameTags"][0]["to"] = right["meta"]["slices"][0]["keys"][0]["frame"] = 2
        right["meta"].update(image="hero.png", size=art.box(6, 1))
        self.assertEqual(json.loads(after)["meta"], right["meta"])
        cuts = frames["z 0"], art.cut(4, 0, 2, 1, 117), frames["a 1"]
        right = [{**cut, "trimmed": "own" in cut} for cut in cuts]
        self.assertEqual(
            list(json.loads(after)["frames"].items()), list(zip(["z 0", "0", "a 1"], right))
        )

    def test_a_json_of_another_kind_is_never_written_over(self):
        cart = self.cart("", {"hero.png": art.picture("rg"), "hero.json": '{"health": 3}'})
        before = contents(cart)
        drive(
            self,
            cart,
            'user.open("hero.png") user.find("hero.json: it has no") user.keys("N Enter N Ctrl+S")',
        )
        self.assertEqual(contents(cart), before)

    def test_aseprites_file_is_played_and_never_written(self):
        first = [art.ase_layer(), art.ase_tags(("go", 1, 1, 0, 0)), art.ase_cel(0, "r")]
        file = art.aseprite(1, 1, [first, [art.ase_cel(0, "g")]])
        cart = self.cart("", {"hero.aseprite": file})
        script = """
            local image = user.open("hero.aseprite")
            user.find("Read-only")
            user.click('"go"')
            user.wait()
            expect(require("paint.preview").shown, 2)
            user.drag { 150, 150 }
            user.keys("Shift+Left H Ctrl+X Ctrl+V N Shift+Delete C")
            user.drag { 150, 150 }
            local damaged = image.stored:sub(1, -2)
            assert(disk.write(image.name, damaged, image.stored) and files.reread())
            assert(require("frame.window").obstacle():find("hero.aseprite: .*cut short"))
            user.keys("Ctrl+Z Ctrl+S")
        """
        drive(self, cart, script)
        self.assertEqual(contents(cart), {"main.lua": b"", "hero.aseprite": file[:-1]})

    def test_a_dropped_palette(self):
        files = {
            "palette.hex": "f00000\n00f000\n0000f0\n",
            "a.png": art.picture("rg"),
            "b.png": png([[(200, 9, 9, 255)]]),
        }
        cart = self.cart("", files)
        before = contents(cart)
        self.write("two.HEX", "\ufeff00ff00\r\nff0000\r\n")
        self.write("two.gpl", "GIMP Palette\nName: two\n0 255 0 green\n240 0 0\n")
        self.write("two.pal", "JASC-PAL\r\n0100\r\n2\r\n0 255 0\r\n255 0 0\r\n")
        self.write("bad.hex", "red\n")
        script = """
            local function look()
              print(#files.palette() // 3, colorAt("a.png", 0), colorAt("a.png", 1))
            end
            for choice, name in ipairs { "two.HEX", "two.pal", "two.gpl", "bad.hex" } do
              drop(name, (choice - 1) % 3)
              look()
              user.keys("Ctrl+Z")
              expect(#files.unsaved(), 0)
            end
            assert(not onEvent { kind = "drop", text = "notes.txt" })
            drop("two.pal", 0)
            user.wait(25)
        """
        right = ["2 ff0000 00ff00", "3 00ff00 ff0000", "4 f00000 00f000", "3 f00000 00f000"]
        self.assertEqual(drive(self, cart, DROP + script).replace("\t", " ").splitlines(), right)
        drive(self, cart, 'user.keys("Enter Ctrl+S")')
        self.assertEqual((cart / "palette.hex").read_text(), "00ff00\nff0000\n")
        self.assertEqual((cart / "a.png").read_bytes(), before["a.png"])
        self.assertEqual(read_png(cart / "b.png")[0], [[(255, 0, 0, 255)]])
