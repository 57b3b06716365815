/* `cairn import`. */
#include "app/import/import.h"
#include "app/new_cart.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "formats/pico8/pico8.h"
#include "os/os.h"
#include "storage/atomic.h"

static void report(const char *folder, Bytes remarks) {
    report_new_cart(folder, "See its art and sound");
    TextLines lines = text_lines(remarks);
    for (Bytes line; text_next_line(&lines, &line);) fprintf(stderr, "- %.*s\n", BYTES_ARGS(line));
}

static ExitStatus import(const Arguments *arguments) {
    const char *path = arguments->operands[0], *folder = arguments->operands[1];
    Buffer file = {0}, remarks = {0};
    CartFiles files = {0};
    Error error;
    bool ok = file_read(path, PICO8_MAX_FILE_BYTES, &file, &error) &&
              import_pico8(path, buffer_bytes(&file), &files, &remarks, &error);
    os_catch_stop();
    ok = ok && new_cart_write(folder, &files, &error);
    os_pass_on_stop();
    if (ok) report(folder, buffer_bytes(&remarks));
    cart_files_free(&files);
    buffer_free(&remarks);
    buffer_free(&file);
    return ok ? EXIT_DONE : report_error(&error);
}

const Command COMMAND_IMPORT = {
    .name = "import",
    .operands = "FILE DIR",
    .summary = "Makes a cart of the art, map and sound of a PICO-8 .p8 or .p8.png.",
    .details = "The code is kept as text, and is not translated. It never overwrites a file.",
    .run = import,
};
