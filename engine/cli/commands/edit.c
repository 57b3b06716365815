/* `cairn edit`. */
#include "app/session.h"
#include "cli/commands/commands.h"
#include "editors/editors.h"
#include "host/sdl/window.h"
#include "storage/folder.h"

/* `source` then names the copy. */
static bool copy_cart(CartSource *source, const char *folder, Error *error) {
    Disk disk = {.source = *source};
    Archive archive;
    if (!disk_read(&disk, SELECT_TO_PACK, &archive, error)) return false;
    bool copied = folder_write(folder, &archive.files, error) && cart_locate(folder, source, error);
    cart_files_free(&archive.files);
    return copied;
}

static bool work(Window *window, Session *session, const CartSource *source, Error *error) {
    Shell *shell = window_shell(window);
    Clipboard clipboard = {shell->hooks.clipboard, shell->hooks.set_clipboard};
    Studio *studio = studio_create(source, clipboard, error);
    if (!studio) return false;
    session->echo = &studio->news.printed;
    Editors *editors = editors_create(shell, session->game, studio);
    bool ok;
    while ((ok = window_run(window, error)) && editors_follow_request(editors)) continue;
    if (studio->broken) ok = error_set(error, "unsaved work will be offered at the next start");
    session->echo = NULL;
    editors_destroy(editors);
    studio_destroy(studio);
    return ok;
}

static ExitStatus edit(const Arguments *arguments) {
    SessionOptions options;
    if (!session_options_read(arguments, &options)) return EXIT_USAGE;
    if (options.headless) return usage_error(arguments, "the editors need a window");
    Error error;
    CartSource source;
    if (!cart_locate(arguments->operands[0], &source, &error)) return report_error(&error);
    WindowOptions shape = {options.scale, options.fullscreen, options.mute, EDITORS_WIDTH,
                           EDITORS_HEIGHT};
    Window *window = window_create(&shape, &error);
    if (!window) return report_error(&error);

    const char *copy = arguments->operands[1];
    Session session;
    bool opened = (!copy || copy_cart(&source, copy, &error)) &&
                  session_open(&session, &options, &source, &error);
    bool ok = opened && work(window, &session, &source, &error);
    window_destroy(window);
    ExitStatus status = opened ? session_close(&session) : EXIT_FAILED;
    return ok ? status : report_error(&error);
}

const Command COMMAND_EDIT = {
    .name = "edit",
    .operands = "CART [DIR]",
    .summary = "Plays a cart with the editors beside it.",
    .details = "With DIR, the cart is first copied there, and the copy is edited. A packed or "
               "bundled cart is only ever edited as a copy.",
    .options = {SESSION_OPTIONS},
    .run = edit,
};
