/* What the files of this folder share. adapter.c takes requests in turn and sends events, sources.c
 * has files and breakpoints, inspection.c calls and values, and commands.c the console's commands.
 */
#pragma once

#include "workbench/adapter/adapter.h"
#include "workbench/adapter/channel.h"
#include "workbench/debugger/debugger.h"

enum { THREAD_ID = 1 };

/* What a variablesReference stands for. */
typedef struct {
    Scope scope;
    int call;
    char *expression;
    bool paged;
} Reference;

struct Adapter {
    AdapterHooks hooks;
    Channel channel;
    AdapterPhase phase;
    int first_line; /* what the client calls line 1 */
    int first_column;
    bool shows_progress;

    cJSON *launch; /* its arguments, once it has succeeded */
    bool configured, stops_on_entry, ignores_breakpoints;
    char *folder; /* that the cart's files are in; NULL if it is packed */
    Breakpoints breakpoints, no_breakpoints;
    Debugger *debugger;

    /* What the client has been told. */
    bool stopped, in_progress, owes_plot;
    int stops, reloads, percent;

    /* Numbers are never used twice, so one from an earlier stop is known to be stale. */
    int first_frame_id, first_reference;
    Buffer references; /* of Reference */
};

/* Fills `body` with the response. `arguments` may be NULL. */
typedef bool Handler(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error);

Handler sources_set_breakpoints, sources_give;
Handler inspection_stack, inspection_scopes, inspection_variables, inspection_evaluate,
    inspection_exception;

/* Gives the breakpoints that were set before the launch their files' names in the cart. */
void sources_settle(Adapter *adapter, const CartSource *source);

/* Moves the breakpoints to their lines in the newest cart, and tells the client. */
void sources_follow_edit(Adapter *adapter);

/* Adds `source` and `line`. */
void sources_add_place(const Adapter *adapter, const char *name, int line, cJSON *frame);

/* Forgets the numbers of the last stop. */
void inspection_forget(Adapter *adapter);

/* PROGRESS_WAITING if the line is none of the console's commands. */
Progress commands_run(Adapter *adapter, int call, const char *line, Error *error);

/* Prints the plot, which is whole. */
void commands_tell_plot(Adapter *adapter);

/* Prints a line in the client's console. */
void adapter_say(Adapter *adapter, const char *format, ...) PRINTF_LIKE(2, 3);
