#include "workbench/adapter/internal.h"

#include "base/memory.h"

#include <stdlib.h>

#define PROGRESS_ID "move"

Adapter *adapter_create(AdapterHooks hooks) {
    Adapter adapter = {hooks, {hooks.write, hooks.user}, .first_frame_id = 1, .first_reference = 1};
    return memory_copy(&adapter, sizeof adapter);
}

void adapter_destroy(Adapter *adapter) {
    if (!adapter) return;
    inspection_forget(adapter);
    buffer_free(&adapter->references);
    breakpoints_free(&adapter->breakpoints);
    breakpoints_free(&adapter->no_breakpoints);
    channel_free(&adapter->channel);
    cJSON_Delete(adapter->launch);
    free(adapter->folder);
    free(adapter);
}

AdapterPhase adapter_phase(const Adapter *adapter) {
    return adapter->phase;
}

/* ---- Events ---- */

static void send_output(Adapter *adapter, const char *category, Bytes text) {
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "category", category);
    json_add_bytes(body, "output", text);
    channel_event(&adapter->channel, "output", body);
}

void adapter_output(Adapter *adapter, Bytes text, bool is_warning) {
    send_output(adapter, is_warning ? "stderr" : "stdout", text);
}

void adapter_say(Adapter *adapter, const char *format, ...) {
    Error line;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&line, format, arguments);
    va_end(arguments);
    error_set(&line, "%s\n", line.message);
    send_output(adapter, "console", bytes_of(line.message));
}

static void tell_of_stop(Adapter *adapter) {
    static const char *const REASONS[] = {
        [STOP_STEP] = "step",       [STOP_BREAKPOINT] = "breakpoint",
        [STOP_ERROR] = "exception", [STOP_PAUSE] = "pause",
        [STOP_START] = "entry",     [STOP_CHANGE] = "data breakpoint",
        [STOP_JUMP] = "goto",       [STOP_EDIT] = "goto",
    };
    const Debugger *debugger = adapter->debugger;
    const char *note = debugger->note.message;
    int frame = debugger->place.at.frame;
    bool told =
        debugger->reason == STOP_ERROR && !strcmp(note, debugger->workbench->game->fault.message);
    if (*note && !told) adapter_say(adapter, "Frame %d: %s", frame, note);
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "reason", REASONS[debugger->reason]);
    cJSON_AddNumberToObject(body, "threadId", THREAD_ID);
    cJSON_AddTrueToObject(body, "allThreadsStopped");
    Error description;
    error_set(&description, "%s in frame %d", debugger->reason == STOP_ERROR ? "Error" : "Paused",
              frame);
    json_add_text(body, "description", description.message);
    if (*note) json_add_text(body, "text", note);
    if (debugger->reason == STOP_BREAKPOINT)
        cJSON_AddItemToObject(body, "hitBreakpointIds",
                              cJSON_CreateIntArray(&debugger->breakpoint, 1));
    channel_event(&adapter->channel, "stopped", body);
}

static void tell_of_progress(Adapter *adapter) {
    bool busy = debugger_is_busy(adapter->debugger), was_busy = adapter->in_progress;
    int percent = busy ? (int)(100 * debugger_progress(adapter->debugger)) : 0;
    if (!adapter->shows_progress || (busy == was_busy && percent == adapter->percent)) return;
    adapter->in_progress = busy;
    adapter->percent = percent;
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "progressId", PROGRESS_ID);
    if (busy) cJSON_AddNumberToObject(body, "percentage", percent);
    if (!was_busy) {
        cJSON_AddStringToObject(body, "title", "Going through the recorded run");
        cJSON_AddTrueToObject(body, "cancellable");
    }
    channel_event(&adapter->channel,
                  !busy      ? "progressEnd"
                  : was_busy ? "progressUpdate"
                             : "progressStart",
                  body);
}

