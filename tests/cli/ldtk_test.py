"""LDtk's projects."""

import json

from art import ArtTest, ldtk, ldtk_layer, ldtk_level, ldtk_tile

FLOOR = ldtk_layer("Floor", "Tiles", gridTiles=[ldtk_tile(0, 0, 0, flips=1), ldtk_tile(2, 0, 1)])
STACK = [ldtk_tile(0, 0, 1), ldtk_tile(0, 0, 2)]
WALLS = ldtk_layer("Walls", "IntGrid", intGridCsv=[1, 2], autoLayerTiles=STACK)


class LdtkTest(ArtTest):
    def test_layers_are_drawn_from_the_bottom_with_their_stacks(self):
        files = ldtk([ldtk_level("A", [FLOOR]), ldtk_level("B", [WALLS, FLOOR])])
        self.assertEqual(self.drawn(files), "grbb wbbb")
        self.assertEqual(self.drawn(files, "map:B"), "yybb ybbb")
        self.assertEqual(self.drawn(files, "map:B:Walls"), "yy.. yb..")
        self.assertEqual(
            self.value('mapLevels(), mapLayers("map:B")', files), [["A", "B"], ["Floor", "Walls"]]
        )

    def test_tiles_off_the_grid_offsets_and_opacity(self):
        auto = ldtk_layer("Auto", "AutoLayer", autoLayerTiles=[ldtk_tile(1, 1, 0, opacity=0.5)])
        files = ldtk([ldtk_level("A", [{**auto, "__pxTotalOffsetX": 1}, FLOOR])])
        self.assertEqual(self.lines("show(3, 2, map)", files), ["grb wbp"])

    def test_values_and_enum_tags_are_flags(self):
        reads = """(getTile(1, 0, "map:A:Walls")), mapHits(0, 0, 2, 2, "wall"), mapHits(0, 0, 2, 2, "water"),
            mapHits(0, 0, 2, 2, "Hot"), mapHits(2, 0, 2, 2, "Hot"), (mapMove(0, 0, 1, 1, 9, 0, "water"))"""
        files = ldtk([ldtk_level("A", [WALLS, FLOOR])])
        self.assertEqual(self.value(reads, files), [2, True, False, True, False, 1])

    def test_changing_a_value_removes_the_tiles_of_its_cell(self):
        main = (
            'setTile(0, 0, nil, "map:A:Walls") show(4, 2, map) print(mapHits(0, 0, 2, 2, "wall"))'
        )
        self.assertEqual(
            self.lines(main, ldtk([ldtk_level("A", [WALLS, FLOOR])])), ["grbb wbbb", "false"]
        )

    def test_entities_and_their_fields(self):
        fields = {"hp": 3, "path": [{"cx": 1, "cy": 0}], "say": "hi", "none": None}
        bat = {"__identifier": "Bat", "px": [8, 8], "__pivot": [0.5, 1], "width": 4, "height": 6}
        bat["fieldInstances"] = [{"__identifier": k, "__value": v} for k, v in fields.items()]
        files = ldtk([ldtk_level("A", [ldtk_layer("Things", "Entities", entityInstances=[bat])])])
        found = self.value("mapObjects()[1]", files)[0]
        self.assertEqual(
            [found[key] for key in ("name", "type", "x", "y", "w", "h")], ["Bat", "Bat", 6, 2, 4, 6]
        )
        self.assertEqual({**found["properties"], "none": None}, fields)

    def test_levels_in_their_own_files_with_places_and_neighbours(self):
        apart = ldtk_level("B", None, externalRelPath="map/B.ldtkl", worldX=4, worldY=-2)
        apart["__neighbours"] = [{"levelIid": "a", "dir": "w"}]
        files = ldtk([ldtk_level("A", []), apart])
        self.assertIn(
            "map.ldtk: it needs map/B.ldtkl, which is missing", self.refusal("map()", files)
        )
        files["map/B.ldtkl"] = json.dumps(ldtk_level("B", [FLOOR]))
        self.assertEqual(self.drawn(files, "map:B"), "grbb wbbb")
        info = self.value('mapInfo("map:B")', files)[0]
        self.assertEqual(
            (info["x"], info["y"], info["neighbors"]), (4, -2, [{"name": "A", "direction": "w"}])
        )

    def test_refusals(self):
        cases = {
            'has no level "C" (it has "A")': [ldtk_level("A", [])],
            "the project has no levels": [],
            'layer "Walls": it has 1 values, not 2 x 1': [
                ldtk_level("C", [{**WALLS, "intGridCsv": [1]}])
            ],
            "not in its tileset": [ldtk_level("C", [{**FLOOR, "gridTiles": [ldtk_tile(0, 0, 3)]}])],
            "limit of 256 layers": [ldtk_level("C", [FLOOR] * 257)],
        }
        for cause, levels in cases.items():
            with self.subTest(cause):
                self.assertIn(cause, self.refusal('map(0, 0, "map:C")', ldtk(levels)))
