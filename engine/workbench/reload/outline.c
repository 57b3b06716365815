#include "workbench/reload/outline.h"

#include "base/hash.h"
#include "base/note.h"
#include "script/tokens.h"

#include <lctype.h>

uint64_t name_hash(Bytes name) {
    return hash_bytes(HASH_START, name.data, name.size);
}

static void read_tokens(Outline *outline, Scratch *scratch) {
    Bytes rest = outline->text;
    if (bytes_start_with(rest, "#!")) rest = bytes_after(rest, token_line_size(rest));
    for (int line = 1; rest.size > 0;) {
        size_t size = 1;
        if (rest.data[0] == '-' && bytes_start_with(rest, "--")) {
            size = token_comment_size(rest);
        } else if (!lisspace(rest.data[0])) {
            size = token_size(rest);
            *LIST_ADD(scratch, outline->tokens) = (Token){
                name_hash((Bytes){rest.data, size}), (uint32_t)(rest.data - outline->text.data),
                (uint32_t)size, line, lislalpha(rest.data[0])};
        }
        for (size_t i = 0; i < size; i++) {
            bool lone_return =
                rest.data[i] == '\r' && (i + 1 == rest.size || rest.data[i + 1] != '\n');
            line += rest.data[i] == '\n' || lone_return;
        }
        rest = bytes_after(rest, size);
    }
}

/* ---- Functions ---- */

/* A block or a table constructor that is open. */
typedef struct {
    char path[MAX_FUNCTION_NAME]; /* of the table that a function here would be put in */
    int function;                 /* the innermost */
    bool ends_function;
} Open;

static void add_tokens(Note *note, const Outline *outline, int first, int end) {
    for (int at = first; at < end; at++) {
        Bytes token =
            outline_token_is(outline, at, ":") ? bytes_of(".") : outline_token(outline, at);
        note_append(note, token.data, token.size);
    }
}

/* The first token of what the value at `at` is assigned to, such as a.b or keys[3]. */
static int target_of(const Outline *outline, int at) {
    for (int first = at - 2;;) {
        if (outline_token_is(outline, first, "]") && outline_token_is(outline, first - 2, "[")) {
            first -= 2;
            bool follows = first > 0 && (outline->tokens.items[first - 1].is_name ||
                                         outline_token_is(outline, first - 1, "]"));
            if (!follows) return first;
            first--;
        } else if (first >= 2 && outline_token_is(outline, first - 1, ".")) {
            first -= 2;
        } else {
            return int_max(first, 0);
        }
    }
}

/* Names the function or table that starts at a token, within the table called `path`. */
static void name_value(char *name, const Outline *outline, int at, const char *path) {
    Note note = note_in(name, MAX_FUNCTION_NAME);
    bool assigned = outline_token_is(outline, at - 1, "=");
    note_append(&note, path, strlen(path));
    if (path[0]) note_append(&note, assigned ? "." : "[]", assigned ? 1 : 2);
    if (assigned) add_tokens(&note, outline, target_of(outline, at), at - 1);
}

static Function begin_function(const Outline *outline, int at, const Open *around) {
    Function function = {.parent = around->function, .first = at, .body = at + 1};
    while (function.body < (int)outline->tokens.count &&
           !outline_token_is(outline, function.body, "("))
        function.body++;
    Note name = NOTE_IN(function.name);
    add_tokens(&name, outline, at + 1, function.body);
    if (name.size == 0) name_value(function.name, outline, at, around->path);
    return function;
}

static void read_functions(Outline *outline, Scratch *scratch) {
    const uint64_t FUNCTION = name_hash(bytes_of("function")), IF = name_hash(bytes_of("if")),
                   DO = name_hash(bytes_of("do")), REPEAT = name_hash(bytes_of("repeat")),
                   END = name_hash(bytes_of("end")), UNTIL = name_hash(bytes_of("until")),
                   BRACE = name_hash(bytes_of("{")), UNBRACE = name_hash(bytes_of("}"));
    LIST(Open) open = {0};
    *LIST_ADD(scratch, open) = (Open){0};
    *LIST_ADD(scratch, outline->functions) = (Function){.end = (int)outline->tokens.count};
    for (int at = 0; at < (int)outline->tokens.count; at++) {
        uint64_t token = outline->tokens.items[at].hash;
        const Open *around = &open.items[open.count - 1];
        if (token == FUNCTION || token == BRACE || token == IF || token == DO || token == REPEAT) {
            Open inner = {.function = around->function, .ends_function = token == FUNCTION};
            if (token == BRACE) name_value(inner.path, outline, at, around->path);
            if (token == FUNCTION) {
                inner.function = (int)outline->functions.count;
                *LIST_ADD(scratch, outline->functions) = begin_function(outline, at, around);
            }
            *LIST_ADD(scratch, open) = inner;
        } else if ((token == END || token == UNTIL || token == UNBRACE) && open.count > 1) {
            open.count--;
            if (!around->ends_function) continue;
            outline->functions.items[around->function].end = at + 1;
            outline->functions.items[around->function].after = (int)outline->functions.count;
        }
    }
    outline->functions.items[0].after = (int)outline->functions.count;
    scratch_release(scratch, open.items);
}

Outline outline_read(Scratch *scratch, Bytes text) {
    Outline outline = {text};
    read_tokens(&outline, scratch);
    read_functions(&outline, scratch);
    return outline;
}

OwnTokens own_tokens(const Outline *outline, int function) {
    return (OwnTokens){outline, function, function + 1,
                       outline->functions.items[function].body - 1};
}

bool own_tokens_next(OwnTokens *own) {
    const Function *functions = own->outline->functions.items, *self = &functions[own->function];
    own->at++;
    while (own->child < self->after && own->at == functions[own->child].first) {
        own->at = functions[own->child].end;
        own->child = functions[own->child].after;
    }
    return own->at < self->end;
}