static void tell_news(Adapter *adapter) {
    const Debugger *debugger = adapter->debugger;
    if (!debugger) return;
    if (adapter->reloads != debugger->workbench->reloads) sources_follow_edit(adapter);
    adapter->reloads = debugger->workbench->reloads;
    tell_of_progress(adapter);
    bool stopped = debugger->state == DEBUGGER_STOPPED;
    if (stopped && adapter->stops != debugger->stops) {
        inspection_forget(adapter);
        tell_of_stop(adapter);
    } else if (!stopped && adapter->stopped) {
        cJSON *body = cJSON_CreateObject();
        cJSON_AddNumberToObject(body, "threadId", THREAD_ID);
        cJSON_AddTrueToObject(body, "allThreadsContinued");
        channel_event(&adapter->channel, "continued", body);
    }
    adapter->stopped = stopped;
    adapter->stops = debugger->stops;
}

/* ---- Beginning and ending ---- */

static bool initialize(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    static const char *const ABILITIES[] = {
        "supportsConfigurationDoneRequest",
        "supportsConditionalBreakpoints",
        "supportsLogPoints",
        "supportsStepBack",
        "supportsEvaluateForHovers",
        "supportsExceptionInfoRequest",
        "supportsRestartRequest",
        "supportsTerminateRequest",
        "supportsCancelRequest",
    };
    bool lines_from_1 = true, columns_from_1 = true;
    const char *paths = "path";
    if (adapter->phase != ADAPTER_NEW) return error_set(error, "it is initialized already");
    if (!json_read_flag(arguments, "linesStartAt1", &lines_from_1, error) ||
        !json_read_flag(arguments, "columnsStartAt1", &columns_from_1, error) ||
        !json_read_flag(arguments, "supportsProgressReporting", &adapter->shows_progress, error) ||
        !json_read_text(arguments, "pathFormat", &paths, error))
        return false;
    if (strcmp(paths, "path") != 0) return error_set(error, "'pathFormat' must be \"path\"");
    adapter->first_line = lines_from_1;
    adapter->first_column = columns_from_1;
    adapter->phase = ADAPTER_CONFIGURING;
    for (size_t i = 0; i < COUNT_OF(ABILITIES); i++) cJSON_AddTrueToObject(body, ABILITIES[i]);
    return true;
}

static bool read_launch(Adapter *adapter, const cJSON *arguments, Launch *launch, Error *error) {
    launch->seed = INT64_MIN;
    bool read = json_read_text(arguments, "program", &launch->program, error) &&
                json_read_text(arguments, "replay", &launch->replay, error) &&
                json_read_whole(arguments, "seed", &launch->seed, error) &&
                json_read_flag(arguments, "headless", &launch->headless, error) &&
                json_read_flag(arguments, "stopOnEntry", &adapter->stops_on_entry, error) &&
                json_read_flag(arguments, "noDebug", &adapter->ignores_breakpoints, error);
    launch->has_seed = launch->seed != INT64_MIN;
    if (launch->replay && !launch->replay[0]) launch->replay = NULL;
    return read && (launch->program || error_set(error, "'program' must name the cart"));
}

static bool launch(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    (void)body;
    if (adapter->launch) return error_set(error, "a cart has been launched already");
    cJSON *kept = cJSON_Duplicate(arguments, true);
    Launch wanted = {0};
    CartSource source;
    adapter->stops_on_entry = adapter->ignores_breakpoints = false;
    if (!read_launch(adapter, kept, &wanted, error) ||
        !adapter->hooks.launch(adapter->hooks.user, &wanted, &source, error)) {
        cJSON_Delete(kept);
        return false;
    }
    adapter->launch = kept;
    sources_settle(adapter, &source);
    if (adapter->configured) adapter->phase = ADAPTER_READY;
    return true;
}

static bool finish_configuring(Adapter *adapter, const cJSON *arguments, cJSON *body,
                               Error *error) {
    (void)arguments, (void)body;
    if (adapter->configured) return error_set(error, "the configuration is done already");
    adapter->configured = true;
    if (adapter->launch) adapter->phase = ADAPTER_READY;
    return true;
}

