"""Tiled's maps: what they draw, what the code reads from them, and what is refused."""

import base64
import gzip
import json
import shutil
import struct
import zlib

from art import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILES, TILESET, ArtTest, layer, picture, tiled, tmx
from support import ROOT

FIXTURE = ROOT / "tests/fixtures/api-art"
SOLID = '<tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/>'
SOLID += '<property name="hot" type="bool" value="false"/></properties></tile>'


def zstd(data):
    """A frame of one block that is not compressed."""
    return (
        b"\x28\xb5\x2f\xfd\x20"
        + bytes([len(data)])
        + struct.pack("<I", len(data) * 8 + 1)[:3]
        + data
    )


class DrawingTest(ArtTest):
    def test_the_fixture_is_drawn_as_tiled_draws_it_in_both_forms(self):
        """The picture is by `tmxrasterizer --no-smoothing --hide-layer things world.tmx`."""
        shutil.copytree(FIXTURE, self.dir / "game")
        main = """local w, h = image("right"):size()
            local function pixels(draw)
              drawTo(newImage(w, h)) draw() return getPixels(0, 0, w, h)
            end
            local right = pixels(function() drawImage(image("right"), 0, 0) end)
            for _, name in ipairs { "world", "world.tmj" } do
              print(pixels(function() map(0, 0, name) end) == right)
            end"""
        result = self.play(main, files={"right.png": (FIXTURE / "tests/world.png").read_bytes()})
        self.assertEqual(result.stdout + result.stderr, "true\ntrue\n")

    def test_each_encoding(self):
        cells = struct.pack("<2I", 1 | FLIP_X, 3)
        packings = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd}
        forms = [f'<data><tile gid="{1 | FLIP_X}"/><tile gid="3"/></data>']
        for name, pack in packings.items():
            text = base64.b64encode(pack(cells)).decode()
            forms += [f'<data encoding="base64" compression="{name}">\n  {text}\n</data>']
        for form in forms:
            with self.subTest(form):
                files = tiled(f'<layer width="2" height="1">{form}</layer>')
                self.assertEqual(self.drawn(files), "gryy wby.")

    def test_all_eight_flips_in_tiled_and_in_its_csv(self):
        flips = [x | y | d for d in (0, FLIP_DIAGONAL) for y in (0, FLIP_Y) for x in (0, FLIP_X)]
        right = "rggrbwwbrbbrgwwg bwwbrggrgwwgrbbr"
        self.assertEqual(self.drawn(tiled(layer([1 | f for f in flips]), cols=8)), right)
        files = {"sprites.png": TILES, "cart.lua": "return { tileSize = 2 }"}
        for sign in (0, 1 << 32):
            csv = ",".join(str(f - sign * (f >= FLIP_X)) for f in flips)
            self.assertEqual(self.drawn({"map.csv": csv, **files}), right)

    def test_layers_of_usual_tiles_match_the_same_tiles_drawn_one_by_one(self):
        """These are drawn in strips and sampled in lanes, which tiles of another tileset leave."""
        art = " ".join(
            "".join("rgbyw.."[(x * x + 3 * y + x * y) % 7] for x in range(24)) for y in range(16)
        )
        sets = TILESET.replace('"2"', '"8"') % ""
        sets += sets.replace('"1"', '"7"').replace("tiles.png", "more.png")
        cells = [
            [(i * 7 + n) % 11 % 9 and (i * 7 + n) % 11 % 9 | i * 5 % 8 << 29 for i in range(80)]
            for n in (0, 4)
        ]
        body = layer(cells[0], "a", rows=2) + layer(cells[1], "b", rows=2)
        files = {"map.tmx": tmx(body, 40, 2, sets, (8, 8)), "tiles.png": picture(art)}
        files["more.png"] = picture(art[::-1])
        main = """show(320, 16, function()
              for _, name in ipairs { "map:a", "map:b" } do
                for i = 0, 79 do
                  local n, x, y, d = getTile(i % 40, i // 40, name)
                  if n then drawTile(n, i % 40 * 8, i // 40 * 8, name, x, y, d) end
                end
              end
            end)"""
        self.assertEqual([self.drawn(files)], self.lines(main, files))

    def test_hidden_layers_groups_and_offsets(self):
        body = layer([2, 2]) + layer([1, 1], "hidden", 'visible="0"')
        body += f'<group name="up" offsetx="2">{layer([3, 0], "in", "offsetx=%r" % "-1")}</group>'
        files = tiled(body)
        self.assertEqual(self.drawn(files), "byyb bybb")
        main = 'for _, n in ipairs { "hidden", "up" } do show(4, 2, function() map(0, 0, "map:" .. n) end) end'
        self.assertEqual(self.lines(main, files), ["rgrg bwbw", ".yy. .y.."])
        self.assertEqual(self.value("mapLayers()", files), [["ground", "hidden", "in"]])

    def test_opacity_mixes_to_the_nearest_colour(self):
        files = tiled(layer([2]) + layer([1], "glass", 'opacity="0.5"'), cols=1)
        self.assertEqual(self.lines("show(1, 2, map)", files), ["p b"])

    def test_parallax_and_repeating_images(self):
        body = '<imagelayer repeatx="1" parallaxx="0.5"><image source="tiles.png"/></imagelayer>'
        main = "show(8, 3, function() camera(4, 0) map() end)"
        self.assertEqual(self.lines(main, tiled(body)), ["bbyyrgbb bby.bwbb ........"])

    def test_animated_tiles_follow_the_frames(self):
        frames = '<frame tileid="1" duration="50"/><frame tileid="2" duration="100"/>'
        files = tiled(
            layer([1]), 1, tilesets=TILESET % f'<tile id="0"><animation>{frames}</animation></tile>'
        )
        main = """function update() show(2, 1, function()
            map() textureLine("map", 1, 0, 1, 0, 0, 0, 0, 0) end) end"""
        self.assertEqual("".join(self.lines(main, files, frames=10))[::2], "bbyyyyyybb")
        self.assertEqual("".join(self.lines(main, files, frames=10))[1::2], "bbyyyyyybb")

    def test_an_infinite_map_starts_at_its_top_left_chunk(self):
        chunks = '<chunk x="-16" y="0" width="1" height="1">2</chunk><chunk x="16" y="-1" width="1" height="1">3</chunk>'
        body = f'<layer><data encoding="csv">{chunks}</data></layer>'
        body += '<objectgroup><object x="-32" y="0"/></objectgroup>'
        reads = "mapInfo().x, mapInfo().y, { mapSize() }, getTile(0, 16), (getTile(32, 15)), mapObjects()[1].y"
        self.assertEqual(
            self.value(reads, tiled(body, more='infinite="1"')), [-32, -32, [48, 32], 1, 2, 32]
        )


