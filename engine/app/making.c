/* The shell's part that answers the shelf's wishes. */
#include "app/making_internal.h"

#include "base/memory.h"
#include "storage/own_carts.h"

#include <stdlib.h>
#include <string.h>

void making_complain(Making *self, const char *title, const Error *error) {
    question_ask(&self->question, NOTICE_TROUBLE, title, "%s", error->message);
    question_add(&self->question, (Answer){"Close"});
}

void making_choose(Making *self, const char *cart, bool to_edit) {
    free(self->chosen);
    self->chosen = cart ? memory_copy_text(cart) : NULL;
    self->to_edit = to_edit;
}

void making_leave_for(Making *self, const char *cart, bool to_edit) {
    making_choose(self, cart, to_edit);
    shell_request(self->shell, SHELL_LEAVE);
}

char *making_stem_of(const CatalogEntry *entry) {
    const char *dot = entry->source.kind == SOURCE_FOLDER ? NULL : strrchr(entry->name, '.');
    return memory_copy(entry->name, dot ? (size_t)(dot - entry->name) : strlen(entry->name));
}

void making_show_folder(Making *self, const char *folder) {
    Error error;
    if (!self->shell->hooks.show_folder(folder, &error))
        making_complain(self, "Cannot open it", &error);
}

static bool tick(void *user) {
    Making *self = user;
    if (making_tick_export(self)) return true;
    ShelfWish wish = shelf_take_wish(self->shelf);
    const CatalogEntry *entry = shelf_focused(self->shelf);
    if (wish == WISH_PLAY) making_leave_for(self, entry->argument, false);
    if (wish == WISH_EDIT) making_edit(self, entry);
    if (wish == WISH_EXPORT) making_ask_for_export(self, entry);
    if (wish == WISH_NEW) making_ask_for_starter(self);
    return wish != WISH_NOTHING;
}

static void show_own_carts(void *user) {
    Making *self = user;
    Error error;
    char *folder = own_carts_folder(&error), *within = folder ? memory_format("%s/", folder) : NULL;
    shell_show(self->shell, PAGE_GAME);
    if (folder && path_make_parents(within, &error)) {
        shell_notify(self->shell, NOTICE_PLAIN, "Your carts are in %s", folder);
        making_show_folder(self, folder);
    } else {
        making_complain(self, "Cannot open it", &error);
    }
    free(within);
    free(folder);
}

static void add_to_menu(void *self, Menu *menu) {
    if (!OS_IS_PAGE)
        menu_add(menu, (MenuItem){"Your carts' folder", self, .choose = show_own_carts});
}

void making_start(Making *self, Shell *shell, Shelf *shelf) {
    making_free(self);
    *self = (Making){.shell = shell, .shelf = shelf};
    shell_add_part(shell, &(ShellPart){.user = self, .tick = tick, .add_to_menu = add_to_menu});
    question_init(&self->question, shell, self);
}

void making_free(Making *self) {
    free(self->chosen);
    buffer_free(&self->output);
}
