/* The questions that lead to an export, and writing it. */
#include "app/making_internal.h"

#include "app/ship/ship.h"
#include "storage/own_carts.h"

#include <stdlib.h>

/* An export blocks, so it waits until the window has surely shown that it is coming. */
enum { TICKS_TO_SHOW = 10 };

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

static void show_export(void *user, int unused) {
    (void)unused;
    Making *self = user;
    char *folder = path_parent(buffer_text(&self->output));
    making_show_folder(self, folder);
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
        question_add(&self->question, (Answer){"Close"});
        return;
    }
    question_add(&self->question, (Answer){"Open its folder", .choose = show_export});
    question_add(&self->question, (Answer){"Copy its path", .choose = copy_export_path});
    question_add(&self->question, (Answer){"Close"});
}

/* The first is plain NAME.ENDING, and the rest are numbered. */
static bool name_output(Making *self, int number, Error *error) {
    char *folder = own_carts_folder(error);
    if (!folder) return false;
    char *stem = making_stem_of(shelf_focused(self->shelf));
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
        making_complain(self, "Not exported", &error);
    } else if (!path_is_taken(buffer_text(&self->output))) {
        begin_export(self, false);
    } else {
        question_ask(&self->question, NOTICE_PLAIN, "Replace it?", "There is already a file\n%s",
                     buffer_text(&self->output));
        question_add(&self->question, (Answer){"Keep both", NULL, begin_export, false});
        question_add(&self->question, (Answer){"Replace it", NULL, begin_export, true});
        question_add(&self->question, (Answer){"Cancel"});
    }
}

void making_ask_for_export(Making *self, const CatalogEntry *entry) {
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
    question_add(&self->question, (Answer){"Cancel"});
}

bool making_tick_export(Making *self) {
    if (self->ticks_to_write == 0) return false;
    if (!self->question.open) self->ticks_to_write = 0; /* the user has thought better of it */
    if (self->question.open && --self->ticks_to_write == 0) write_export(self);
    return true;
}
