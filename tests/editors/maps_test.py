"""The map editor, with no window."""

import json
import shutil
import unittest

import art
from editors.rig import contents, drive
from editors.tiled_rig import TILESET, WORLD, tiled_files
from support import ROOT, CairnTest, png

SAMPLES = ROOT.parent / "shared" / "data" / "tiled"  # not part of the project
SHEET = png([[(255, 0, 0, 255)] * 64] * 24)

CLICK = """
local stage, scene = require "map.stage", require "map.scene"
local function click(x, y)
  user.wait(25)
  user.drag { stage.toScreen(x, y) }
end
"""
EDIT = """
user.open("world.tmx")
user.keys("PageDown PageDown")
click(44, 44)
user.keys("P P")
click(40, 24)
user.keys("T")
user.type("spawn\\n")
"""
TELLS = """function update()
  local all = mapObjects("world")
  local now = ("%s %s %d"):format(getTile(5, 5, "world:ground"), all[#all].type, all[#all].x)
  if now ~= said then print(now) said = now end
end"""


class Maps(CairnTest):
    def world(self, main="", **more):
        return self.cart(main, {"sprites.png": SHEET, **tiled_files(), **more})

    def test_keys_and_strokes(self):
        plain = {
            "map.csv": "1,-1\n-2147483647,-1\n",
            "floor.csv": "0,0\n0,0\n",
            "wide.csv": "0,0,0",
        }
        self.assertIn("ok tiles are animated", drive(self, self.world(**plain), "maps.lua"))

    def test_the_game_takes_up_edits_and_they_outlast_a_kill(self):
        cart = self.world(TELLS)
        before = contents(cart)
        script = """
            local printed, news = "", studio.news
            function studio.news()
              local all = news()
              printed = printed .. all.printed
              return all
            end
        """
        said = drive(self, cart, CLICK + script + EDIT + "user.wait(40) print(printed)")
        self.assertRegex(said, "(?s)0 lamp 80.*0 spawn 40")
        self.assertEqual(contents(cart), before)
        drive(
            self, cart, 'user.wait() user.keys("Enter") user.open("world.tmx") user.keys("Ctrl+S")'
        )
        self.assertEqual(
            self.cairn("run", cart, "--headless", "--frames", 1).stdout, "0 spawn 40\n"
        )

    def test_a_map_in_utf16_stays_so(self):
        cart = self.world(**{"world.tmx": WORLD[1:].replace("UTF-8", "UTF-16").encode("utf-16")})
        drive(self, cart, CLICK + EDIT + 'user.keys("Ctrl+S")')
        self.assertRegex((cart / "world.tmx").read_text("utf-16"), '(?s)é.*type="spawn"')

    def test_a_csv_map_has_the_carts_tile_size(self):
        files = {"cart.lua": "return { tileSize = 12 }", "sprites.png": SHEET, "map.csv": "3,3,3\n"}
        cart = self.cart("", files)
        drive(self, cart, CLICK + 'user.open("map.csv") click(23, 11) user.keys("Ctrl+S")')
        self.assertEqual((cart / "map.csv").read_text(), "3,0,3\n")

    def test_terrain_takes_tiles_from_anywhere_in_a_large_tileset(self):
        tileset = TILESET.replace('tileid="', 'tileid="500')
        large = {"art/more.tsx": tileset, "art/more.png": png([[(0, 0, 255, 255)] * 800] * 408)}
        script = """
            user.open("world.tmx")
            user.keys("PageDown PageDown")
            require("map.brush").take(scene.last().tilesets[2], require("ui.rect").new(0, 50, 1, 1))
            user.keys("2")
            click(36, 36)
            click(44, 36)
            local cells = scene.layer().target.content.cells
            print(cells:get(3, 3), cells:get(4, 3), cells:get(4, 4), cells:get(5, 4))
        """
        said = drive(self, self.world(**large), CLICK + script)
        self.assertIn("5025\t5026\t5024\t5024", said)

    def test_what_cannot_be_written_is_shown_and_says_so(self):
        chunk = '<chunk x="0" y="0" width="2" height="1">1,2</chunk>'
        level = art.ldtk_level(
            "One", [art.ldtk_layer("a", "Tiles", gridTiles=[art.ldtk_tile(0, 0, 0)])]
        )
        layer = {"type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [1, 2]}
        tileset = {"firstgid": 1, "image": "tiles.png", "tilewidth": 2, "tileheight": 2}
        head = {"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2}
        maps = {
            "a.tmx": art.tmx(
                f'<layer><data encoding="csv">{chunk}</data></layer>', more='infinite="1"'
            ),
            "b.tmx": art.tmx(art.layer([1, 2]), cols=3),
            "c.tmx": art.tmx(art.layer([1, "<!-- mine -->2"])),
            "d.tmx": art.tmx(art.layer([1, 2], "é"))
            .replace("UTF-8", "ISO-8859-1")
            .encode("latin-1"),
            "e.tmj": json.dumps({**head, "layers": [layer], "tilesets": [tileset]}),
            "f.ldtk": art.ldtk([level])["map.ldtk"],
        }
        cart = self.cart("", {**maps, "tiles.png": art.TILES})
        script = """
            for name in ("a.tmx b.tmx c.tmx d.tmx e.tmj f.ldtk"):gmatch("%S+") do
              user.open(name)
              print(scene.last().readOnly or scene.last().problem)
              expect(getPixel(stage.toScreen(0.5, 0.5)), 254)
              click(1, 1)
              user.keys("Ctrl+A Delete N Enter P Shift+H Shift+L")
              expect(#files.modified(), 0)
            end
        """
        reasons = ["infinite", "map's size", "more than tiles", "UTF-8", "in Tiled", "in LDtk"]
        pattern = "".join(f"Read-only: .*{reason}.*\n" for reason in reasons)
        self.assertRegex(drive(self, cart, CLICK + script), pattern)

    def test_a_map_that_cannot_be_read_says_why_until_it_is_mended(self):
        cart = self.world(**{"cut.tmx": WORLD[:400], "art/more.tsx": "<tileset"})
        script = """
            for _, name in ipairs { "cut.tmx", "world.tmx" } do
              user.open(name)
              user.keys("N Delete")
              print(scene.last().problem)
            end
            files.open("art/more.tsx"):load("<tileset/>")
            user.wait()
            expect(#scene.last().layers, 4)
        """
        said = drive(self, cart, CLICK + script)
        self.assertRegex(
            said, r"cut.tmx:\d+: the XML is damaged.*\nart/more.tsx:1: the XML is damaged"
        )

    @unittest.skipUnless(SAMPLES.is_dir(), "Tiled's sample files are not here")
    def test_tileds_own_files_change_only_where_they_are_edited(self):
        cart = self.cart("")
        shutil.copytree(
            SAMPLES, cart, dirs_exist_ok=True, ignore=shutil.ignore_patterns("reference")
        )
        script = """
            for _, name in ipairs(files.names()) do
              local document = name:find("%.tmx$") and user.open(name)
              if document and scene.last().edit then
                expect(document:encode(), document.stored)
                local cells = (scene.layer() or {}).target
                if cells then
                  cells:fill(require("ui.rect").new(0, 0, 1, 1), newRaster(1, 1, 5), 0, 0)
                  document:load(document:bytes())
                  user.wait()
                  assert(scene.layer().target.content.cells:equals(cells.content.cells), name)
                  expect(document:bytes():gsub("<data.-</data>", ""), (document.stored:gsub("<data.-</data>", "")))
                  print("edited")
                end
              end
            end
        """
        self.assertGreater(drive(self, cart, CLICK + script).count("edited"), 15)
