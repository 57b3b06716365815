"""Images, fonts, maps and the palette under a cart that is running when their files change."""

from live import LiveTest
from support import png

PALETTE = "000000\nff0000\n00ff00\nffffff\n"
RED, GREEN, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 0, 0)


class ArtworkTest(LiveTest):
    def test_a_held_image_changes_size_even_as_the_target(self):
        self.watch(
            """local held
            function init() held = image("art") drawTo(held) end
            function draw() print(getPixel(39, 29), held:size()) end""",
            {"palette.hex": PALETTE, "art.png": png([[RED]])},
        )
        self.assertEqual(self.frames(), ["nil", "1", "1"])
        self.save("art.png", png([[GREEN] * 40] * 30))
        self.assertEqual(self.frames(), ["2", "40", "30"])

    def test_only_the_assets_that_differ_lose_what_the_cart_did_to_them(self):
        self.watch(
            """function init()
              setTile(0, 0, 5) setTile(0, 0, 5, "cave")
              drawTo(image("art")) clear(3) drawTo()
            end
            function draw() print(image("art"):get(0, 0), getTile(0, 0, "cave"), getTile(0, 0), mapSize()) end""",
            {"palette.hex": PALETTE, "art.png": png([[RED]]), "map.csv": "1", "cave.csv": "1"},
        )
        self.save("map.csv", "2,2,2\n2")
        self.assertEqual(self.frames(), ["3", "5", "2", "3", "2"])

    def test_a_font_follows_its_image_as_it_grows_and_shrinks(self):
        self.watch(
            """function init() font(newFont(image("art"), 3, 2, { characters = "ab", proportional = true })) end
            function draw() print(text("b", 0, 0, 1)) end""",
            {"palette.hex": PALETTE, "art.png": png([[RED] * 5 + [CLEAR]] * 2)},
        )
        self.assertEqual(self.frames(), ["3", "2"])
        self.save("art.png", png([[RED] * 6] * 2))
        self.assertEqual(self.frames(), ["4", "2"])
        self.save("art.png", png([[RED]]))
        self.assertEqual(self.frames(), ["2", "1"])

    def test_a_first_sheet_and_map_replace_the_blank_ones(self):
        self.watch("function draw() map() print(getPixel(7, 7)) end", {"palette.hex": PALETTE})
        self.save("sprites.png", png([[GREEN] * 8] * 8))
        self.save("map.csv", "0")
        self.assertEqual(self.frames(), ["2"])

    def test_a_tint_follows_the_palette(self):
        self.watch(
            "function init() tint(0.5) end function draw() setPixel(0, 0, 3) print(getPixel(0, 0)) end",
            {"palette.hex": "000000\n808080\n0000ff\nffffff\n"},
        )
        self.assertEqual(self.frames(), ["1"])
        self.save("palette.hex", "000000\n0000ff\n808080\nffffff\n")
        self.assertEqual(self.frames(), ["2"])

    def test_a_code_edit_leaves_a_map_and_a_font_made_at_the_top_level(self):
        self.watch(
            """newMap(2, 2)
            font(newFont(newImage(7, 3), 7, 3))
            function init() setTile(1, 1, 4) end
            function draw() print(getTile(1, 1), textWidth("a"), "old") end"""
        )
        self.edit("old", "new")
        self.assertEqual(self.frames(35), ["4", "7", "new"])
