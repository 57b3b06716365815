"""What all of the art tools' files share: palettes, advice, reloading and shipping."""

import random
import shutil

from art import PALETTE, PRELUDE, TILES, ArtTest, layer, ldtk, ldtk_layer, ldtk_level, ldtk_tile
from art import picture, still, tiled, tmx
from live import LiveTest
from support import ROOT, png

FIXTURE = ROOT / "tests/fixtures/api-art"
OWN_COLORS = {"cart.lua": 'return { palette = "images" }'}
LIST_PALETTE = "for c = 0, paletteSize() - 1 do print(paletteColor(c)) end"


def colors_in(printed):
    return [tuple(map(int, line.split())) for line in printed.splitlines()]


class PaletteTest(ArtTest):
    def test_it_is_the_pictures_colours_in_order_of_first_use(self):
        files = {"a.png": picture("y.b"), "b.aseprite": still("bw"), "sprites.png": picture("gyr")}
        result = self.play(LIST_PALETTE, files={**files, **OWN_COLORS})
        right = [(0, 255, 0), (255, 255, 0), (255, 0, 0), (0, 0, 255), (255, 255, 255)]
        self.assertEqual((colors_in(result.stdout), result.stderr), (right, ""))

    def test_a_tilesets_transparent_colour_does_not_come_first(self):
        tileset = '<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tiles.png" trans="ff0000"/></tileset>'
        files = {**tiled(layer([1]), tilesets=tileset), "tiles.png": picture("rb bg"), **OWN_COLORS}
        printed = self.play(LIST_PALETTE, files=files).stdout
        self.assertEqual(colors_in(printed), [(0, 0, 255), (0, 255, 0), (255, 0, 0)])

    def test_too_many_colours_are_merged_and_a_rare_one_is_kept(self):
        chance = random.Random(1)
        rows = [[(x * 4, y * 4, chance.randrange(8), 255) for x in range(64)] for y in range(64)]
        rows[9][9] = (0, 0, 255, 255)
        result = self.play(LIST_PALETTE, files={"a.png": png(rows), **OWN_COLORS})
        self.assertIn("the pictures have 4096 colours and a palette holds 255", result.stderr)
        palette = colors_in(result.stdout)
        self.assertIn((0, 0, 255), palette)
        for pixel in chance.sample(sum(rows, []), 200):
            gap = min(max(abs(a - b) for a, b in zip(pixel, color)) for color in palette)
            self.assertLessEqual(gap, 14)

    def test_the_size_of_sprites(self):
        files = {"sprites.png": TILES, "cart.lua": "return { tileSize = 2 }"}
        main = "show(8, 2, function() sprite(0, 0, 0, true) spriteBlock(1, 2, 0, 2, 1) sprites { 2, 6, 0 } end)"
        self.assertEqual(self.lines(main, files), ["grbbyyyy wbbby.y."])


class AdviceTest(ArtTest):
    def test_what_would_pass_in_silence_gets_one_warning(self):
        sheet = png([[(x * 8, 99, 1, 255) for x in range(30)]] * 8)
        many = "GIMP Palette\n" + "".join(f"{n} 0 0\n" for n in range(256))
        cases = [
            ("if Sprites.png is meant", {"Sprites.png": picture(".")}),
            ("if art/sprites.png is meant", {"art/sprites.png": picture(".")}),
            ("if spritesheet.gif is meant", {"spritesheet.gif": "GIF89a"}),
            ("sweetie-16.hex: is not read: rename it to palette.hex", {"sweetie-16.hex": PALETTE}),
            ("rename it to sounds/jump.sound", {"jump.sound": "C4"}),
            ("rename it to map.csv", {"map.csv.txt": "1"}),
            ("the last of its 256 colours is left out", {"palette.gpl": many}),
            ('put palette = "images" in cart.lua', {"sprites.png": sheet}),
            ('put palette = "images" in cart.lua', {"sprites.aseprite": still("m")}),
            ("palette.hex: is ignored", {"palette.hex": PALETTE, **OWN_COLORS}),
            ('it can only be "images"', {"cart.lua": 'return { palette = "pico8" }'}),
        ]
        for words, files in cases:
            with self.subTest(words):
                shutil.rmtree(self.dir / "game", ignore_errors=True)
                errors = self.play(
                    "function draw() sprite(0, 0, 0) end", files=files, frames=3
                ).stderr
                self.assertEqual((errors.count(words), errors.count("\n")), (1, 1), errors)

    def test_a_map_by_another_name_is_pointed_to(self):
        self.assertIn("Map.tmx", self.play("map()", files={"Map.tmx": tmx("", tilesets="")}).stderr)
        self.assertIn("world.json", self.refusal('map(0, 0, "world")', {"world.json": "{}"}))


