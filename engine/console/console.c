#include "console/console.h"

#include "base/memory.h"
#include "console/frame.h"
#include "console/survey.h"
#include "script/hints.h"
#include "script/run.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WARNING_BYTES = 1 << 14,
    TRACED_SLOWDOWN = 2,
    USUAL_MEMORY = 704 * 1024, /* what a small game has filled by its first frame */
};

struct Console {
    ConsoleOptions options;
    size_t memory_limit; /* that the arena was made for */
    int frame_limit_ms;
    Arena *arena;
    Machine *machine; /* the arena's first block, so it moves only with the arena */
    Cart *cart;       /* our reference to the one that the machine runs */
    ScriptOutside outside;
    Output output;
    Snapshot before_draw_for;
    Shot screen;  /* borrowed from the machine */
    Shot picture; /* a copy of what drawFor left */
};

/* Makes an arena for this limit on memory, unless the console has one. */
static bool make_room(Console *console, size_t memory_limit, Error *error) {
    if (memory_limit == console->memory_limit) return true;
    Arena *arena = script_arena_create(memory_limit, USUAL_MEMORY, console->options.reloads, error);
    if (!arena) return false;
    script_arena_destroy(console->arena);
    console->arena = arena;
    console->memory_limit = memory_limit;
    console->machine = memset(arena_alloc(arena, sizeof(Machine)), 0, sizeof(Machine));
    return true;
}

Console *console_create(const ConsoleOptions *options, Error *error) {
    Console *console = memory_alloc(1, sizeof *console);
    console->options = *options;
    if (!options->memory_limit) console->options.memory_limit = MEMORY_LIMIT;
    if (!options->frame_limit_ms) console->options.frame_limit_ms = FRAME_LIMIT_MS;
    if (!make_room(console, console->options.memory_limit, error)) {
        free(console);
        return NULL;
    }
    console->outside.unwanted = options->unwanted;
    /* Made once, since a frame may not allocate. Only the pages that it writes cost anything. */
    size_t print_capacity = MAX_PRINT_BYTES + 1;
    console->outside.printed = note_in(memory_resize(NULL, print_capacity, 1), print_capacity);
    console->outside.warnings = note_in(memory_alloc(MAX_WARNING_BYTES, 1), MAX_WARNING_BYTES);
    return console;
}

void console_destroy(Console *console) {
    if (!console) return;
    snapshot_free(&console->before_draw_for);
    cart_release(console->cart);
    script_arena_destroy(console->arena);
    free(console->outside.printed.text);
    free(console->outside.warnings.text);
    shot_free(&console->picture);
    free(console);
}

void console_set_cart(Console *console, const Cart *cart) {
    cart_hold(&console->cart, cart);
    console->machine->script.cart = cart;
}

void console_set_own_buttons(Console *console, const OwnButtons *own) {
    console->machine->own_buttons = *own;
}

/* One of the limits that follow --frame-limit. */
static TimeLimit cart_limit(int ms, const char *activity) {
    return (TimeLimit){ms, activity, .can_be_raised = ms < FRAME_SECONDS_MAX * 1000};
}

/* Runs cart code, and leaves the Output as it is. */
static bool run_quietly(Console *console, lua_CFunction function, void *data, TimeLimit limit) {
    if (console->outside.tracer) limit.ms *= TRACED_SLOWDOWN;
    if (console->options.trusted) limit.ms = 0;
    return script_run(&console->machine->script, function, data, limit);
}

/* Runs cart code, and gathers its Output. */
static bool run(Console *console, lua_CFunction function, void *data, TimeLimit limit) {
    ScriptOutside *outside = &console->outside;
    Machine *machine = console->machine;
    outside->printed = note_in(outside->printed.text, outside->printed.capacity);
    outside->warnings = note_in(outside->warnings.text, outside->warnings.capacity);
    machine->saved = machine->cards_saved = false;

    bool finished = run_quietly(console, function, data, limit);
    Output *output = &console->output;
    output->printed = note_bytes(&outside->printed);
    output->warnings = note_bytes(&outside->warnings);
    output->saved = finished && machine->saved;
    output->save = output->saved ? (Bytes){machine->save, machine->save_size} : (Bytes){0};
    output->cards_saved = finished && machine->cards_saved;
    output->quit = finished && machine->quit;
    return finished;
}

bool console_call(Console *console, lua_CFunction function, void *data, int limit_ms) {
    return run(console, function, data, (TimeLimit){limit_ms, "the code"});
}

static uint64_t now(const Console *console) {
    return console->options.clock ? console->options.clock() : 0;
}

typedef struct {
    const Start *start;
    int width, height;
} Boot;

static int boot(lua_State *L) {
    const Boot *boot = lua_touserdata(L, 1);
    frame_power_on(L, boot->start, boot->width, boot->height);
    frame_run_top_level(L);
    hints_check_callbacks(L);
    survey_new_code(L);
    frame_call(L, "init", 0);
    survey_new_code(L);
    script_collect(L);
    return 0;
}