static bool list_threads(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    (void)adapter, (void)arguments, (void)error;
    cJSON *thread = json_add_item(cJSON_AddArrayToObject(body, "threads"));
    cJSON_AddNumberToObject(thread, "id", THREAD_ID);
    cJSON_AddStringToObject(thread, "name", "The game");
    return true;
}

/* ---- Requests ---- */

typedef enum { NEEDS_NOTHING, NEEDS_INITIALIZING, NEEDS_GAME, NEEDS_STOP } Need;
typedef enum { DO_NOTHING, DO_ON, DO_BACK, DO_PAUSE, DO_CANCEL, DO_RESTART, DO_END, DO_LEAVE } Deed;

/* The deed follows the response, so that the events which it brings do too. */
typedef struct {
    const char *command;
    Need need;
    Handler *handler;
    Deed deed;
    Motion motion;
} Request;

static const Request REQUESTS[] = {
    {"initialize", NEEDS_NOTHING, initialize},
    {"disconnect", NEEDS_NOTHING, NULL, DO_LEAVE},
    {"launch", NEEDS_INITIALIZING, launch},
    {"configurationDone", NEEDS_INITIALIZING, finish_configuring},
    {"setBreakpoints", NEEDS_INITIALIZING, sources_set_breakpoints},
    {"setExceptionBreakpoints", NEEDS_INITIALIZING}, /* every error stops */
    {"threads", NEEDS_INITIALIZING, list_threads},
    {"cancel", NEEDS_INITIALIZING, NULL, DO_CANCEL},
    {"terminate", NEEDS_GAME, NULL, DO_END},
    {"restart", NEEDS_GAME, NULL, DO_RESTART},
    {"pause", NEEDS_GAME, NULL, DO_PAUSE},
    {"source", NEEDS_GAME, sources_give},
    {"evaluate", NEEDS_GAME, inspection_evaluate},
    {"variables", NEEDS_GAME, inspection_variables},
    {"stackTrace", NEEDS_STOP, inspection_stack},
    {"scopes", NEEDS_STOP, inspection_scopes},
    {"exceptionInfo", NEEDS_STOP, inspection_exception},
    {"continue", NEEDS_STOP, NULL, DO_ON, MOTION_RUN},
    {"next", NEEDS_STOP, NULL, DO_ON, MOTION_OVER},
    {"stepIn", NEEDS_STOP, NULL, DO_ON, MOTION_INTO},
    {"stepOut", NEEDS_STOP, NULL, DO_ON, MOTION_OUT},
    {"stepBack", NEEDS_STOP, NULL, DO_BACK, MOTION_OVER},
    {"reverseContinue", NEEDS_STOP, NULL, DO_BACK, MOTION_RUN},
};

static bool is_in_order(const Adapter *adapter, Need need, Error *error) {
    if (need >= NEEDS_INITIALIZING && adapter->phase == ADAPTER_NEW)
        return error_set(error, "'initialize' must come first");
    if (need >= NEEDS_GAME && adapter->phase != ADAPTER_ATTACHED) {
        return error_set(error, adapter->phase > ADAPTER_ATTACHED
                                    ? "the game has ended"
                                    : "'launch' and 'configurationDone' must come first");
    }
    return need < NEEDS_STOP || adapter->stopped || error_set(error, "the game is not stopped");
}

/* NULL if it is refused. */
static const Request *run_request(Adapter *adapter, const cJSON *message, cJSON *body,
                                  Error *error) {
    const char *type = "", *command = NULL;
    int number = -1, thread = THREAD_ID;
    if (!json_read_text(message, "type", &type, error) ||
        !json_read_text(message, "command", &command, error) ||
        !json_read_count(message, "seq", &number, error))
        return NULL;
    if (strcmp(type, "request") != 0 || !command || number < 0) {
        error_set(error, "a request has a 'seq', a 'command', and \"request\" as its 'type'");
        return NULL;
    }
    const cJSON *arguments = cJSON_GetObjectItemCaseSensitive(message, "arguments");
    for (const Request *request = REQUESTS; request < REQUESTS + COUNT_OF(REQUESTS); request++) {
        if (strcmp(request->command, command) != 0) continue;
        bool done = is_in_order(adapter, request->need, error) &&
                    json_read_count(arguments, "threadId", &thread, error) &&
                    (thread == THREAD_ID || error_set(error, "there is no thread %d", thread)) &&
                    (!request->handler || request->handler(adapter, arguments, body, error));
        return done ? request : NULL;
    }
    error_set(error, "'%.60s' is not a request that Cairn takes", command);
    return NULL;
}

