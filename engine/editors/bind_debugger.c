/* `debugger`: stopping the game at a line, and looking at it. Calls are numbered from 1. */
#include "editors/bindings.h"
#include "workbench/debugger/debugger.h"

enum { MOST_ROWS = 100000, MOST_COLUMNS = 10000 };

static int arg_call(lua_State *L, int index) {
    return arg_int(L, index, 1, MAX_PLACE_CALLS) - 1;
}

static int arg_frame(lua_State *L, int index) {
    return arg_int(L, index, 0, MAX_REPLAY_FRAME);
}

static const char *arg_text_or_nil(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? NULL : arg_c_string(L, index);
}

/* ---- Breakpoints ---- */

static BreakpointFile *arg_followed_file(lua_State *L) {
    return breakpoints_follow(&studio_of(L)->breakpoints, arg_c_string(L, 1), arg_string(L, 2));
}

static int api_debugger_breakpoints(lua_State *L) {
    const BreakpointFile *file = arg_followed_file(L);
    lua_newtable(L);
    for (int i = 0; i < file->count; i++) {
        lua_newtable(L);
        set_string(L, "condition", file->items[i].condition);
        set_string(L, "message", file->items[i].message);
        lua_rawseti(L, -2, file->items[i].line);
    }
    return 1;
}

static int api_debugger_set_breakpoint(lua_State *L) {
    Error error;
    const Breakpoint *set = breakpoints_add(&studio_of(L)->breakpoints, arg_followed_file(L),
                                            arg_int(L, 3, 1, INT32_MAX), arg_text_or_nil(L, 4),
                                            arg_text_or_nil(L, 5), &error);
    if (!set) return push_failure(L, &error);
    lua_pushinteger(L, set->line);
    return 1;
}

static int api_debugger_remove_breakpoint(lua_State *L) {
    breakpoints_remove(&studio_of(L)->breakpoints, arg_followed_file(L),
                       arg_int(L, 3, 0, INT32_MAX));
    return 0;
}

/* ---- Moves ---- */

static int api_debugger_news(lua_State *L) {
    static const char *const STATES[] = {"idle", "stopped", "stepping"};
    const Debugger *debugger = debugger_of(L);
    const Workbench *workbench = debugger->workbench;
    bool placed = debugger->has_place;
    lua_newtable(L);
    set_string(L, "state", debugger_is_busy(debugger) ? "busy" : STATES[debugger->state]);
    set_integer(L, "edits", workbench->branches);
    set_integer(L, "stops", debugger->stops);
    set_boolean(L, "failed", placed && debugger->reason == STOP_ERROR);
    set_boolean(L, "edited", placed && debugger->reason == STOP_EDIT);
    set_string(L, "note", placed ? debugger->note.message : "");
    set_integer(L, "frame", placed ? debugger->place.at.frame : workbench->game->frame);
    set_integer(L, "last", workbench_end(workbench));
    set_boolean(L, "paused", workbench->paused);
    set_number(L, "progress", debugger_is_busy(debugger) ? debugger_progress(debugger) : 0);
    set_integer(L, "plotted", debugger->plot.first + plot_count(&debugger->plot) - 1);
    return 1;
}

static int api_debugger_calls(lua_State *L) {
    const Debugger *debugger = debugger_of(L);
    lua_newtable(L);
    for (int i = 0; debugger->has_place && i < debugger->place.call_count; i++) {
        const PlaceCall *call = &debugger->place.calls[i];
        lua_newtable(L);
        set_string(L, "name", call->name);
        set_string(L, "file", call->file->name);
        set_integer(L, "line", call->line);
        set_boolean(L, "resumed", call->resumed);
        append_item(L);
    }
    return 1;
}

static int api_debugger_line_in(lua_State *L) {
    const Place *place = &debugger_of(L)->place;
    int call = arg_call(L, 1);
    if (call >= place->call_count) return 0;
    lua_pushinteger(L, place_line_in(&place->calls[call], arg_string(L, 2)));
    return 1;
}

static int api_debugger_move(lua_State *L) {
    static const char *const MOTIONS[] = {"run", "into", "over", "out", NULL};
    debugger_move(debugger_of(L), (Motion)luaL_checkoption(L, 1, NULL, MOTIONS), arg_flag(L, 2));
    return 0;
}

static int api_debugger_pause(lua_State *L) {
    debugger_pause(debugger_of(L));
    return 0;
}

static int api_debugger_go_to(lua_State *L) {
    debugger_go_to(debugger_of(L), arg_frame(L, 1));
    return 0;
}

static int api_debugger_who_set(lua_State *L) {
    Error error;
    return push_outcome(
        L, debugger_who_set(debugger_of(L), arg_call(L, 1), arg_c_string(L, 2), &error), &error);
}

static int api_debugger_who_drew(lua_State *L) {
    Debugger *debugger = debugger_of(L);
    const Studio *studio = studio_of(L);
    Rect place = studio->news.place;
    Image picture = debugger->workbench->game->picture.image;
    int x = (int)(arg_number(L, 1) * studio->surface.scale),
        y = (int)(arg_number(L, 2) * studio->surface.scale);
    Error error = {"Click on the game's picture"};
    bool begun =
        rect_has(place, x, y) &&
        debugger_who_drew(debugger, place_to_pixel(x, place.x, place.width, picture.width),
                          place_to_pixel(y, place.y, place.height, picture.height), &error);
    return push_outcome(L, begun, &error);
}

