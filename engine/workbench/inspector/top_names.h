/* Where the top-level locals are, remembered from one look at the game to the next.
 *
 * Finding them compiles every file and walks the heap. So each is kept with the chain of objects
 * that leads to it from the registry, and is trusted for as long as each of those holds the next.
 */
#pragma once

#include "console/console.h"
#include "workbench/reload/value.h"

typedef struct {
    char *name;
    const CartFile *file;
    int chain; /* where its links begin: a closure that has it, that one's holder, ... and NULL */
} TopName;

/* Starts as {0}. */
typedef struct {
    Console *console;
    Cart *cart;      /* that they were found in */
    uint32_t births; /* at that time; a module that is loaded adds to them */
    Buffer all;      /* of TopName, by file in the order of loading, and then by name */
    Buffer links;    /* of GCObject * */
} TopNames;

void top_names_free(TopNames *names);

/* Call it before the rest, which are good until the console changes. That ends as it was. */
void top_names_follow(TopNames *names, Console *console);

static inline lua_State *top_names_state(const TopNames *names) {
    return console_machine(names->console)->script.main;
}

#define EACH_NAME(each, names)                                                               \
    for (const TopName *each = ITEMS_OF((names)->all, TopName);                              \
         each && each < ITEMS_OF((names)->all, TopName) + ITEM_COUNT((names)->all, TopName); \
         each++)

/* The top-level local that the prompt means: the main file's, or with no global of that name,
 * another file's. With a `file`, that one's. NULL if there is none. */
const TopName *top_names_find(const TopNames *names, Bytes name, const char *file);

/* A closure that has it as the upvalue of that index. */
LClosure *top_names_closure(const TopNames *names, const TopName *local, int *upvalue);
TValue top_names_value(const TopNames *names, const TopName *local);
