/* `cairn unpack`. */
#include "cli/commands/commands.h"
#include "formats/package.h"
#include "os/os.h"
#include "storage/cart_source.h"
#include "storage/folder.h"

static ExitStatus unpack(const Arguments *arguments) {
    Archive archive;
    Error error;
    if (!cart_read_package(arguments->operands[0], package_from_png, &archive, &error))
        return report_error(&error);
    os_catch_stop();
    bool ok = folder_write(arguments->operands[1], &archive.files, &error);
    cart_files_free(&archive.files);
    os_pass_on_stop();
    return ok ? EXIT_DONE : report_error(&error);
}

const Command COMMAND_UNPACK = {
    .name = "unpack",
    .operands = "FILE.png DIR",
    .summary = "Writes a cartridge's files into a folder. Never overwrites.",
    .run = unpack,
};
