/* The settings file: whatever it holds, saving over it keeps the settings that were read. */
#include "fuzz.h"

#include "shell/settings.h"

void fuzz_one(Bytes input) {
    Buffer warnings = {0}, saved = {0}, first = {0}, second = {0};
    Settings settings = settings_parse(input, "settings.txt", &warnings);
    check(settings.volume >= 0 && settings.volume <= VOLUME_MAX);
    settings_format(&settings, input, &saved);
    Settings again = settings_parse(buffer_bytes(&saved), "settings.txt", &warnings);
    settings_format(&settings, (Bytes){0}, &first);
    settings_format(&again, (Bytes){0}, &second);
    check(bytes_equal(buffer_bytes(&first), buffer_bytes(&second)));
    buffer_free(&warnings);
    buffer_free(&saved);
    buffer_free(&first);
    buffer_free(&second);
}
