/* `workbench`: the prompt, the inspector's changes, the profiler and the cart's tests. */
#include "editors/bindings.h"
#include "os/os.h"
#include "testing/background.h"
#include "workbench/debugger/debugger.h"
#include "workbench/inspector/completion.h"

static Workbench *workbench_of(lua_State *L) {
    return debugger_of(L)->workbench;
}

/* ---- The prompt ---- */

static int api_workbench_evaluate(lua_State *L) {
    Buffer result = {0};
    lua_pushboolean(L, workbench_evaluate(workbench_of(L), arg_c_string(L, 1), &result));
    push_buffer(L, &result);
    return 2;
}

static int api_workbench_take_back(lua_State *L) {
    lua_pushboolean(L, workbench_take_back_line(workbench_of(L)));
    return 1;
}

static int api_workbench_complete(lua_State *L) {
    Bytes text = arg_string(L, 1);
    const TopNames *names = workbench_names(workbench_of(L), &(Error){0});
    Completion completion = {0};
    if (names) completion_find(&completion, names, text);
    lua_newtable(L);
    set_integer(L, "typed", (lua_Integer)completion.typed);
    set_integer(L, "shared", (lua_Integer)completion.shared);
    set_boolean(L, "hasMore", completion.has_more);
    for (int i = 0; i < completion.count; i++) {
        lua_pushstring(L, completion.offers[i]);
        append_item(L);
    }
    completion_free(&completion);
    return 1;
}

/* ---- The inspector ---- */

static int api_workbench_change(lua_State *L) {
    Error error;
    int number = workbench_change(workbench_of(L), arg_c_string(L, 1), arg_c_string(L, 2), &error);
    lua_pushinteger(L, number);
    return number ? 1 : push_failure(L, &error);
}

static int api_workbench_undo_change(lua_State *L) {
    Error error;
    bool done = workbench_undo_change(workbench_of(L), arg_int(L, 1, 1, INT32_MAX),
                                      arg_c_string(L, 2), arg_flag(L, 3), &error);
    return push_outcome(L, done, &error);
}

/* ---- The profiler ---- */

static int api_workbench_profile(lua_State *L) {
    workbench_profile(workbench_of(L), arg_flag(L, 1));
    return 0;
}

static double in_ms(uint64_t ns) {
    return (double)ns / NS_PER_MS;
}

static int api_workbench_take_profile(lua_State *L) {
    Profile *profile = workbench_of(L)->profile;
    if (!profile || profile->frame_count == 0) return 0;
    lua_newtable(L);
    for (int i = 0; i < profile->row_count; i++) {
        const ProfileRow *row = &profile->rows[i];
        lua_createtable(L, 0, 8);
        set_string(L, "name", row->name);
        set_string(L, "file", row->file);
        set_integer(L, "line", row->line);
        set_integer(L, "calls", (lua_Integer)row->calls);
        set_number(L, "own", in_ms(row->own_ns));
        set_number(L, "total", in_ms(row->total_ns));
        set_number(L, "worst", in_ms(row->worst_ns));
        append_item(L);
    }
    set_integer(L, "frames", profile->frame_count);
    lua_newtable(L);
    for (int i = 0; i < int_min(profile->frame_count, PROFILE_FRAMES); i++) {
        lua_pushnumber(L, in_ms(profile->frame_ns[i]));
        append_item(L);
    }
    lua_setfield(L, -2, "times");
    profile_clear(profile);
    return 1;
}

/* ---- Tests ---- */

static int api_workbench_stop_tests(lua_State *L) {
    os_task_close(studio_of(L)->tests);
    studio_of(L)->tests = NULL;
    return 0;
}

static int api_workbench_run_tests(lua_State *L) {
    Studio *studio = studio_of(L);
    const char *file = arg_c_string(L, 2), *test = arg_c_string(L, 3);
    api_workbench_stop_tests(L);
    Archive cart = {.main = CART_MAIN_FILE};
    Note name = NOTE_IN(cart.name);
    note_format(&name, "%s", studio->disk.name);
    Error error = {"the system has no room to run them"};
    if (arg_files(L, 1, &cart.files, &error)) studio->tests = testing_open_task(&cart, file, test);
    cart_files_free(&cart.files);
    return push_outcome(L, studio->tests, &error);
}

static int api_workbench_test_news(lua_State *L) {
    OsTask *tests = studio_of(L)->tests;
    Buffer news = {0};
    bool going = tests && os_task_hear(tests, &news);
    if (!going) api_workbench_stop_tests(L);
    push_buffer(L, &news);
    lua_pushboolean(L, going);
    return 2;
}

const ApiEntry WORKBENCH_ENTRIES[] = {
    {"workbench.evaluate", api_workbench_evaluate, "code: string", "boolean, string",
     "Runs a line in the game. Gives whether that went well, and what it printed and returned."},
    {"workbench.takeBack", api_workbench_take_back, "", "boolean",
     "Pauses the game before the last line that changed it, if there is one."},
    {"workbench.complete", api_workbench_complete, "text: string", "table",
     "The names that can end a line, with how many bytes of them are typed, and how many shared."},
    {"workbench.change", api_workbench_change, "path: string, code: string", "integer?, string?",
     "Sets a variable or a field. Gives the change's number."},
    {"workbench.undoChange", api_workbench_undo_change,
     "number: integer, path: string, undone: boolean", "boolean?, string?",
     "Takes a change back, or makes it again."},
    {"workbench.profile", api_workbench_profile, "on: boolean", "",
     "Times the frames that are played."},
    {"workbench.takeProfile", api_workbench_take_profile, "", "table?",
     "The functions that have run since the last call, with their times in milliseconds."},
    {"workbench.runTests", api_workbench_run_tests,
     "files: table<string,string>, file: string, test: string", "boolean?, string?",
     "Begins the tests of those files: all, or those of one file, or one of its tests."},
    {"workbench.testNews", api_workbench_test_news, "", "string, boolean",
     "The new records of testing/background.h, and whether more may come."},
    {"workbench.stopTests", api_workbench_stop_tests, "", "", "Ends them."},
    {0},
};
