#include "workbench/inspector/completion.h"

#include "base/memory.h"
#include "base/text.h"
#include "workbench/debugger/expression.h"
#include "workbench/inspector/path.h"
#include "workbench/inspector/raw.h"

#include <ctype.h>
#include <stdlib.h>

#define KEYWORDS "else elseif false function local repeat return then true until while"

typedef struct {
    Completion *out;
    Bytes start;
} Search;

void completion_free(Completion *completion) {
    for (int i = 0; i < completion->count; i++) free(completion->offers[i]);
    free(completion->offers);
    *completion = (Completion){0};
}

static void offer(const Search *search, Bytes name, bool is_key) {
    Completion *out = search->out;
    Bytes start = search->start;
    if (name.size < start.size || memcmp(name.data, start.data, start.size) != 0) return;
    if (is_key && !expression_is_name(name)) return;
    size_t same = out->count == 0 ? name.size : 0, most = size_min(out->shared, name.size);
    while (same < most && name.data[same] == (uint8_t)out->offers[0][same]) same++;
    out->shared = same;
    out->has_more = out->count == MAX_OFFERS;
    if (!out->has_more) out->offers[out->count++] = memory_copy(name.data, name.size);
}

static void offer_key(const Search *search, const Field *field) {
    if (!ttisstring(&field->key)) return;
    Bytes name = string_bytes(tsvalue(&field->key));
    bool unasked = search->start.size == 0 && bytes_start_with(name, "__");
    if (!unasked) offer(search, name, true);
}

/* With nothing typed, only the cart's own. */
static void offer_variables(const Search *search, const TopNames *names) {
    lua_State *L = top_names_state(names);
    bool own = search->start.size == 0;
    EACH_NAME(each, names) offer(search, bytes_of(each->name), false);
    for (Field field = {raw_globals(L)}; field_next(&field);) {
        if (!own || !raw_is_built_in(L, &field)) offer_key(search, &field);
    }
    Bytes words = bytes_of(own ? "" : KEYWORDS);
    for (Bytes word; text_next_word(&words, &word);) offer(search, word, false);
}

static void offer_fields(const Search *search, lua_State *L, TValue holder, bool methods) {
    for (int heirs = 0; heirs < MAX_HEIRS; heirs++) {
        for (Field field = {ttistable(&holder) ? hvalue(&holder) : NULL}; field_next(&field);) {
            if (!methods || ttisfunction(&field.value)) offer_key(search, &field);
        }
        holder = value_of(raw_table(raw_metatable(L, &holder), "__index"));
    }
}

static bool in_name(int byte) {
    return byte == '_' || (byte <= 'z' && isalnum(byte));
}

static bool ends_in_string(Bytes text) {
    int quote = 0;
    for (size_t at = 0; at < text.size; at++) {
        int byte = text.data[at];
        if (quote && byte == '\\') at++;
        if (byte == quote || (!quote && (byte == '"' || byte == '\''))) quote = quote ? 0 : byte;
    }
    return quote != 0;
}

/* The path that `text` ends with. */
static Bytes last_path(Bytes text) {
    size_t at = text.size;
    for (int depth = 0; at > 0; at--) {
        int byte = text.data[at - 1];
        bool joins = byte == '.' && at > 1 && text.data[at - 2] == '.';
        depth += byte == ']' || byte == ')';
        if (depth == 0 && (joins || (byte != '.' && !in_name(byte)))) break;
        depth -= byte == '[' || byte == '(';
    }
    return bytes_after(text, at);
}

static int compare_offers(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void put_in_order(Completion *completion) {
    char **offers = completion->offers;
    qsort(offers, (size_t)completion->count, sizeof *offers, compare_offers);
    int kept = 0;
    for (int i = 0; i < completion->count; i++) {
        if (kept > 0 && strcmp(offers[i], offers[kept - 1]) == 0) {
            free(offers[i]);
        } else {
            offers[kept++] = offers[i];
        }
    }
    completion->count = kept;
}

void completion_find(Completion *completion, const TopNames *names, Bytes text) {
    completion_free(completion);
    if (ends_in_string(text)) return;
    size_t at = text.size;
    while (at > 0 && in_name(text.data[at - 1])) at--;
    Search search = {completion, bytes_after(text, at)};
    completion->typed = search.start.size;
    completion->offers = memory_alloc(MAX_OFFERS, sizeof(char *));
    int sign = at > 0 ? text.data[at - 1] : 0;
    bool joins = sign == '.' && at > 1 && text.data[at - 2] == '.';
    Slot slot;
    if (joins || (sign != '.' && sign != ':')) {
        offer_variables(&search, names);
    } else if (path_follow(names, last_path((Bytes){text.data, at - 1}), &slot, &(Error){0}) ==
               PATH_FOLLOWED) {
        offer_fields(&search, top_names_state(names), slot.field.value, sign == ':');
    }
    put_in_order(completion);
}