class ReadingTest(ArtTest):
    WALLS = tiled(
        layer([1, 1, 1, 1]) + layer([0, 0, 2 | FLIP_Y, 0], "walls"), 4, 1, TILESET % SOLID
    )

    def test_cells_and_their_flips(self):
        reads = '{ getTile(2, 0) }, { getTile(2, 0, "map:ground") }, { tileSize() }, { mapSize() }'
        right = [[1, False, True, False], [0, False, False, False], [2, 2], [4, 1]]
        self.assertEqual(self.value(reads, self.WALLS), right)

    def test_changed_cells_are_drawn_and_collide_until_reset(self):
        main = """local function report() show(8, 1, map) print(mapHits(0, 0, 2, 2, "solid")) end
            setTile(0, 0, 1, "map:walls") setTile(1, 0, 0, "map:ground", true) report()
            show(4, 1, function() textureLine("map", 0, 0, 3, 0, 0, 0, 3, 0) end)
            resetMap() report()"""
        self.assertEqual(
            self.lines(main, self.WALLS), ["bbgrbbrg", "true", "bbgr", "rgrgbbrg", "false"]
        )

    def test_true_properties_are_flags_for_boxes_rays_and_grids(self):
        reads = """{ mapMove(0, 0, 1, 1, 9, 0, "solid") }, { mapRay(8, 1, 0, 1, "solid") },
            mapGrid("solid"):count(-1), mapGrid("solid"):get(3, 1), mapGrid():count(-1),
            mapHits(0, 0, 8, 2, "hot"), tileFlag(1, "solid"), { tileProperties(1) }"""
        right = [[3, 0, True, False], [6, 1, 2, 0, "right"], 1, -1, 4, False, True]
        self.assertEqual(
            self.value(reads, self.WALLS), [*right, [{"solid": True, "hot": False}, "wall"]]
        )

    def test_a_csv_map_collides_at_its_own_tile_size_whatever_the_flips(self):
        files = {
            "map.csv": f"0,{1 | FLIP_Y}",
            "flags.txt": "solid: 1",
            "cart.lua": "return { tileSize = 16 }",
        }
        reads = '(mapMove(0, 0, 4, 4, 99, 0, "solid")), (mapRay(0, 9, 99, 9, "solid")), mapGrid("solid"):get(2, 1)'
        self.assertEqual(self.value(reads, files), [12, 16, -1])

    def test_objects_of_each_shape_are_placed_by_their_top_left(self):
        shapes = [
            "",
            "<ellipse/>",
            "<point/>",
            '<polygon points="0,0 -2,4 3,1"/>',
            "<text>a &amp; b</text>",
        ]
        body = "".join(
            f'<object name="o" type="t" x="5" y="6">{shape}</object>' for shape in shapes
        )
        body += f'<object gid="{2 | FLIP_X}" x="5" y="6" width="4" height="4"/>'
        objects = self.value(
            "mapObjects()", tiled(f"<objectgroup>{body}</objectgroup>", tilesets=TILESET % SOLID)
        )[0]
        self.assertEqual(
            [[each[key] for key in ("shape", "type", "x", "y", "w", "h")] for each in objects],
            [[shape, "t", 5, 6, 0, 0] for shape in ("rectangle", "ellipse", "point")]
            + [
                ["polygon", "t", 3, 6, 5, 4],
                ["text", "t", 5, 6, 0, 0],
                ["tile", "wall", 5, 2, 4, 4],
            ],
        )
        self.assertEqual((objects[3]["points"], objects[4]["text"]), ([2, 0, 0, 4, 5, 1], "a & b"))
        self.assertEqual((objects[5]["flipX"], objects[5]["properties"]["solid"]), (True, True))

    def test_properties_keep_their_types_and_override_a_template(self):
        own = """<property name="hp" type="int" value="7"/><property name="say">one\ntwo</property>
            <property name="code" value="007"/><property name="speed" type="float" value="1.5"/>
            <property name="loot" type="class"><properties><property name="rare" type="bool" value="true"/>
            </properties></property>"""
        base = '<property name="hp" type="int" value="1"/><property name="door" type="object" value="4"/>'
        files = tiled(
            f'<objectgroup><object template="t/bat.tx" x="1"><properties>{own}</properties></object></objectgroup>'
        )
        files[
            "t/bat.tx"
        ] = f'<template><object name="bat" width="3"><properties>{base}</properties></object></template>'
        bat = self.value("mapObjects()[1]", files)[0]
        self.assertEqual((bat["name"], bat["x"], bat["w"]), ("bat", 1, 3))
        right = {
            "hp": 7,
            "say": "one\ntwo",
            "code": "007",
            "speed": 1.5,
            "loot": {"rare": True},
            "door": 4,
        }
        self.assertEqual(bat["properties"], right)

    def test_a_file_is_read_however_its_text_is_saved(self):
        text = tmx(layer([1, 2], "Café"))
        tileset = {"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}
        layers = [{"name": "Café", "type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]
        tree = {**tileset, "width": 2, "height": 1, "tilesets": [tileset], "layers": layers}
        for name, form in {
            "map.tmx": text,
            "map.tmj": json.dumps(tree, indent=1, ensure_ascii=False),
        }.items():
            for encoding in ("utf-8-sig", "utf-16"):
                with self.subTest(f"{name} {encoding}"):
                    shutil.rmtree(self.dir / "game", ignore_errors=True)
                    files = {name: form.replace("\n", "\r\n").encode(encoding), "tiles.png": TILES}
                    self.assertEqual(self.drawn(files, "map:Café"), "rgbb bwbb")

    def test_it_gives_way_to_a_csv_unless_its_ending_is_given(self):
        files = {**tiled(layer([1, 2])), "map.csv": "5"}
        self.assertEqual(self.value('getTile(0, 0), (getTile(0, 0, "map.tmx"))', files), [5, 0])


class RefusalsTest(ArtTest):
    def test_each_names_the_file_and_the_cause_when_the_map_is_used(self):
        def outside(path):
            return tmx("", tilesets=f'<tileset firstgid="1" source="{path}"/>')

        laughs = '<!DOCTYPE map [<!ENTITY a "aaaa">]>\n<map/>'
        bomb = base64.b64encode(zlib.compress(bytes(1 << 24))).decode()
        bomb = f'<layer width="1" height="1"><data encoding="base64" compression="zlib">{bomb}</data></layer>'
        cases = {
            '"isometric", and Cairn draws only orthogonal': tmx("", more='orientation="isometric"'),
            '"hexagonal"': tmx("", more='orientation="hexagonal"'),
            r"\.\./art/t.tsx is outside the cart's folder: move it inside": outside("../art/t.tsx"),
            "C:/art/t.tsx is outside": outside("C:/art/t.tsx"),
            "needs t.tsx, which is missing": outside("t.tsx"),
            "needs Tiles.png, which is missing.*tiles.png": tmx("").replace(
                "tiles.png", "Tiles.png"
            ),
            "a picture must be a .png": tmx("").replace("tiles.png", "tiles.jpg"),
            "4: the XML is damaged or cut short": tmx(layer([1, 2]))[:-20],
            "6: the XML is damaged": tmx(layer(["\r\n1", "\n2<"])),
            "the file is empty": "",
            "not a Tiled map": "<html/>",
            "DOCTYPE": laughs,
            'layer "ground": it has 3 tiles, not 2 x 1': tmx(layer([1, 2])).replace("1,2", "1,2,3"),
            '"x" is not the number of a tile': tmx(layer([1, "x"])),
            "its tiles are damaged, or are not 1 x 1": tmx(bomb),
            "4097 x 1 tiles, over the limit": tmx("", cols=4097),
            "1025 x 1024 tiles, over the limit": tmx("", 1025, 1024),
            "limit of 256 layers": tmx("<group/>" * 257),
            "limit of 32 groups": tmx("<group>" * 34 + "</group>" * 34),
            "elements inside one another": tmx("<a>" * 9999 + "</a>" * 9999),
        }
        for cause, text in cases.items():
            with self.subTest(cause):
                self.assertRegex(
                    self.refusal("map()", {"map.tmx": text, "tiles.png": TILES}),
                    f"map.tmx:.*{cause}",
                )

    def test_damaged_json(self):
        for text in ('{"type": "map", "width', "[" * 9999 + "]" * 9999, '{"type": "map"} x'):
            self.assertIn("map.tmj:1: the JSON is", self.refusal("map()", {"map.tmj": text}))

    def test_json_past_its_limits(self):
        fields = json.dumps(dict.fromkeys(range(1025)))
        for limit, text in {"1024 fields": fields, "5000000 values": "[" + "0," * 5000000}.items():
            self.assertIn(f"over the limit of {limit}", self.refusal("map()", {"map.tmj": text}))

    def test_a_wrong_name_lists_the_right_ones(self):
        errors = self.refusal('map(0, 0, "map:Ground")', tiled(layer([1, 2])))
        self.assertIn('map.tmx has no layer "Ground" (it has "ground")', errors)
