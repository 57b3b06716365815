"""The same random cells as CSV maps, as a Tiled map and as an LDtk project, for tools/bench."""

import base64
import json
import random
import struct
import zlib
from dataclasses import dataclass

SHEET_SIDE = 128  # pixels
Files = dict[str, str]


@dataclass
class World:
    cols: int = 256
    rows: int = 256
    side: int = 8
    filled: tuple[float, ...] = (1, 1, 1, 1)  # the share of each layer's cells, from the bottom
    flipped: float = 0

    def layers(self) -> list[list[int]]:
        """Tiles are numbered from 1, with Tiled's flips."""
        chance = random.Random(1)

        def cell(share: float) -> int:
            flips = chance.randrange(1, 4) << 30 if chance.random() < self.flipped else 0
            return chance.randint(1, 16) | flips if chance.random() < share else 0

        return [[cell(share) for _ in range(self.cols * self.rows)] for share in self.filled]

    def csv(self) -> Files:
        """The layers are 0.csv, 1.csv and so on."""
        files = {"cart.lua": f"return {{ tileSize = {self.side} }}"}
        for index, cells in enumerate(self.layers()):
            rows = (cells[at : at + self.cols] for at in range(0, len(cells), self.cols))
            files[f"{index}.csv"] = "\n".join(",".join(str(n - 1) for n in row) for row in rows)
        return files

    def tmx(self, packed: bool = False) -> Files:
        size = f'width="{self.cols}" height="{self.rows}"'
        tile = f'tilewidth="{self.side}" tileheight="{self.side}"'
        text = f'<map {size} {tile}><tileset {tile}><image source="sprites.png"/></tileset>'
        for index, cells in enumerate(self.layers()):
            form, data = 'encoding="csv"', ",".join(map(str, cells))
            if packed:
                form = 'encoding="base64" compression="zlib"'
                data = base64.b64encode(
                    zlib.compress(struct.pack(f"<{len(cells)}I", *cells))
                ).decode()
            text += f'<layer name="{index}" {size}><data {form}>{data}</data></layer>'
        return {"map.tmx": text + "</map>"}

    def tmj(self) -> Files:
        size = {"width": self.cols, "height": self.rows}
        tile = {"tilewidth": self.side, "tileheight": self.side}
        layers: list[object] = [dict(size, data=cells) for cells in self.layers()]
        tilesets: list[object] = [dict(tile, image="sprites.png")]
        return {"map.tmj": json.dumps({**size, **tile, "tilesets": tilesets, "layers": layers})}

    def ldtk(self) -> Files:
        """Each layer is an IntGrid with the tiles that its rules have placed."""
        side, across = self.side, SHEET_SIDE // self.side

        def place(index: int, cols: int) -> list[int]:
            return [index % cols * side, index // cols * side]

        def layer(cells: list[int]) -> object:
            tiles = [
                {"px": place(at, self.cols), "src": place(cell % 256 - 1, across)}
                for at, cell in enumerate(cells)
                if cell
            ]
            grid = {"__cWid": self.cols, "__cHei": self.rows, "__gridSize": side}
            values = {"__type": "IntGrid", "intGridCsv": [min(cell, 1) for cell in cells]}
            return {**grid, **values, "__tilesetDefUid": 1, "autoLayerTiles": tiles}

        tileset = {"uid": 1, "relPath": "sprites.png", "tileGridSize": side}
        tileset |= {"__cWid": across, "__cHei": across}
        level = {"identifier": "Level", "pxWid": self.cols * side, "pxHei": self.rows * side}
        level["layerInstances"] = [layer(cells) for cells in reversed(self.layers())]
        return {"map.ldtk": json.dumps({"defs": {"tilesets": [tileset]}, "levels": [level]})}
