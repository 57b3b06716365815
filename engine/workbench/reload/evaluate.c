#include "workbench/reload/evaluate.h"

#include "workbench/reload/call.h"

enum { EVALUATION_LIMIT_MS = 5000 };

static int evaluate(lua_State *L) {
    reloader_call(L, lua_touserdata(L, 1));
    return 0;
}

Evaluation console_evaluate(Console *console, const char *code, Buffer *result) {
    Snapshot before = {0};
    console_snapshot(console, &before);
    char text[MAX_RELOADER_TEXT];
    ReloaderCall call = {
        {before.cart, before.cart, NULL}, "reload/prompt", code, NOTE_IN(text), false};
    bool finished = console_call(console, evaluate, &call, EVALUATION_LIMIT_MS);

    Bytes printed = console_output(console)->printed;
    buffer_append(result, printed.data, size_min(printed.size, MAX_RELOADER_TEXT));
    buffer_format(result, finished ? "%s" : "%s\n",
                  finished ? text : console_fault(console)->message);
    if (!finished || !call.flag) console_restore(console, &before);
    snapshot_free(&before);
    return !finished ? EVALUATION_FAILED : call.flag ? EVALUATION_CHANGED : EVALUATION_LOOKED;
}