bool console_boot(Console *console, const Cart *cart, const CartInfo *info, const Start *start) {
    const ConsoleOptions *options = &console->options;
    Limits raised = start->limits;
    console->frame_limit_ms =
        raised.frame_seconds ? raised.frame_seconds * 1000 : options->frame_limit_ms;
    Error error;
    if (!make_room(console,
                   raised.memory_mib ? (size_t)raised.memory_mib * MIB : options->memory_limit,
                   &error)) {
        console->output = (Output){0};
        fault_set(&console->outside.fault, NULL, error.message);
        return false;
    }
    arena_reset(console->arena);
    Machine *machine = memset(arena_alloc(console->arena, sizeof(Machine)), 0, sizeof(Machine));
    assert(machine == console->machine);
    machine->own_buttons = info->keys.wanted.own;
    machine->extension = options->extension;
    machine->user = options->user;
    script_init(&machine->script, console->arena, &console->outside, cart, console->memory_limit);
    console_set_cart(console, cart);
    console->output.sound = (SoundFrame){0};

    Boot request = {start, options->width ? options->width : SCREEN_WIDTH,
                    options->height ? options->height : info->height};
    int limit_ms = int_max(BOOT_LIMIT_MS, console->frame_limit_ms);
    if (options->boot_limit_ms) limit_ms = options->boot_limit_ms;
    uint64_t began = now(console);
    bool booted = run(console, boot, &request, cart_limit(limit_ms, "loading and init"));
    console->output.frame_ns = now(console) - began;
    return booted;
}

typedef struct {
    Console *console;
    const FrameInput *input;
    StepSound sound;
} Step;

static int step(lua_State *L) {
    const Step *step = lua_touserdata(L, 1);
    Output *output = &step->console->output;
    uint64_t began = now(step->console);
    frame_begin(L, step->input);
    frame_call(L, "update", 0);
    uint64_t updated = now(step->console);
    frame_call(L, "draw", 0);
    uint64_t drawn = now(step->console);
    frame_end(L, step->sound == STEP_HEARD ? &output->sound : NULL);
    output->update_ns = updated - began;
    output->draw_ns = drawn - updated;
    output->frame_ns = now(step->console) - began;
    return 0;
}

bool console_step(Console *console, const FrameInput *input, StepSound sound) {
    Step request = {console, input, sound};
    return run(console, step, &request, cart_limit(console->frame_limit_ms, "the frame"));
}

static int draw_for(lua_State *L) {
    lua_pushinteger(L, *(const int *)lua_touserdata(L, 1) + 1);
    frame_call(L, "drawFor", 1);
    return 0;
}

const Shot *console_screen(Console *console) {
    console->screen = machine_screen(console->machine);
    return &console->screen;
}

const Shot *console_picture(Console *console, int player) {
    Machine *machine = console->machine;
    if (!frame_has_draw_for(machine->script.main)) return console_screen(console);

    Note printed = console->outside.printed;
    console_snapshot(console, &console->before_draw_for);
    bool finished =
        run_quietly(console, draw_for, &player, cart_limit(console->frame_limit_ms, "drawFor"));
    if (finished) shot_copy(&console->picture, console_screen(console));
    console_restore(console, &console->before_draw_for);
    console->outside.printed = printed;
    console->output.warnings = note_bytes(&console->outside.warnings);
    return finished ? &console->picture : NULL;
}

void console_snapshot(Console *console, Snapshot *snapshot) {
    buffer_truncate(&snapshot->arena, 0);
    arena_copy(console->arena, buffer_extend(&snapshot->arena, arena_extent(console->arena)));
    cart_hold(&snapshot->cart, console->cart);
    snapshot->frame = console->machine->frame;
}

void console_restore(Console *console, const Snapshot *snapshot) {
    arena_restore(console->arena, snapshot->arena.data, snapshot->arena.size);
    console_set_cart(console, snapshot->cart);
}

void snapshot_free(Snapshot *snapshot) {
    buffer_free(&snapshot->arena);
    cart_release(snapshot->cart);
    *snapshot = (Snapshot){0};
}

void console_observe(Console *console, lua_Hook observer, void *data) {
    console->outside.observer = observer;
    console->outside.observer_data = data;
}

void console_trace(Console *console, Tracer *tracer) {
    console->outside.tracer = tracer;
}

void console_set_load_hooks(Console *console, const LoadHooks *hooks) {
    console->outside.load_hooks = *hooks;
}

const Output *console_output(const Console *console) {
    return &console->output;
}

const Fault *console_fault(const Console *console) {
    return &console->outside.fault;
}

const Machine *console_machine(const Console *console) {
    return console->machine;
}

size_t console_memory(const Console *console) {
    return arena_used(console->arena);
}
