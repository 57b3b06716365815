"""Other people's Tiled and LDtk files, against the pictures that their tools draw.

The files are not part of the project. Without them in ../shared/data, these tests skip.
"""

import json
import shutil
import unittest

from support import ROOT, CairnTest

SAMPLES = ROOT.parent / "shared" / "data"
OWN_COLORS = 'return { palette = "images" }'

# Prints how many pixels of `drawn` differ from `right`, and how many of `right` are opaque.
COMPARE = """
local function compare(drawn, right)
  local w, h = right:size()
  local wrong, opaque = 0, 0
  for y = 0, h - 1 do
    drawTo(drawn) local a = getPixels(0, y, w, 1)
    drawTo(right) local b = getPixels(0, y, w, 1)
    if b ~= ("\\255"):rep(w) then opaque += #b:gsub("\\255", "") end
    for x = 1, a == b and 0 or w do
      if a:byte(x) ~= b:byte(x) then wrong += 1 end
    end
  end
  print(wrong, opaque)
end
"""


@unittest.skipUnless(SAMPLES.exists(), "needs the sample files")
class SamplesTest(CairnTest):
    def copy(self, folder, names):
        shutil.rmtree(self.dir / "game", ignore_errors=True)
        for name in names:
            self.write(f"game/{name.relative_to(folder)}", name.read_bytes())

    def assert_same(self, main, files):
        result = self.play(COMPARE + main, files={"cart.lua": OWN_COLORS, **files})
        self.assertEqual(result.stderr, "")
        wrong, opaque = map(int, result.stdout.split())
        self.assertEqual(wrong, 0)
        return opaque

    def test_tiled_maps_match_their_pictures(self):
        folder = SAMPLES / "tiled"
        for picture in sorted(folder.glob("reference/*.png")):
            with self.subTest(picture.stem):
                parts = [*folder.glob("*.tsx"), *folder.glob("*.tx"), folder / "tilesheet.png"]
                self.copy(folder, [folder / f"{picture.stem}.tmx", *parts])
                main = f"""
                    local info, right = mapInfo("{picture.stem}"), image("right")
                    assert(info.w .. info.h == table.concat {{ right:size() }})
                    local drawn = newImage(info.w, info.h)
                    drawTo(drawn) map(0, 0, "{picture.stem}")
                    compare(drawn, right)"""
                self.assertGreater(self.assert_same(main, {"right.png": picture.read_bytes()}), 0)

    def test_every_tiled_map_opens_or_is_refused_by_its_kind(self):
        folder = SAMPLES / "tiled"
        files = [each for each in folder.rglob("*.*") if each.parent.name != "reference"]
        self.copy(folder, files)
        names = [f"{each.relative_to(folder)}"[:-4] for each in files if each.suffix == ".tmx"]
        main = "".join(
            f'print("{name}", pcall(function() map(0, 0, "{name}") mapObjects("{name}") end))\n'
            for name in names
        )
        lines = self.play(main, files={"cart.lua": OWN_COLORS}).stdout.splitlines()
        refused = sorted(line for line in lines if not line.endswith("true"))
        self.assertEqual((len(lines), len(refused)), (len(names), 2), refused)
        self.assertIn('"hexagonal"', refused[0])
        self.assertIn('"oblique"', refused[1])

    def test_ldtk_levels_match_their_lists_of_tiles(self):
        folder = SAMPLES / "ldtk"
        for project in sorted(folder.glob("*.ldtk")):
            self.copy(folder, [project, *folder.glob("*/*")])
            for level in json.loads(project.read_text())["levels"]:
                if level["externalRelPath"]:
                    level = json.loads((folder / level["externalRelPath"]).read_text())
                with self.subTest(f"{project.stem}:{level['identifier']}"):
                    main = self.ldtk_program(project.stem, level)
                    self.assertEqual(self.assert_same(main, {}) > 0, "drawImage" in main)

    def ldtk_program(self, project, level):
        """Draws the level by `map`, and again tile by tile."""
        size = f"{level['pxWid']}, {level['pxHei']}"
        lines = [f"local drawn, right = newImage({size}), newImage({size})"]
        lines += [f'drawTo(drawn) map(0, 0, "{project}:{level["identifier"]}") drawTo(right)']
        for layer in reversed(level["layerInstances"]):
            side, left, top = (
                layer[f"__{k}"] for k in ("gridSize", "pxTotalOffsetX", "pxTotalOffsetY")
            )
            for tile in (layer["autoLayerTiles"] + layer["gridTiles"]) * layer["visible"]:
                (x, y), (u, v), flips = tile["px"], tile["src"], tile["f"]
                lines += [
                    f"tint(1, {tile['a'] * layer['__opacity']})"
                    f" drawImage(image('{layer['__tilesetRelPath']}'), {x + left}, {y + top},"
                    f" {{ region = {{ {u}, {v}, {side}, {side} }},"
                    f" flipX = {flips & 1} > 0, flipY = {flips & 2} > 0 }})"
                ]
        return "\n".join([*lines, "compare(drawn, right)"])