static void carry_out(Adapter *adapter, const Request *request) {
    Debugger *debugger = adapter->debugger;
    if (request->handler == initialize) channel_event(&adapter->channel, "initialized", NULL);
    switch (request->deed) {
    case DO_NOTHING: break;
    case DO_ON:
    case DO_BACK:
        adapter->stopped = false; /* which the client takes for granted */
        debugger_move(debugger, request->motion, request->deed == DO_BACK);
        break;
    case DO_PAUSE:
        if (adapter->stopped) adapter->stops--; /* it is told again */
        debugger_pause(debugger);
        break;
    case DO_CANCEL:
        if (debugger && debugger_is_busy(debugger)) debugger_pause(debugger);
        break;
    case DO_RESTART:
        if (adapter->stops_on_entry) debugger_stop_at_boot(debugger);
        workbench_restart(debugger->workbench);
        debugger_tick(debugger);
        break;
    case DO_END: adapter->phase = ADAPTER_ENDING; break;
    case DO_LEAVE: adapter->phase = ADAPTER_GONE; break;
    }
}

void adapter_receive(Adapter *adapter, Bytes bytes) {
    channel_receive(&adapter->channel, bytes);
    while (adapter->phase != ADAPTER_READY && adapter->phase != ADAPTER_GONE) {
        cJSON *message = NULL;
        Error error;
        if (channel_next(&adapter->channel, &message, &error) == PROGRESS_WAITING) return;
        cJSON *body = cJSON_CreateObject();
        const Request *request = message ? run_request(adapter, message, body, &error) : NULL;
        channel_respond(&adapter->channel, message, body, request ? NULL : &error);
        cJSON_Delete(message);
        if (request) carry_out(adapter, request);
        tell_news(adapter);
    }
}

/* ---- The game ---- */

void adapter_attach(Adapter *adapter, Workbench *workbench) {
    const Replay *replay = workbench->game->options.replay;
    adapter->phase = ADAPTER_ATTACHED;
    adapter->debugger = debugger_create(
        workbench, adapter->ignores_breakpoints ? &adapter->no_breakpoints : &adapter->breakpoints);
    if (replay && replay->report) {
        debugger_open_report(adapter->debugger, replay);
    } else if (adapter->stops_on_entry) {
        debugger_stop_at_boot(adapter->debugger);
    }
    workbench_poll(workbench);
    adapter_tick(adapter);
    adapter_receive(adapter, (Bytes){0});
}

bool adapter_tick(Adapter *adapter) {
    Debugger *debugger = adapter->debugger;
    bool worked = debugger_tick(debugger);
    tell_news(adapter);
    if (adapter->owes_plot && !worked && adapter->stopped) {
        adapter->owes_plot = false;
        commands_tell_plot(adapter);
    }
    return worked;
}

void adapter_detach(Adapter *adapter) {
    bool failed = !adapter->debugger || adapter->debugger->workbench->game->state == GAME_FAILED;
    debugger_destroy(adapter->debugger);
    adapter->debugger = NULL;
    adapter->stopped = false;
    if (adapter->phase == ADAPTER_GONE) return;
    adapter->phase = ADAPTER_ENDED;
    cJSON *body = cJSON_CreateObject();
    cJSON_AddNumberToObject(body, "exitCode", failed);
    channel_event(&adapter->channel, "exited", body);
    channel_event(&adapter->channel, "terminated", NULL);
}
