/* The questions that lead to a new cart, or to a copy that can be edited. */
#include "app/making_internal.h"

#include "app/new_cart.h"
#include "base/memory.h"
#include "storage/own_carts.h"

#include <stdlib.h>

typedef enum { FROM_STARTER, FROM_SELECTED } Origin;

/* A cartridge comes out as it went in. A bundled game's copy gets an id of its own, so that no
 * experiment with it can spoil the player's save. */
static bool fill_folder(const Making *self, Origin origin, const char *folder, Error *error) {
    if (origin == FROM_STARTER) return new_cart(folder, STARTERS[self->starter].name, error);
    const CartSource *source = &shelf_focused(self->shelf)->source;
    return source->kind == SOURCE_PACKED ? cart_copy(source, folder, error)
                                         : new_cart(folder, source->path, error);
}

static void make_named(void *user, int origin) {
    Making *self = user;
    Bytes typed = text_trim(bytes_of(self->question.line.text));
    Error error;
    char *name = memory_format("%.*s", BYTES_ARGS(typed)), *folder = own_carts_claim(name, &error);
    if (!folder) {
        question_refuse(&self->question, &error);
    } else if (fill_folder(self, (Origin)origin, folder, &error)) {
        making_leave_for(self, folder, true);
    } else {
        making_complain(self, "Nothing was made", &error);
    }
    free(folder);
    free(name);
}

static void ask_for_name(Making *self, Origin origin, const char *title, const char *reason,
                         const char *wish) {
    Error error;
    char *folder = own_carts_folder(&error), *name = own_carts_free_name(wish);
    if (folder) {
        question_ask(&self->question, NOTICE_PLAIN, title, "%s %s%s", reason,
                     OS_IS_PAGE ? "It is kept in this browser." : "Its folder goes in\n",
                     OS_IS_PAGE ? "" : folder);
        question_add_line(&self->question, name);
        question_add(&self->question, (Answer){"Make it and edit it", NULL, make_named, origin});
        question_add(&self->question, (Answer){"Cancel"});
    } else {
        making_complain(self, title, &error);
    }
    free(name);
    free(folder);
}

static void choose_starter(void *user, int starter) {
    Making *self = user;
    self->starter = starter;
    ask_for_name(self, FROM_STARTER, "New cart", "Name your game.", "my-game");
}

void making_ask_for_starter(Making *self) {
    question_ask(&self->question, NOTICE_PLAIN, "New cart",
                 "Start from a small game that already plays, or from nothing.");
    for (int i = 0; STARTERS[i].name; i++) {
        question_add(&self->question,
                     (Answer){STARTERS[i].title, STARTERS[i].about, choose_starter, i});
    }
    question_add(&self->question, (Answer){"Cancel"});
}

void making_edit(Making *self, const CatalogEntry *entry) {
    bool packed = entry->source.kind == SOURCE_PACKED;
    if (entry->place && !packed) {
        making_leave_for(self, entry->argument, true);
        return;
    }
    char *stem = making_stem_of(entry), *wish = memory_format("%s%s", packed ? "" : "my-", stem);
    ask_for_name(self, FROM_SELECTED, "Edit a copy",
                 packed ? "The cartridge stays as it is. Name the copy."
                        : "This game and your save stay as they are. Name the copy.",
                 wish);
    free(wish);
    free(stem);
}
