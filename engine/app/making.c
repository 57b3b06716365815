#include "app/making.h"

#include "app/new_cart.h"
#include "app/ship/ship.h"
#include "base/memory.h"
#include "storage/own_carts.h"

#include <stdlib.h>
#include <string.h>

/* An export blocks, so it waits until the window has surely shown that it is coming. */
enum { TICKS_TO_SHOW = 10 };

static const Answer CANCEL = {.label = "Cancel"}, CLOSE = {.label = "Close"};

static void complain(Making *self, const char *title, const Error *error) {
    question_ask(&self->question, NOTICE_TROUBLE, title, "%s", error->message);
    question_add(&self->question, CLOSE);
}

void making_choose(Making *self, const char *cart, bool to_edit) {
    free(self->chosen);
    self->chosen = cart ? memory_copy_text(cart) : NULL;
    self->to_edit = to_edit;
}

static void leave_for(Making *self, const char *cart, bool to_edit) {
    making_choose(self, cart, to_edit);
    shell_request(self->shell, SHELL_LEAVE);
}

/* The selected cart's name, without the ending of its file. */
static char *stem_of(const CatalogEntry *entry) {
    const char *dot = entry->source.kind == SOURCE_FOLDER ? NULL : strrchr(entry->name, '.');
    return memory_copy(entry->name, dot ? (size_t)(dot - entry->name) : strlen(entry->name));
}

/* ---- A new cart, or a copy to edit ---- */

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
        leave_for(self, folder, true);
    } else {
        complain(self, "Nothing was made", &error);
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
        question_add(&self->question, CANCEL);
    } else {
        complain(self, title, &error);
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
    question_add(&self->question, CANCEL);
}

static void edit(Making *self, const CatalogEntry *entry) {
    bool packed = entry->source.kind == SOURCE_PACKED;
    if (entry->place && !packed) {
        leave_for(self, entry->argument, true);
        return;
    }
    char *stem = stem_of(entry), *wish = memory_format("%s%s", packed ? "" : "my-", stem);
    ask_for_name(self, FROM_SELECTED, "Edit a copy",
                 packed ? "The cartridge stays as it is. Name the copy."
                        : "This game and your save stay as they are. Name the copy.",
                 wish);
    free(wish);
    free(stem);
}

/* ---- Exports ---- */

typedef struct {
    ShipForm form;
    const char *label, *ending;
} Export;

static const Export EXPORTS[] = {
    {SHIP_CARTRIDGE, "A cartridge", ".png"},
    {SHIP_PAGE, "A web page", ".html"},
    {SHIP_ZIPPED_PAGE, "A zip for itch.io", ".zip"},
    {SHIP_WINDOWS, "A program for Windows", ".exe"},
    {SHIP_LINUX, "A program for Linux", ""},
};

static void show_folder(Making *self, const char *folder) {
    Error error;
    if (!self->shell->hooks.show_folder(folder, &error)) complain(self, "Cannot open it", &error);
}

static void show_export(void *user, int unused) {
    (void)unused;
    Making *self = user;
    char *folder = path_parent(buffer_text(&self->output));
    show_folder(self, folder);
    free(folder);
}

static void copy_export_path(void *user, int unused) {
    (void)unused;
    Making *self = user;
    self->shell->hooks.set_clipboard(buffer_text(&self->output));
    shell_notify(self->shell, NOTICE_PLAIN, "Copied %s", buffer_text(&self->output));
}

static void write_export(Making *self) {
    const char *cart = shelf_focused(self->shelf)->argument, *output = buffer_text(&self->output);
    Buffer remarks = {0};
    Error error;
    bool written =
        path_make_parents(output, &error) &&
        ship_with_remarks(cart, (Order){EXPORTS[self->export].form}, output, &remarks, &error);
    question_ask(&self->question, written && !remarks.size ? NOTICE_PLAIN : NOTICE_TROUBLE,
                 !written       ? "Not exported"
                 : remarks.size ? "Exported, but"
                                : "Exported",
                 "%s%s%s", written ? output : error.message, remarks.size ? "\n\n" : "",
                 buffer_text(&remarks));
    buffer_free(&remarks);
    if (!written) {
        question_add(&self->question, CLOSE);
        return;
    }
    question_add(&self->question, (Answer){"Open its folder", .choose = show_export});
    question_add(&self->question, (Answer){"Copy its path", .choose = copy_export_path});
    question_add(&self->question, CLOSE);
}

/* The first is plain NAME.ENDING, and the rest are numbered. */
static bool name_output(Making *self, int number, Error *error) {
    char *folder = own_carts_folder(error);
    if (!folder) return false;
    char *stem = stem_of(shelf_focused(self->shelf));
    buffer_truncate(&self->output, 0);
    buffer_format(&self->output, "%s/" OWN_EXPORTS "/%s", folder, stem);
    if (number > 1) buffer_format(&self->output, "-%d", number);
    buffer_format(&self->output, "%s", EXPORTS[self->export].ending);
    free(stem);
    free(folder);
    return true;
}

static void begin_export(void *user, int replacing) {
    Making *self = user;
    for (int number = 2; !replacing && path_is_taken(buffer_text(&self->output)); number++) {
        name_output(self, number, &(Error){0});
    }
    question_ask(&self->question, NOTICE_PLAIN, "Exporting…", "%s", buffer_text(&self->output));
    self->ticks_to_write = TICKS_TO_SHOW;
}

static void choose_export(void *user, int export) {
    Making *self = user;
    self->export = export;
    Error error;
    if (ship_lacks_player((Order){EXPORTS[export].form}, &error) || !name_output(self, 1, &error)) {
        complain(self, "Not exported", &error);
    } else if (!path_is_taken(buffer_text(&self->output))) {
        begin_export(self, false);
    } else {
        question_ask(&self->question, NOTICE_PLAIN, "Replace it?", "There is already a file\n%s",
                     buffer_text(&self->output));
        question_add(&self->question, (Answer){"Keep both", NULL, begin_export, false});
        question_add(&self->question, (Answer){"Replace it", NULL, begin_export, true});
        question_add(&self->question, CANCEL);
    }
}

static void ask_for_export(Making *self, const CatalogEntry *entry) {
    if (OS_IS_PAGE) {
        self->shell->hooks.share_cart(entry->source.path);
        return;
    }
    question_ask(&self->question, NOTICE_PLAIN, "Export", "Make one file of %s, to give away.",
                 entry->examined ? entry->info.title : entry->name);
    for (int i = 0; i < (int)COUNT_OF(EXPORTS); i++) {
        question_add(&self->question,
                     (Answer){EXPORTS[i].label, EXPORTS[i].ending, choose_export, i});
    }
    question_add(&self->question, CANCEL);
}

/* ---- The shell's part ---- */

static bool tick(void *user) {
    Making *self = user;
    if (self->ticks_to_write > 0) {
        if (!self->question.open) self->ticks_to_write = 0; /* the user has thought better of it */
        if (self->question.open && --self->ticks_to_write == 0) write_export(self);
        return true;
    }
    ShelfWish wish = shelf_take_wish(self->shelf);
    const CatalogEntry *entry = shelf_focused(self->shelf);
    if (wish == WISH_PLAY) leave_for(self, entry->argument, false);
    if (wish == WISH_EDIT) edit(self, entry);
    if (wish == WISH_EXPORT) ask_for_export(self, entry);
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
        show_folder(self, folder);
    } else {
        complain(self, "Cannot open it", &error);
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
