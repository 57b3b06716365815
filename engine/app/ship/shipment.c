#include "app/ship/shipment.h"

#include "app/ship/label.h"
#include "base/memory.h"
#include "console/build.h"
#include "formats/png.h"
#include "storage/atomic.h"
#include "storage/paths.h"
#include "timeline/game.h"

#include <stdlib.h>
#include <string.h>

enum { TRIAL_FRAMES = 2 * FRAME_RATE, TRIAL_SEED = 1 };

/* A label that cannot be read stops a cartridge, but an export does without. */
static void read_label(const CartSource *source, Buffer *label) {
    Archive whole;
    Error ignored;
    if (!cart_read_archive(source, SELECT_TO_PACK, &whole, &ignored)) return;
    const CartFile *file = cart_files_find(&whole.files, "label.png");
    if (file) *label = buffer_copy(&file->data);
    cart_files_free(&whole.files);
}

static bool load(Shipment *shipment, const char *argument, Selection selection, const char *output,
                 Error *error) {
    CartSource source;
    if (!cart_locate(argument, &source, error) || !file_check_writable(output, error) ||
        !cart_read_archive(&source, selection, &shipment->archive, error) ||
        !cart_check_not_replaced(output, &source, &shipment->archive.files, error)) {
        return false;
    }
    if (selection == SELECT_TO_EXPORT) read_label(&source, &shipment->label);
    Archive playable = shipment->archive;
    playable.files = cart_files_copy(&shipment->archive.files);
    selection_apply(SELECT_TO_RUN, &playable.files);
    shipment->cart = cart_from_archive(&playable, NULL, error);
    return shipment->cart != NULL;
}

static void remark(void *remarks, Bytes text) {
    buffer_append(remarks, text.data, text.size);
}

static bool try_out(Shipment *shipment, Buffer *remarks, Error *error) {
    GameOptions options = {.seed = TRIAL_SEED, .frames = TRIAL_FRAMES, .unheard = true};
    Game *game = game_create(&options, &(GameHooks){.user = remarks, .warn = remark}, error);
    if (!game) return false;
    game_start(game, shipment->cart);
    game_picture(game);
    bool boots = game->state != GAME_FAILED;
    for (int frame = 1; game->state == GAME_RUNNING; frame++) {
        game_tick(game, &(FrameInput){0});
        game_picture(game);
        if (frame == 1) boots = game->state != GAME_FAILED;
    }
    if (boots && game->state == GAME_FAILED) {
        buffer_format(remarks, "warning: the cart starts, but soon fails as above\n");
    }
    shot_copy(&shipment->picture, game_picture(game));
    shipment->info = game->info;
    game_destroy(game);
    return boots || error_set(error, "the cart does not start, so nothing was written");
}

static void remark_left_out(const CartFiles *files, Buffer *remarks) {
    Bytes rest = buffer_bytes(&files->problems);
    for (const char *name, *why; cart_files_next_problem(&rest, &name, &why);)
        buffer_format(remarks, "warning: left out: %s\n", why);
}

bool shipment_prepare(Shipment *shipment, const char *argument, Selection selection,
                      const char *output, Buffer *remarks, Error *error) {
    *shipment = (Shipment){0};
    if (!load(shipment, argument, selection, output, error)) return false;
    remark_left_out(&shipment->archive.files, remarks);
    return try_out(shipment, remarks, error);
}

void shipment_free(Shipment *shipment) {
    cart_files_free(&shipment->archive.files);
    cart_release(shipment->cart);
    shot_free(&shipment->picture);
    buffer_free(&shipment->label);
}

Picture shipment_icon(const Shipment *shipment) {
    const CartFile *given = cart_files_find(&shipment->archive.files, "icon.png");
    Picture icon;
    Error ignored;
    if (png_decode(buffer_bytes(given ? &given->data : &shipment->label), &icon, &ignored)) {
        return icon;
    }
    return label_from_screen(&shipment->picture);
}
