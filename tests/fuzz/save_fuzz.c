/* Save files and their payloads: one that passes the check loads, and saves again. */
#include "fuzz.h"

#include "formats/save_data.h"
#include "storage/save_file.h"

static void try_payload(Bytes payload) {
    static Cart *cart;
    if (!cart) cart = fuzz_cart(bytes_of("saveData(loadData())"), ASSETS_NONE);
    Error error;
    if (!save_data_check(payload, &error)) return;
    check(fuzz_boot(fuzz_console(), cart, payload));
    check(save_data_check(console_output(fuzz_console())->save, &error));
}

void fuzz_one(Bytes input) {
    if (input.size > 0 && input.data[0] == SAVE_DATA_VERSION) {
        try_payload(input);
        return;
    }
    Buffer payload = {0}, warnings = {0};
    Error error;
    if (save_file_read(fuzz_file(input), &payload, &warnings, &error) && payload.size > 0) {
        check(save_data_check(buffer_bytes(&payload), &error));
    }
    buffer_free(&payload);
    buffer_free(&warnings);
}