class ReloadTest(LiveTest):
    def show(self, draw, files, top=""):
        main = f"{PRELUDE}{top}\nfunction update() show(4, 1, function() {draw} end) end"
        self.watch(main, {"palette.hex": PALETTE, **files})

    def saved(self, name, content, expect="reloaded"):
        self.save(name, content, expect)
        return self.frames()[0]

    def test_a_map_its_tileset_and_its_picture(self):
        tileset = '<tileset tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>'
        link = '<tileset firstgid="1" source="t.tsx"/>'
        self.show("map()", {**tiled(layer([1, 2]), tilesets=link), "t.tsx": tileset})
        self.assertEqual(self.saved("map.tmx", tmx(layer([3, 1]), tilesets=link)), "yyrg")
        self.assertEqual(self.saved("tiles.png", picture("wwbbkk wwbbkk")), "kkww")
        self.assertEqual(
            self.saved("t.tsx", tileset.replace("<image", '<image trans="000000"')), "..ww"
        )

    def test_a_half_written_file_leaves_the_old_one_in_place(self):
        def project(number):
            return ldtk(
                [ldtk_level("A", [ldtk_layer("L", "Tiles", gridTiles=[ldtk_tile(0, 0, number)])])]
            )

        files = {**project(1), "world.tmx": tmx(layer([0, 3])), "hero.ase": still("r")}
        self.show('map() map(0, 0, "world") drawAnimation("hero", nil, 0, 0, 0)', files)
        edits = {"hero.ase": (still("g"), "gbyy"), "world.tmx": (tmx(layer([0, 1])), "gbrg")}
        edits["map.ldtk"] = (project(2)["map.ldtk"], "gyrg")
        for name, (content, right) in edits.items():
            before = self.frames()[0]
            for part in (content[: len(content) // 2], content[:0]):
                self.assertEqual(self.saved(name, part, "not taken up"), before)
            self.assertEqual(self.saved(name, content), right)

    def test_a_layer_that_was_not_edited_keeps_what_the_game_did(self):
        top = 'function init() setTile(1, 0, 2, "map:top") end'
        self.show("map()", tiled(layer([1, 1]) + layer([0, 0], "top")), top)
        self.assertEqual(self.saved("map.tmx", tmx(layer([2, 1]) + layer([0, 0], "top"))), "bbyy")
        self.assertEqual(self.saved("map.tmx", tmx(layer([2]) + layer([1], "top"), 1)), "rg..")

    def test_objects_read_at_the_top_level_follow_the_map(self):
        def things(*places):
            return tmx(
                "<objectgroup>%s</objectgroup>" % "".join(f'<object x="{x}"/>' for x in places)
            )

        draw = "for _, coin in ipairs(coins) do setPixel(coin.x, 0, 4) end"
        self.show(draw, {"map.tmx": things(0), "tiles.png": TILES}, "local coins = mapObjects()")
        self.assertEqual(self.saved("map.tmx", things(1, 3)), ".y.y")

    def test_held_frames_follow_their_file_and_a_new_colour_joins_the_palette(self):
        main = """local hero
            function init() hero = imageFrames("hero")[1].image end
            function update() print(paletteColor(hero:get(0, 0))) end"""
        self.watch(main, {"hero.aseprite": still("r"), **OWN_COLORS})
        self.save("hero.aseprite", still("y"))
        self.assertEqual(self.frames(), ["255", "255", "0"])

    def test_a_map_that_was_broken_from_the_start_can_be_mended(self):
        main = "function update() print((getTile(0, 0))) end"
        self.watch(main, {"map.tmx": "<map", "tiles.png": TILES}, booted=False)
        self.game.until(lambda: "map.tmx:1" in self.game.err())
        self.assertEqual(self.saved("map.tmx", tmx(layer([3, 1]))), "2")


class ShippingTest(ArtTest):
    def test_a_cartridge_plays_and_unpacks_the_same(self):
        self.cairn("pack", FIXTURE, "-o", "art.png")
        played = self.cairn("run", "art.png", "--headless", "--frames", 9)
        self.assertEqual(played.stdout, (FIXTURE / "expected.txt").read_text())
        self.cairn("unpack", "art.png", "out")
        for path in FIXTURE.rglob("*.*"):
            self.assertEqual(
                (self.dir / "out" / path.relative_to(FIXTURE)).read_bytes(), path.read_bytes()
            )

    def test_a_replay_knows_when_a_map_or_its_picture_has_changed(self):
        self.play(
            "map()", "--record", "a.replay", files={"palette.hex": PALETTE, **tiled(layer([1, 2]))}
        )
        for edit, warns in (({"other.tmx": ""}, False), (tiled(layer([2, 2])), True)):
            errors = self.play("map()", "--replay", "a.replay", files=edit).stderr
            self.assertEqual(errors != "", warns, errors)
