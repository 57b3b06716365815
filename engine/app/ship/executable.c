#include "app/ship/executable.h"

#include "base/embedded.h"
#include "formats/icon.h"
#include "formats/package.h"
#include "formats/pe_resources.h"
#include "formats/png.h"
#include "storage/atomic.h"

#include <stdlib.h>

#define MAX_PLAYER_BYTES (64 * MIB)

enum { WINDOW_ICON_SIDE = 128 };

extern const EmbeddedFile WINDOWS_MANIFEST[];

static char *player_path(bool for_windows, bool online) {
    if (online) return path_helper(for_windows ? "player-online.exe" : "player-online");
    return path_helper(for_windows ? "player.exe" : "player");
}

bool executable_find_player(bool for_windows, bool online, Error *error) {
    char *path = player_path(for_windows, online);
    bool found = os_exists(path) ||
                 error_set(error,
                           "the export player for %s is missing: run tools/build-%s in Cairn's "
                           "source folder, or use a package of Cairn, which has it as %s",
                           for_windows ? "Windows" : "Linux", for_windows ? "windows" : "player",
                           path_leaf(path));
    free(path);
    return found;
}

static bool read_player(const Shipment *shipment, const Picture *icon, bool for_windows,
                        Buffer *program, Error *error) {
    ProgramFacts facts = {icon, shipment->info.title, shipment->info.author,
                          WINDOWS_MANIFEST[0].data};
    char *path = player_path(for_windows, shipment->relay);
    bool ok = executable_find_player(for_windows, shipment->relay, error) &&
              file_read(path, MAX_PLAYER_BYTES, program, error) &&
              (!for_windows || pe_describe(program, &facts, error) ||
               error_set(error, "%s: %s; build or install Cairn again", path, error->message));
    free(path);
    return ok;
}

static void add_window_icon(CartFiles *files, const Picture *icon) {
    Rgba *pixels = icon_render(icon, WINDOW_ICON_SIDE);
    Buffer file = {0};
    png_encode_rgba(pixels, WINDOW_ICON_SIDE, WINDOW_ICON_SIDE, &file);
    Error ignored; /* a cart that is at a limit has Cairn's icon on its window */
    cart_files_add(files, PACKAGE_ICON_FILE, buffer_bytes(&file), &ignored);
    buffer_free(&file);
    free(pixels);
}

bool executable_write(Shipment *shipment, bool for_windows, const char *path, Error *error) {
    Picture icon = shipment_icon(shipment);
    Buffer program = {0};
    AtomicFile file;
    bool ok = read_player(shipment, &icon, for_windows, &program, error) &&
              (!shipment->relay || cart_files_add(&shipment->archive.files, PACKAGE_RELAY_FILE,
                                                  bytes_of(shipment->relay), error)) &&
              atomic_open(&file, path, error);
    if (ok) {
        add_window_icon(&shipment->archive.files, &icon);
        package_add_to_program(&program, &shipment->archive);
        atomic_write(&file, program.data, program.size);
        atomic_make_executable(&file);
        ok = atomic_commit(&file, error);
    }
    buffer_free(&program);
    free(icon.pixels);
    return ok;
}
