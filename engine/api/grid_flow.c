/* Grid:trace. The cart's tables are read raw, as the flow meets each piece, so no Lua runs during
 * a trace and a large set of pieces costs nothing. */
#include "api/grid.h"
#include "grid/flow.h"
#include "script/values.h"

enum { GRID = 1, CELL = 2, SIDE = 4, PIECES = 5, OPTIONS = 6, WRAP_ROWS = 7, WRAP_COLUMNS = 8 };

static const char *const SIDE_NAMES[] = {
    [FLOW_LEFT] = "left", [FLOW_RIGHT] = "right", [FLOW_UP] = "up",
    [FLOW_DOWN] = "down", [FLOW_STOP] = "stop",
};

static const char *const REASONS[] = {
    [FLOW_BLOCKED] = "blocked",
    [FLOW_EDGE] = "edge",
    [FLOW_STOPPED] = "stop",
    [FLOW_LOOP] = "loop",
};

/* FLOW_SHUT unless the value is one of SIDE_NAMES. */
static FlowSide to_side(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) return FLOW_SHUT;
    Bytes name = arg_string(L, index);
    FlowSide side = FLOW_LEFT;
    while (side < FLOW_SHUT && !bytes_is(name, SIDE_NAMES[side])) side++;
    return side;
}

static FlowSide way_out(void *user, GridValue value, FlowSide from) {
    lua_State *L = user;
    int top = lua_gettop(L);
    FlowSide to = FLOW_SHUT;
    if (lua_rawgeti(L, PIECES, value) != LUA_TNIL) {
        if (!lua_istable(L, -1)) {
            arg_error(L, PIECES, "must describe piece %d with a table, such as {left=\"right\"}",
                      value);
        }
        if (push_raw_field(L, -1, SIDE_NAMES[from]) != LUA_TNIL &&
            (to = to_side(L, top + 2)) == FLOW_SHUT) {
            arg_error(L, PIECES,
                      "must lead piece %d from %s to \"left\", \"right\", \"up\", \"down\" or "
                      "\"stop\"",
                      value, SIDE_NAMES[from]);
        }
    }
    lua_settop(L, top);
    return to;
}

static bool wraps(void *user, FlowStep step) {
    lua_State *L = user;
    bool sideways = step.to == FLOW_LEFT || step.to == FLOW_RIGHT;
    int option = sideways ? WRAP_ROWS : WRAP_COLUMNS;
    if (!lua_istable(L, option)) return lua_toboolean(L, option);
    bool listed = false;
    for (lua_Integer i = (lua_Integer)lua_rawlen(L, option); i > 0 && !listed; i--) {
        luai_tick(L);
        lua_rawgeti(L, option, i);
        listed = lua_tointeger(L, -1) == (sideways ? step.y : step.x) + 1;
        lua_pop(L, 1);
    }
    return listed;
}

static bool is_list_up_to(lua_State *L, int index, int most) {
    bool valid = lua_istable(L, index);
    for (lua_Integer i = valid ? (lua_Integer)lua_rawlen(L, index) : 0; i > 0 && valid; i--) {
        lua_Integer line = lua_rawgeti(L, index, i) == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
        valid = line >= 1 && line <= most;
        lua_pop(L, 1);
    }
    return valid;
}

static void push_wrap_option(lua_State *L, const char *name, int most) {
    if (lua_isnil(L, OPTIONS)) {
        lua_pushnil(L);
        return;
    }
    int type = lua_getfield(L, OPTIONS, name);
    if (type != LUA_TNIL && type != LUA_TBOOLEAN && !is_list_up_to(L, lua_gettop(L), most)) {
        arg_error(L, OPTIONS, "must give %s as true, or as a list of whole numbers from 1 to %d",
                  name, most);
    }
}

/* Pushes {x=, y=, from=, [name]=word}. */
static void push_step(lua_State *L, FlowStep step, const char *name, const char *word) {
    lua_createtable(L, 0, 4);
    set_integer(L, "x", step.x + 1);
    set_integer(L, "y", step.y + 1);
    set_string(L, "from", SIDE_NAMES[step.from]);
    set_string(L, name, word);
}

int api_grid_trace(lua_State *L) {
    const Grid *grid = arg_grid(L, GRID);
    GridCell cell = arg_cell(L, CELL, grid);
    FlowStep step = {.x = cell.x, .y = cell.y, .to = to_side(L, SIDE)};
    if (step.to >= FLOW_STOP) arg_error(L, SIDE, "must be \"left\", \"right\", \"up\" or \"down\"");
    if (!lua_istable(L, PIECES)) arg_type_error(L, PIECES, "a table");
    arg_options(L, OPTIONS, (const char *const[]){"wrapRows", "wrapColumns", NULL});
    lua_settop(L, OPTIONS);
    push_wrap_option(L, "wrapRows", grid->height);
    push_wrap_option(L, "wrapColumns", grid->width);

    FlowRules rules = {way_out, wraps, L};
    FlowTrace trace = flow_trace(grid, &rules, step);
    lua_createtable(L, trace.length, 0);
    for (int i = 1; i <= trace.length; i++) {
        flow_advance(grid, &rules, &step);
        push_step(L, step, "to", SIDE_NAMES[step.to]);
        lua_rawseti(L, -2, i);
    }
    push_step(L, trace.stop, "reason", REASONS[trace.result]);
    return 2;
}
