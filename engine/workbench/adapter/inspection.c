/* The requests that look at a stopped game: its calls, scopes, variables and expressions. */
#include "workbench/adapter/internal.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    PAGED_FIELDS = 200, /* a client is asked to take a larger table in parts */
    MOST_FIELDS = 5000, /* in one response */
};

static int reference_count(const Adapter *adapter) {
    return (int)(adapter->references.size / sizeof(Reference));
}

void inspection_forget(Adapter *adapter) {
    int count = reference_count(adapter);
    for (int i = 0; i < count; i++) free(((Reference *)adapter->references.data)[i].expression);
    buffer_truncate(&adapter->references, 0);
    adapter->first_reference = adapter->first_reference % (INT32_MAX / 2) + count;
    adapter->first_frame_id = adapter->first_frame_id % (INT32_MAX / 2) + MAX_PLACE_CALLS;
}

static void add_reference(Adapter *adapter, Reference reference, cJSON *out) {
    cJSON_AddNumberToObject(out, "variablesReference",
                            adapter->first_reference + reference_count(adapter));
    buffer_append(&adapter->references, &reference, sizeof reference);
}

/* An error in no call, such as one of syntax, still gets a frame to show its line. */
static int frame_count(const Adapter *adapter) {
    return adapter->stopped ? int_max(adapter->debugger->place.call_count, 1) : 0;
}

static bool read_call(const Adapter *adapter, const cJSON *arguments, int *call, Error *error) {
    int id = -1;
    if (!json_read_count(arguments, "frameId", &id, error)) return false;
    *call = id < 0 ? 0 : id - adapter->first_frame_id;
    return id < 0 || (*call >= 0 && *call < frame_count(adapter)) ||
           error_set(error, "there is no frame %d at this stop", id);
}

static void add_frame(const Adapter *adapter, int index, cJSON *frame) {
    const Place *place = &adapter->debugger->place;
    const Game *game = adapter->debugger->workbench->game;
    cJSON_AddNumberToObject(frame, "id", adapter->first_frame_id + index);
    cJSON_AddNumberToObject(frame, "column", adapter->first_column);
    if (place->call_count == 0) {
        bool failed = game->state == GAME_FAILED;
        cJSON_AddStringToObject(frame, "name", "no function");
        sources_add_place(adapter, failed ? game->fault.file : "", int_max(game->fault.line, 1),
                          frame);
        return;
    }
    const PlaceCall *call = &place->calls[index];
    const CartFile *saved = cart_file(game->cart, call->file->name);
    char *name = memory_format(call->resumed ? "%s (a coroutine)" : "%s", call->name);
    json_add_text(frame, "name", name);
    free(name);
    sources_add_place(adapter, call->file->name,
                      saved ? place_line_in(call, cart_file_text(saved)) : call->line, frame);
}

bool inspection_stack(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    int first = 0, levels = 0, total = frame_count(adapter);
    if (!json_read_count(arguments, "startFrame", &first, error) ||
        !json_read_count(arguments, "levels", &levels, error))
        return false;
    cJSON *frames = cJSON_AddArrayToObject(body, "stackFrames");
    for (int i = first; i < total && (levels == 0 || i - first < levels); i++)
        add_frame(adapter, i, json_add_item(frames));
    cJSON_AddNumberToObject(body, "totalFrames", total);
    return true;
}

bool inspection_exception(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    (void)arguments;
    const Debugger *debugger = adapter->debugger;
    if (debugger->reason != STOP_ERROR) return error_set(error, "it has not stopped at an error");
    cJSON_AddStringToObject(body, "exceptionId", "error");
    cJSON_AddStringToObject(body, "breakMode", "unhandled");
    json_add_text(body, "description", debugger->note.message);
    return true;
}

bool inspection_scopes(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    int call;
    if (!read_call(adapter, arguments, &call, error)) return false;
    cJSON *scopes = cJSON_AddArrayToObject(body, "scopes");
    for (Scope scope = SCOPE_LOCALS; scope <= SCOPE_GLOBALS; scope++) {
        cJSON *item = json_add_item(scopes);
        cJSON_AddStringToObject(item, "name", SCOPE_NAMES[scope]);
        cJSON_AddFalseToObject(item, "expensive");
        if (scope == SCOPE_LOCALS) cJSON_AddStringToObject(item, "presentationHint", "locals");
        add_reference(adapter, (Reference){scope, call}, item);
    }
    return true;
}

static void add_value(Adapter *adapter, const Variable *variable, int call, const char *name,
                      cJSON *out) {
    json_add_text(out, name, variable->value);
    cJSON_AddStringToObject(out, "type", variable->type);
    bool paged = variable->fields > PAGED_FIELDS;
    if (paged) cJSON_AddNumberToObject(out, "indexedVariables", variable->fields);
    if (variable->fields == 0) {
        cJSON_AddNumberToObject(out, "variablesReference", 0);
    } else {
        add_reference(
            adapter, (Reference){SCOPE_FIELDS, call, memory_copy_text(variable->path), paged}, out);
    }
}

bool inspection_variables(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    int number = 0, first = 0, count = 0;
    const char *filter = "";
    if (!json_read_count(arguments, "variablesReference", &number, error) ||
        !json_read_count(arguments, "start", &first, error) ||
        !json_read_count(arguments, "count", &count, error) ||
        !json_read_text(arguments, "filter", &filter, error))
        return false;
    int index = number - adapter->first_reference;
    if (index < 0 || index >= reference_count(adapter))
        return error_set(error, "there is no variablesReference %d at this stop", number);
    Reference reference = ((const Reference *)adapter->references.data)[index];
    cJSON *items = cJSON_AddArrayToObject(body, "variables");
    if (strcmp(filter, reference.paged ? "named" : "indexed") == 0) return true;

    Query query = {reference.scope, reference.call, reference.expression, first,
                   count > 0 ? int_min(count, MOST_FIELDS) : MOST_FIELDS};
    Variables rows = {0};
    bool listed = debugger_list(adapter->debugger, &query, &rows, error);
    for (const Variable *row = rows.items; row && row < rows.items + rows.count; row++) {
        cJSON *item = json_add_item(items);
        json_add_text(item, "name", row->name);
        json_add_text(item, "evaluateName", row->path);
        add_value(adapter, row, reference.call, "value", item);
    }
    variables_free(&rows);
    return listed;
}

bool inspection_evaluate(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    const char *context = "";
    Query query = {SCOPE_VALUE};
    if (!json_read_text(arguments, "expression", &query.expression, error) ||
        !json_read_text(arguments, "context", &context, error) ||
        !read_call(adapter, arguments, &query.call, error))
        return false;
    if (!query.expression) return error_set(error, "'expression' is missing");
    Progress command = strcmp(context, "repl") == 0
                           ? commands_run(adapter, query.call, query.expression, error)
                           : PROGRESS_WAITING;
    if (command != PROGRESS_WAITING) {
        cJSON_AddStringToObject(body, "result", "");
        cJSON_AddNumberToObject(body, "variablesReference", 0);
        return command == PROGRESS_DONE;
    }
    Variables rows = {0};
    bool evaluated = debugger_list(adapter->debugger, &query, &rows, error);
    if (evaluated) add_value(adapter, rows.items, query.call, "result", body);
    variables_free(&rows);
    return evaluated;
}
