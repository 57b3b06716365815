/* WAV and Ogg files: each that can be read is played at several speeds, and round its loop. */
#include "fuzz.h"

#include "audio/synth.h"
#include "formats/sample_file.h"

#include <ogg/ogg.h>

enum { ROOM = 2 * MIB, PAGE_HEADER = 27 };

/* Puts each page's checksum right, so that changes get past it. */
static void mend_pages(Buffer *file) {
    for (Bytes rest = buffer_bytes(file);
         rest.size >= PAGE_HEADER && bytes_start_with(rest, "OggS");) {
        size_t header = PAGE_HEADER + rest.data[PAGE_HEADER - 1], body = 0;
        for (size_t i = PAGE_HEADER; i < header && i < rest.size; i++) body += rest.data[i];
        if (header + body > rest.size) return;
        uint8_t *start = file->data + (file->size - rest.size);
        ogg_page_checksum_set(&(ogg_page){start, (long)header, start + header, (long)body});
        rest = bytes_after(rest, header + body);
    }
}

static void try_file(const char *name, Bytes file) {
    Error error;
    Sample *sample = sample_file_read(name, file, ROOM, &error);
    if (!sample) {
        check(strstr(error.message, name) == error.message);
        return;
    }
    check(sample->memory <= ROOM);
    SoundBank *bank = sound_bank_create();
    sound_bank_add_sample(bank, name, sample, true);
    Synth synth;
    synth_init(&synth);
    const float speeds[] = {0.3f, 1, 16};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        SoundFrame frame;
        music_play(&synth.music, bank, 0, int_max(sample->loop_end - 100, 0), i != 1, 0);
        synth.music.settings = (MusicSettings){.volume = 1, .speed = speeds[i]};
        synth_render(&synth, bank, &frame);
    }
    sound_bank_destroy(bank);
}

void fuzz_one(Bytes input) {
    Buffer file = {0};
    buffer_set(&file, input);
    mend_pages(&file);
    try_file("sounds/a.wav", input);
    try_file("sounds/a.ogg", buffer_bytes(&file));
    try_file("music/a.ogg", buffer_bytes(&file));
    buffer_free(&file);
}
