/* map.csv. */
#include "fuzz.h"

#include "formats/map_file.h"

void fuzz_one(Bytes input) {
    TileMap map;
    Error error;
    if (!map_file_parse("map.csv", input, &map, &error)) return;
    check(map.cols >= 0 && map.cols <= MAX_MAP_SIDE && map.rows >= 0 && map.rows <= MAX_MAP_SIDE);
    for (int i = 0; i < map.cols * map.rows; i++) check(tile_number(map.tiles[i]) >= TILE_NONE);
    free(map.tiles);
}
