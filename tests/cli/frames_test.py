"""NAME.json, which cuts NAME.png into frames as Aseprite's sprite sheets are."""

import json

from art import SHOW_FRAMES, ArtTest, box, cut, picture, sheet_data, tag

SHEET = picture("rgb yw.")
THREE = [cut(0, 0, 1, 1, 17), cut(1, 0, 1, 1, 33), cut(2, 0, 1, 1, 1)]


def hero(data):
    return {"hero.png": SHEET, "hero.json": data}


class FramesTest(ArtTest):
    def test_frames_come_in_the_files_order_and_the_image_stays_whole(self):
        cuts = [cut(1, 0, 2, 2), cut(0, 0, 1, 2), cut(1, 0, 2, 2)]
        whole = ' show(3, 2, function() drawImage(image("hero"), 0, 0) end)'
        for data in sheet_data(cuts), sheet_data(dict(zip(["z", "a 10", "a 2"], cuts))):
            for saved in data, "\ufeff" + data.replace("\n", "\r\n"), data.encode("utf-16"):
                lines = self.lines(SHOW_FRAMES + whole, hero(saved))
                self.assertEqual(lines, ["gb w.", "r y", "gb w.", "rgb yw."])

    def test_a_trimmed_frame_is_put_back_in_its_place(self):
        trimmed = cut(0, 1, 2, 1, spriteSourceSize=box(1, 1, 2, 1), sourceSize=box(4, 3))
        self.assertEqual(self.lines(SHOW_FRAMES, hero(sheet_data([trimmed]))), [".... .yw. ...."])

    def test_tags_play_by_their_direction_repeats_and_durations(self):
        tags = [tag(way, 0, 2, way) for way in ("forward", "reverse", "pingpong")]
        tags += [tag("back", 0, 2, "pingpong_reverse"), tag("twice", 0, 1, repeat="2")]
        main = """for _, tag in ipairs(imageTags("hero")) do
            show(8, 1, function() for t = 0, 7 do drawAnimation("hero", tag, t, t, 0) end end)
          end"""
        right = ["rggbrggb", "bggrbggr", "rggbggrg", "bggrggbg", "rggrgggg"]
        self.assertEqual(self.lines(main, hero(sheet_data(THREE, *tags))), right)

    def test_slices(self):
        keys = [{"frame": 1, "bounds": box(1, 2, 3, 4), "pivot": {"x": 5, "y": -6}}]
        files = hero(sheet_data(THREE, slices=[{"name": "hit", "keys": keys}]))
        found = self.value('imageSlices("hero", 1), imageSlices("hero", 3)', files)
        self.assertEqual(
            found, [[], [{"name": "hit", **box(1, 2, 3, 4), "pivot": keys[0]["pivot"]}]]
        )

    def test_what_is_wrong_is_told_only_to_a_game_that_asks_for_frames(self):
        for data, cause in [
            ('{"frames": [\n{]}', "hero.json:2: the JSON is damaged"),
            ("", "hero.json: the file is empty"),
            ('{"health": 3}', 'hero.json: it has no "frames"'),
            (sheet_data([THREE[0], cut(2, 0, 2, 1)]), "frame 2: it reaches outside the picture"),
            (sheet_data([cut(0, 0, 0.5, 1)]), 'frame 1: "w" must be a whole number from 1'),
            (sheet_data([cut(0, 0, 1, 1, rotated=True)]), "frame 1: it is rotated"),
            (sheet_data(THREE, tag("a", 1, 3)), 'tag 1: "to" must be a whole number from 1 to 2'),
            (sheet_data(THREE, tag("a", 0, 0, "up")), 'tag 1: "direction" must be forward'),
            (json.dumps({"frames": [0] * 4097}), "over the limit of 4096 frames"),
            (sheet_data([cut(0, 0, 1, 1, sourceSize=box(4096, 4096))] * 5), "64 MiB decoded"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.refusal('imageFrames("hero")', hero(data)))
        self.assertEqual(self.lines('print(image("hero"):size())', hero("{")), ["3\t2"])

    def test_a_game_that_asks_for_no_frames_is_the_same_cart_with_them(self):
        def replay(main, files, name):
            cart = self.cart(main, files, name)
            self.cairn(
                "run", cart, "--headless", "--frames", 1, "--seed", 1, "--record", name + ".replay"
            )
            return (self.dir / f"{name}.replay").read_text().replace(name, "")

        strays = {**hero(sheet_data(THREE)), "package.json": "{"}
        for i, (main, same) in enumerate([('image("hero")', True), ('imageTags("hero")', False)]):
            plain = replay(main, {"hero.png": SHEET}, f"plain{i}")
            self.assertEqual(replay(main, strays, f"stray{i}") == plain, same)
