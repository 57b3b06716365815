/* What a layered map holds besides its cells, as Lua tables: objects, layers and properties. */
#include "api/map_view.h"

#include "api/draw_args.h"
#include "base/maths.h"
#include "script/values.h"

static void push_property(lua_State *L, const Property *property) {
    switch (property->kind) {
    case PROPERTY_NONE: lua_pushnil(L); break;
    case PROPERTY_BOOLEAN: lua_pushboolean(L, property->number != 0); break;
    case PROPERTY_INTEGER: push_plain_number(L, property->number); break;
    case PROPERTY_NUMBER: lua_pushnumber(L, property->number); break;
    case PROPERTY_TEXT: lua_pushstring(L, property->text); break;
    case PROPERTY_LIST:
    case PROPERTY_TABLE: map_push_properties(L, property->members); break;
    }
}

/* Adds them to the table on top of the stack. */
static void set_members(lua_State *L, const Property *first) {
    luaL_checkstack(L, 4, NULL);
    lua_Integer count = 0;
    for (const Property *each = first; each; each = each->next) {
        countdown_spend(&script_of(L)->countdown, 16);
        push_property(L, each);
        each->name ? lua_setfield(L, -2, each->name) : lua_rawseti(L, -2, ++count);
    }
}

void map_push_properties(lua_State *L, const Property *first) {
    lua_newtable(L);
    set_members(L, first);
}

static void set_place(lua_State *L, const char *field, double place) {
    push_plain_number(L, place);
    lua_setfield(L, -2, field);
}

static void set_box(lua_State *L, double x, double y, double width, double height) {
    set_place(L, "x", x);
    set_place(L, "y", y);
    set_place(L, "w", width);
    set_place(L, "h", height);
}

void map_push_object(lua_State *L, const MapLayer *layer, const Entity *object) {
    map_push_properties(L, object->details);
    set_string(L, "name", object->name);
    set_string(L, "type", object->type);
    set_string(L, "shape", object->shape);
    set_string(L, "layer", layer->name);
    set_box(L, object->x + layer->look.offset_x, object->y + layer->look.offset_y, object->width,
            object->height);
    set_place(L, "angle", object->degrees * (MATHS_PI / 180));
    set_boolean(L, "visible", object->visible && layer->look.visible);
    if (object->tile != TILE_NONE) {
        set_integer(L, "tile", tile_number(object->tile));
        set_boolean(L, "flipX", tile_flips(object->tile) & FLIP_X);
        set_boolean(L, "flipY", tile_flips(object->tile) & FLIP_Y);
    }
    lua_newtable(L);
    for (size_t i = 0; i < COUNT_OF(object->properties); i++) set_members(L, object->properties[i]);
    lua_setfield(L, -2, "properties");
}

int api_map_objects(lua_State *L) {
    MapView view = arg_map_view(L, 1);
    map_view_note_use(L, &view, MAP_OBJECTS);
    lua_newtable(L);
    for (int i = view.first; i < view.end; i++) {
        bool from_top = *view.level->name; /* as LDtk's files list their layers */
        const MapLayer *layer = &view.level->layers[from_top ? view.first + view.end - 1 - i : i];
        for (const Entity *object = layer->objects; object; object = object->next) {
            map_push_object(L, layer, object);
            append_item(L);
        }
    }
    return 1;
}

int api_map_layers(lua_State *L) {
    MapView view = arg_map_view(L, 1);
    lua_newtable(L);
    for (int i = view.first; i < view.end; i++) {
        if (view.level->layers[i].kind == LAYER_GROUP) continue;
        lua_pushstring(L, view.level->layers[i].name);
        append_item(L);
    }
    return 1;
}

int api_map_levels(lua_State *L) {
    MapView view = arg_map_view(L, 1);
    lua_newtable(L);
    for (int i = 0; view.level && *view.level->name && i < mapset_level_count(view.asset->set);
         i++) {
        lua_pushstring(L, mapset_level(view.asset->set, i)->name);
        append_item(L);
    }
    return 1;
}

static void set_layer_info(lua_State *L, const MapView *view) {
    static const char *const KINDS[] = {"tiles", "values", "image", "objects", "group"};
    const MapLayer *layer = view->named;
    double width = view->cols * view->tile_width, height = view->rows * view->tile_height;
    if (layer->picture != NO_PICTURE) {
        width = mapset_picture(view->asset->set, layer->picture)->width;
        height = mapset_picture(view->asset->set, layer->picture)->height;
    }
    set_box(L, layer->look.offset_x, layer->look.offset_y, width, height);
    set_string(L, "kind", KINDS[layer->kind]);
    set_boolean(L, "visible", layer->look.visible);
    set_place(L, "opacity", layer->look.opacity);
    set_place(L, "parallaxX", layer->look.parallax_x);
    set_place(L, "parallaxY", layer->look.parallax_y);
}

int api_map_info(lua_State *L) {
    MapView view = arg_map_view(L, 1);
    const Level *level = view.level;
    map_push_properties(L, level && !view.named ? level->details : NULL);
    if (view.named) {
        set_layer_info(L, &view);
    } else if (level) {
        set_box(L, level->x, level->y, level->width, level->height);
    } else {
        set_box(L, 0, 0, view.cols * view.tile_width, view.rows * view.tile_height);
    }
    map_push_properties(L, view.named ? view.named->properties : level ? level->properties : NULL);
    lua_setfield(L, -2, "properties");
    return 1;
}

int api_tile_properties(lua_State *L) {
    int number = arg_int_or(L, 1, TILE_NONE, INT32_MAX, TILE_NONE);
    MapView view = arg_map_view(L, 2);
    const MapLayer *layer = map_view_numbering(&view);
    const Tile *tile = layer ? mapset_tile(view.asset->set, layer->tiles, number) : NULL;
    map_push_properties(L, tile ? tile->properties : NULL);
    lua_pushstring(L, tile ? tile->type : NULL);
    return 2;
}
