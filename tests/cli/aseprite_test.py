"""Aseprite's files, as images, animations, the sheet and tilesets."""

import struct
import zlib

from art import COLORS, SHOW_FRAMES, ArtTest, ase_cel, ase_layer, ase_link, ase_palette, ase_pixels
from art import ase_slice, ase_tags, aseprite, chunk, layer, picture, still, string, tmx

MULTIPLY, ADD = 1, 16


class AsepriteTest(ArtTest):
    def frames(self, *arguments, **options):
        return self.lines(SHOW_FRAMES, {"hero.aseprite": aseprite(*arguments, **options)})

    def test_each_colour_mode(self):
        palette = ase_palette([(9, 9, 9), *COLORS.values()])
        for depth, text in {32: "r.b", 16: "k.w", 8: "g.y"}.items():
            chunks = [palette, ase_layer(), ase_cel(0, text, depth=depth)]
            self.assertEqual(self.frames(3, 1, [chunks], depth), [text])

    def test_layers_are_flattened_by_visibility_opacity_blend_and_z(self):
        layers = [
            ase_layer(),
            ase_layer(opacity=128),
            ase_layer(blend=ADD),
            ase_layer(blend=MULTIPLY),
        ]
        layers += [ase_layer(False, kind=1), ase_layer(level=1), ase_layer()]
        cels = [ase_cel(0, "bgybb"), ase_cel(1, "r"), ase_cel(2, "r", 1), ase_cel(3, "m", 2)]
        cels += [ase_cel(5, "wwwww"), ase_cel(6, "wwww", 4, z=-7)]
        self.assertEqual(self.frames(6, 1, [layers + cels]), ["pyrbbw"])

    def test_a_groups_opacity_applies_to_it_as_a_whole(self):
        chunks = [
            ase_layer(),
            ase_layer(kind=1, opacity=128),
            ase_layer(level=1),
            ase_layer(level=1),
        ]
        chunks += [ase_cel(0, "b"), ase_cel(2, "g"), ase_cel(3, "r")]
        self.assertEqual(self.frames(1, 1, [chunks], flags=3), ["p"])

    def test_linked_cels_and_empty_frames(self):
        frames = [[ase_layer(), ase_cel(0, "rg")], [], [ase_link(0, 0)]]
        self.assertEqual(self.frames(2, 1, frames), ["rg", "..", "rg"])

    def test_tilemaps_with_flips(self):
        tiles = zlib.compress(ase_pixels(".. .. rg bw"))
        tileset = chunk(
            0x2023,
            "IIIHH16x",
            0,
            2,
            2,
            2,
            2,
            tail=string("") + struct.pack("<I", len(tiles)) + tiles,
        )
        masks, cells = (0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29), struct.pack(
            "<3I", 1 | 1 << 31, 0, 1 | 1 << 29
        )
        cel = chunk(
            0x2005,
            "HhhBHh5xHHH4I10x",
            0,
            0,
            0,
            255,
            3,
            0,
            3,
            1,
            32,
            *masks,
            tail=zlib.compress(cells),
        )
        chunks = [tileset, ase_layer(kind=2, tail=bytes(4)), cel]
        self.assertEqual(self.frames(6, 2, [chunks]), ["gr..rb wb..gw"])

    def test_tags_play_by_their_direction_repeats_and_durations(self):
        right = {
            ("forward", 0, 2, 0, 0): "rggbrggbrg",
            ("reverse", 0, 2, 1, 0): "bggrbggrbg",
            ("bounce", 0, 2, 2, 0): "rggbggrggb",
            ("back", 0, 2, 3, 0): "bggrggbggr",
            ("twice", 1, 2, 0, 2): "ggbggbBBBB",
            ("there and back", 0, 2, 2, 2): "rggbggrRRR",
        }
        frames = [
            [ase_layer(), ase_tags(*right), ase_cel(0, "r")],
            [ase_cel(0, "g")],
            [ase_cel(0, "b")],
        ]
        files = {"hero.ase": aseprite(1, 1, frames, durations=[17, 33, 1])}
        main = """for _, tag in ipairs(imageTags("hero")) do
              local running = 0
              show(10, 1, function()
                for t = 0, 9 do running += drawAnimation("hero", tag, t, t, 0) and 0 or 1 end
              end)
              print(running)
            end"""
        lines = self.lines(main, files)
        played = [row[: int(n)] + row[int(n) :].upper() for row, n in zip(lines[::2], lines[1::2])]
        self.assertEqual(played, list(right.values()))
        self.assertEqual(
            self.value(
                '#imageFrames("hero", "twice"), imageFrames("hero", "twice")[1].duration', files
            ),
            [2, 2],
        )
        self.assertIn(
            'no tag "run" (it has "forward", ', self.refusal('imageFrames("hero", "run")', files)
        )

    def test_slices_change_with_the_frame(self):
        hit = ase_slice("hit", (0, 1, 2, 3, 4, 5, 6), (1, 0, 0, 1, 1, 0, 0), flags=2)
        slices = self.value(
            'imageSlices("hero"), imageSlices("hero", 2)', {"hero.ase": aseprite(1, 1, [[hit], []])}
        )
        self.assertEqual(
            slices[0], [{"name": "hit", "x": 1, "y": 2, "w": 3, "h": 4, "pivot": {"x": 5, "y": 6}}]
        )
        self.assertEqual([each["w"] for each in slices[1]], [1])

    def test_as_the_sheet_it_gives_its_palette(self):
        chunks = [
            ase_palette([(9, 9, 9), *COLORS.values()]),
            ase_layer(),
            ase_cel(0, " ".join(["g" * 8] * 8), depth=8),
        ]
        main = "sprite(0, 0, 0) print(paletteSize(), getPixel(7, 7), paletteColor(3))"
        result = self.play(main, files={"sprites.aseprite": aseprite(8, 8, [chunks], 8)})
        self.assertEqual(result.stdout + result.stderr, "9\t3\t0\t255\t0\n")

    def test_as_a_tileset(self):
        files = {
            "map.tmx": tmx(layer([2, 1])).replace(".png", ".aseprite"),
            "tiles.aseprite": still("rrgg rrgb"),
        }
        self.assertEqual(self.drawn(files), "ggrr gbrr")

    def test_it_gives_way_to_a_png_unless_its_ending_is_given(self):
        files = {"hero.png": picture("r"), "hero.aseprite": still("g")}
        self.assertEqual(
            self.value('image("hero"):get(0, 0), image("hero.aseprite"):get(0, 0)', files), [1, 2]
        )

    def test_refusals(self):
        good = still("rg")
        cases = {
            "cut short": good[:-3],
            "the file is empty": b"",
            "not an Aseprite file": picture("r"),
            "cannot be unpacked": good[:-6] + bytes(6),
            "a cel has no layer": aseprite(1, 1, [[ase_cel(0, "r")]]),
            "linked to a later frame": aseprite(1, 1, [[ase_layer(), ase_link(0, 0)]]),
            "limit of 4096 pixels each way": aseprite(4097, 1, [[]]),
            "limit of 4096 frames": aseprite(1, 1, [[]] * 4097),
            "limit of 32 groups": aseprite(1, 1, [[ase_layer(kind=1, level=n) for n in range(34)]]),
            "pixels in all its frames": aseprite(4096, 4096, [[]] * 99),
        }
        for cause, file in cases.items():
            with self.subTest(cause):
                self.assertRegex(
                    self.refusal('image("hero")', {"hero.ase": file}), f"hero.ase: .*{cause}"
                )
