/* The export player, which `cairn export --exe` copies. It plays the cart that lies at the end of
 * its own file, and links no workbench or editors. */
#include "cli/standalone.h"

#include "base/embedded.h"
#include "console/build.h"
#include "formats/package.h"
#include "formats/png.h"
#include "os/terminal.h"

#include <stdlib.h>

extern const EmbeddedFile NOTICES[];

static Cart *open_own_cart(CartSource *source, Error *error) {
    char *path = os_program_path();
    *source = (CartSource){.kind = SOURCE_PACKED};
    snprintf(source->path, sizeof source->path, "%s", path);
    free(path);
    Archive archive;
    if (!cart_read_package(source->path, package_from_program, &archive, error)) return NULL;
    return cart_from_archive(&archive, NULL, error);
}

static ExitStatus print_notices(const Cart *cart) {
    for (size_t i = 0; i < cart->files.count; i++) {
        const CartFile *file = &cart->files.items[i];
        if (!selection_is_notice(file->name)) continue;
        Buffer notice = {0};
        buffer_format(&notice, "== %s ==\n\n%.*s\n\n", file->name,
                      BYTES_ARGS(cart_file_text(file)));
        terminal_write(stdout, buffer_bytes(&notice));
        buffer_free(&notice);
    }
    printf("== The Cairn player ==\n\n%.*s", BYTES_ARGS(NOTICES[0].data));
    return EXIT_DONE;
}

/* It has no pixels if the game has none of its own. */
static Picture read_icon(const Cart *cart) {
    const CartFile *file = cart_file(cart, PACKAGE_ICON_FILE);
    Picture icon;
    Error ignored;
    return file && png_decode(buffer_bytes(&file->data), &icon, &ignored) ? icon : (Picture){0};
}

static ExitStatus run(const Arguments *arguments) {
    SessionOptions options;
    if (!session_options_read(arguments, &options)) return EXIT_USAGE;
    CartSource source;
    Error error;
    Cart *cart = open_own_cart(&source, &error);
    if (!cart) return report_error(&error);
    Picture icon = read_icon(cart);
    if (icon.pixels && icon.color_count == 0) options.icon = &icon;
    ExitStatus status = argument_flag(arguments, "licenses") ? print_notices(cart)
                        : options.headless || window_connect(&error)
                            ? standalone_play(arguments, cart, &source, &options)
                            : report_error(&error);
    free(icon.pixels);
    cart_release(cart);
    return status;
}

static const Option OPTIONS[] = {
    {"licenses", NULL, "Prints the licence notices.", 0},
    {0},
};

static const Command COMMAND = {
    .operands = "",
    .summary = "Plays this game, made with Cairn. Esc opens the menu.",
    .options = {STANDALONE_OPTIONS, SESSION_OPTIONS, OPTIONS},
    .run = run,
};

int main(int count, char **words) {
    os_start(&count, &words);
    if (count > 0) os_tidy_path(words[0]);
    const char *name = count > 0 ? path_leaf(words[0]) : "game";
    return (int)finish_output(command_run(&COMMAND, name, count - 1, words + 1));
}
