"""The benchmark's scenes must go on drawing what their figures are for."""

from support import ROOT, CairnTest

COUNT_COLORS = """
draw()
camera()
local seen, count = {}, 0
for i = 0, 128 * 128 - 1 do seen[getPixel(i % 128, i // 128)] = true end
for _ in pairs(seen) do count = count + 1 end
print(count)
"""


def scene(name):
    return (ROOT / "tools" / "scenes" / f"{name}.lua").read_text()


class ScenesTest(CairnTest):
    def test_each_scene_draws_in_many_colours(self):
        names = "pixels sprites rects circles lines text map triangles terrain floor textures"
        for name in names.split():
            with self.subTest(name):
                self.assertGreaterEqual(int(self.play(scene(name) + COUNT_COLORS).stdout), 5)

    def test_the_two_searches_agree_and_reach_most_of_the_field(self):
        reached = self.play(scene("distances") + "print(inGrid():count())").stdout
        self.assertGreater(int(reached), 3000)

    def test_the_batch_draws_the_sprites_scene(self):
        for name in ("sprites", "batch"):
            self.play(scene(name), "--screenshot", f"{name}.png")
        one_by_one, batch = (self.dir / "sprites.png", self.dir / "batch.png")
        self.assertEqual(one_by_one.read_bytes(), batch.read_bytes())