static int api_debugger_open_report(lua_State *L) {
    Debugger *debugger = debugger_of(L);
    Replay report = {0};
    Error error;
    bool read = replay_parse(&report, arg_c_string(L, 1), arg_string(L, 2), &error);
    if (read) debugger_open_report(debugger, &report);
    replay_free(&report);
    return push_outcome(L, read, &error);
}

/* ---- Questions ---- */

static int api_debugger_list(lua_State *L) {
    static const char *const SCOPES[] = {"Locals", "Upvalues", "File",    "Globals",
                                         "fields", "value",    "Modules", NULL};
    Query query = {(Scope)luaL_checkoption(L, 1, NULL, SCOPES),
                   lua_isnil(L, 2) ? BETWEEN_FRAMES : arg_call(L, 2),
                   arg_c_string(L, 3),
                   arg_int(L, 4, 0, INT32_MAX),
                   arg_int(L, 5, 1, MOST_ROWS),
                   .counted = 1};
    Variables rows = {0};
    Error error;
    bool listed = debugger_list(debugger_of(L), &query, &rows, &error);
    lua_newtable(L);
    set_integer(L, "whole", rows.whole);
    for (int i = 0; i < rows.count; i++) {
        lua_createtable(L, 0, 8);
        set_string(L, "label", rows.items[i].name);
        set_string(L, "value", rows.items[i].value);
        set_string(L, "path", rows.items[i].path);
        set_string(L, "type", rows.items[i].type);
        set_boolean(L, "opens", rows.items[i].fields > 0);
        append_item(L);
    }
    variables_free(&rows);
    return listed ? 1 : push_failure(L, &error);
}

static int api_debugger_plot(lua_State *L) {
    Error error;
    return push_outcome(
        L, debugger_plot(debugger_of(L), arg_call(L, 1), arg_text_or_nil(L, 2), &error), &error);
}

static void push_range(lua_State *L, PlotRange range) {
    lua_newtable(L);
    if (range.low <= range.high) set_number(L, "low", range.low), set_number(L, "high", range.high);
    if (range.first_odd >= 0) set_integer(L, "odd", range.first_odd);
}

static int api_debugger_plot_columns(lua_State *L) {
    const Plot *plot = &debugger_of(L)->plot;
    int from = arg_frame(L, 1), to = arg_frame(L, 2), count = arg_int(L, 3, 1, MOST_COLUMNS);
    int64_t frames = int_max(to - from + 1, 1);
    PlotRange whole = plot_range(plot, from, to);
    push_range(L, whole);
    for (int i = 0; i < count; i++) {
        int first = from + (int)(i * frames / count);
        push_range(
            L, plot_range(plot, first, int_max(from + (int)((i + 1) * frames / count) - 1, first)));
        set_integer(L, "frame", first);
        append_item(L);
    }
    Buffer text = {0};
    plot_describe_range(plot, whole, &text);
    set_string(L, "range", buffer_text(&text));
    buffer_free(&text);
    return 1;
}

static int api_debugger_plot_at(lua_State *L) {
    const Plot *plot = &debugger_of(L)->plot;
    Buffer text = {0};
    plot_describe(plot, plot_sample(plot, arg_frame(L, 1)), &text);
    return push_buffer(L, &text);
}

const ApiEntry DEBUGGER_ENTRIES[] = {
    {"debugger.breakpoints", api_debugger_breakpoints, "file: string, text: string", "table",
     "A file's breakpoints, by their lines in this text of it."},
    {"debugger.setBreakpoint", api_debugger_set_breakpoint,
     "file: string, text: string, line: integer, condition?: string, message?: string",
     "integer?, string?", "Returns the line that it is set at, or why it is not."},
    {"debugger.removeBreakpoint", api_debugger_remove_breakpoint,
     "file: string, text: string, line: integer", "", "Line 0 removes all of the file's."},
    {"debugger.news", api_debugger_news, "", "table",
     "What the debugger is doing, and where it is."},
    {"debugger.calls", api_debugger_calls, "", "table[]", "Those under way, innermost first."},
    {"debugger.lineIn", api_debugger_line_in, "call: integer, text: string", "integer?",
     "A call's line, in another text of its file."},
    {"debugger.move", api_debugger_move,
     "motion: \"run\"|\"into\"|\"over\"|\"out\", backwards?: boolean", "", "Runs or steps."},
    {"debugger.pause", api_debugger_pause, "", "", "Stops at the next line, or ends a long move."},
    {"debugger.goTo", api_debugger_go_to, "frame: integer", "", "Goes to a frame's last line."},
    {"debugger.whoSet", api_debugger_who_set, "call: integer, expression: string",
     "boolean?, string?", "Goes back to the line that last changed it."},
    {"debugger.whoDrew", api_debugger_who_drew, "x: number, y: number", "boolean?, string?",
     "Goes back to the line that drew the game's pixel at this place of the surface."},
    {"debugger.openReport", api_debugger_open_report, "name: string, text: string",
     "boolean?, string?", "Runs a replay from the start, and stops at its end."},
    {"debugger.list", api_debugger_list,
     "scope: string, call: integer|nil, expression: string, first: integer, most: integer",
     "table?, string?",
     "The rows of a scope, of a table's \"fields\", or of one \"value\". With no call, between "
     "frames."},
    {"debugger.plot", api_debugger_plot, "call: integer, expression?: string", "boolean?, string?",
     "Begins a plot, or ends it."},
    {"debugger.plotColumns", api_debugger_plot_columns,
     "from: integer, to: integer, count: integer", "table",
     "The range of the plot in those frames, and in each of that many parts of them."},
    {"debugger.plotAt", api_debugger_plot_at, "frame: integer", "string", "The plot's value then."},
    {0},
};
