#include "editors/studio.h"

#include "base/memory.h"
#include "console/build.h"
#include "os/os.h"
#include "os/task.h"
#include "os/terminal.h"
#include "script/values.h"

#include <stdio.h>
#include <stdlib.h>

/* For the largest image twice, and the history of its edits. A page has few addresses to spare. */
#define STUDIO_MEMORY ((OS_IS_PAGE ? 128 : 512) * MIB)

enum { COLLECTOR_SPEED = 1 }; /* at Lua's usual 100, a whole cycle falls within one frame */

extern const EmbeddedFile EDITOR_FILES[];

static const ApiEntry *const ENTRY_LISTS[] = {
    AUDITION_ENTRIES,  DEBUGGER_ENTRIES, DISK_ENTRIES,   FORMAT_ENTRIES,
    FRAME_ENTRIES,     STUDIO_ENTRIES,   RASTER_ENTRIES, SURFACE_ENTRIES,
    WORKBENCH_ENTRIES, SYMBOL_ENTRIES,   MAP_ENTRIES,    XML_ENTRIES,
};

static const ApiEntry *join_entries(void) {
    Buffer all = {0};
    for (size_t i = 0; i < COUNT_OF(ENTRY_LISTS); i++) {
        for (const ApiEntry *entry = ENTRY_LISTS[i]; entry->name; entry++) {
            buffer_append(&all, entry, sizeof *entry);
        }
    }
    buffer_append(&all, &(ApiEntry){0}, sizeof(ApiEntry));
    return (const ApiEntry *)all.data;
}

/* Nothing here is replayed, so the collector may run a little at a time. */
static void open_api(lua_State *L) {
    lua_gc(L, LUA_GCINC, 0, COLLECTOR_SPEED, 0);
    lua_gc(L, LUA_GCRESTART);
}

/* Its warnings are left out. They are about the user's text, such as a letter that the font lacks,
 * but would name the editors' own files. */
static bool pass_on_output(Studio *studio, bool finished) {
    const Output *output = console_output(studio->console);
    terminal_write(stderr, output->printed);
    if (finished) return true;
    Buffer report = {0};
    fault_format(console_fault(studio->console), &report);
    fprintf(stderr, "cairn: the editors have failed: %s", buffer_text(&report));
    buffer_free(&report);
    studio->broken = true;
    return false;
}

static bool boot(Studio *studio, Error *error) {
    Cart *program = cart_from_embedded("editors", EDITOR_FILES, error);
    if (!program) return false;
    Start start = {.seed = (int64_t)os_now()}; /* for the sound presets */
    bool booted =
        pass_on_output(studio, console_boot(studio->console, program, &(CartInfo){0}, &start));
    cart_release(program);
    return booted || error_set(error, "the editors cannot start");
}

Studio *studio_create(const CartSource *source, Clipboard clipboard, Error *error) {
    Studio *studio = memory_alloc(1, sizeof *studio);
    studio->api = (ApiArea){.title = "Editors", .entries = join_entries(), .open = open_api};
    studio->clipboard = clipboard;
    studio->news.height = SCREEN_HEIGHT_DEFAULT;
    studio->stale = true;
    surface_init(&studio->surface);
    ConsoleOptions options = {.memory_limit = STUDIO_MEMORY,
                              .width = 1,
                              .height = 1,
                              .extension = &studio->api,
                              .user = studio,
                              .trusted = true};
    if (disk_open(&studio->disk, source, error)) studio->console = console_create(&options, error);
    if (studio->console && boot(studio, error)) return studio;
    studio_destroy(studio);
    return NULL;
}

void studio_destroy(Studio *studio) {
    if (!studio) return;
    os_task_close(studio->tests);
    console_destroy(studio->console);
    disk_close(&studio->disk);
    surface_free(&studio->surface);
    map_scene_free(&studio->map);
    audition_free(&studio->audition);
    symbols_free(&studio->symbols);
    cart_release(studio->last_built);
    cart_release(studio->requests.cart);
    buffer_free(&studio->news.printed);
    breakpoints_free(&studio->breakpoints);
    free((void *)studio->api.entries);
    free(studio);
}

bool studio_call(Studio *studio, lua_CFunction function, void *data) {
    return !studio->broken &&
           pass_on_output(studio, console_call(studio->console, function, data, 0));
}

static const char *event_kind(const HostEvent *event) {
    switch (event->type) {
    case EVENT_KEY: return event->down ? "key" : "keyUp";
    case EVENT_TEXT: return "text";
    case EVENT_POINTER_MOVE: return "move";
    case EVENT_POINTER_BUTTON: return event->down ? "press" : "release";
    case EVENT_POINTER_GONE: return "gone";
    case EVENT_WHEEL: return "wheel";
    case EVENT_FOCUS_LOST: return "blur";
    case EVENT_DROP: return "drop";
    case EVENT_CLOSE: return "close";
    default: return NULL;
    }
}

typedef struct {
    const HostEvent *event;
    bool taken;
} EventCall;

/* The surface's pixel, and for the lens, which has finer ones, the place within it too. */
static void set_place(lua_State *L, const char *whole, const char *exact, int at, int scale) {
    set_integer(L, whole, place_to_pixel(at, 0, scale, 1));
    lua_pushnumber(L, (at + 0.5) / scale);
    lua_setfield(L, -2, exact);
}

static int deliver(lua_State *L) {
    EventCall *call = lua_touserdata(L, 1);
    const HostEvent *event = call->event;
    lua_getglobal(L, "onEvent");
    lua_newtable(L);
    set_string(L, "kind", event_kind(event));
    set_string(L, "place", key_name(event->key));
    set_string(L, "text", event->text);
    set_integer(L, "symbol", event->symbol);
    int scale = event->type == EVENT_WHEEL ? 1 : studio_of(L)->surface.scale;
    set_place(L, "x", "exactX", event->x, scale);
    set_place(L, "y", "exactY", event->y, scale);
    set_integer(L, "button", event->button + 1);
    set_boolean(L, "repeated", event->repeat);
    set_boolean(L, "shift", event->modifiers & MODIFIER_SHIFT);
    set_boolean(L, "ctrl", event->modifiers & MODIFIER_CTRL);
    set_boolean(L, "alt", event->modifiers & MODIFIER_ALT);
    lua_call(L, 1, 1);
    call->taken = lua_toboolean(L, -1);
    return 0;
}

bool studio_event(Studio *studio, const HostEvent *event) {
    if (!event_kind(event)) return false;
    EventCall call = {event, false};
    studio_call(studio, deliver, &call);
    studio->stale = true;
    return call.taken;
}

static int tick(lua_State *L) {
    lua_getglobal(L, "update");
    lua_call(L, 0, 1);
    studio_of(L)->stale |= lua_toboolean(L, -1);
    return 0;
}

void studio_tick(Studio *studio) {
    studio_call(studio, tick, NULL);
}

static int draw(lua_State *L) {
    const Rect *size = lua_touserdata(L, 1);
    lua_getglobal(L, "draw");
    lua_pushinteger(L, size->width);
    lua_pushinteger(L, size->height);
    lua_call(L, 2, 0);
    return 0;
}

void studio_draw(Studio *studio, int width, int height, int scale) {
    Image front = studio->surface.front;
    studio->stale |= scale != studio->surface.scale;
    studio->surface.scale = scale;
    if (!studio->stale && width == front.width && height == front.height) return;
    studio->stale = false;
    studio_call(studio, draw, &(Rect){0, 0, width, height});
}
