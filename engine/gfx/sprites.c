#include "gfx/sprites.h"

#include "gfx/paint.h"

/* `part` of the image as it is drawn, without its first `cut_x` columns and `cut_y` rows. */
static inline Source source_of(const Image *image, Box part, int cut_x, int cut_y, Flip flip) {
    int x = flip & FLIP_X ? part.right - 1 - cut_x : part.left + cut_x;
    int y = flip & FLIP_Y ? part.bottom - 1 - cut_y : part.top + cut_y;
    return (Source){image_at(*image, x, y), flip & FLIP_Y ? -image->width : image->width,
                    flip & FLIP_X};
}

/* Draws `part` of the image, which lies inside it, with its corner at (x, y) on the target. */
static inline void draw_part(Gfx *gfx, const Image *image, Box part, Coord x, Coord y, Flip flip) {
    Box box = box_cut(gfx->clip, x, y, part.right - part.left, part.bottom - part.top);
    if (box_is_empty(box)) return;
    Source source = source_of(image, part, (int)(box.left - x), (int)(box.top - y), flip);
    paint_source(gfx, box, source, image->pixels == gfx->target.pixels);
}

void gfx_blit(Gfx *gfx, Image image, Region region, Coord x, Coord y, Flip flip) {
    Box part = box_cut(image_box(image), region.x, region.y, region.width, region.height);
    x += flip & FLIP_X ? region.x + region.width - part.right : part.left - region.x;
    y += flip & FLIP_Y ? region.y + region.height - part.bottom : part.top - region.y;
    draw_part(gfx, &image, part, x - gfx->camera_x, y - gfx->camera_y, flip);
}

void gfx_sprite(Gfx *gfx, const Image *sheet, Coord sprite, Coord x, Coord y, Flip flip) {
    Box cell;
    if (!sheet_cell((Sheet){sheet, TILE_SIZE}, sprite, &cell)) return;
    x -= gfx->camera_x;
    y -= gfx->camera_y;
    bool whole = gfx_in_clip(gfx, x, y) && gfx_in_clip(gfx, x + TILE_SIZE - 1, y + TILE_SIZE - 1);
    if (UNLIKELY(!whole || sheet->pixels == gfx->target.pixels)) {
        draw_part(gfx, sheet, cell, x, y, flip);
    } else if (LIKELY(gfx->plain && !flip)) {
        gfx->kernels->copy_cell(image_at(gfx->target, (int)x, (int)y), gfx->target.width,
                                image_at(*sheet, cell.left, cell.top), sheet->width);
    } else {
        Box box = {(int)x, (int)y, (int)x + TILE_SIZE, (int)y + TILE_SIZE};
        paint_block(gfx, box, source_of(sheet, cell, 0, 0, flip));
    }
}

void gfx_sprite_block(Gfx *gfx, Sheet sheet, Coord sprite, Coord x, Coord y, Coord cols, Coord rows,
                      Flip flip) {
    Box cell;
    if (!sheet_cell(sheet, sprite, &cell)) return;
    int side = sheet.tile_size;
    gfx_blit(gfx, *sheet.image, (Region){cell.left, cell.top, cols * side, rows * side}, x, y,
             flip);
}
