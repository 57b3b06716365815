/* A cart's recordings. They go into its bank before the sounds and tunes, whose instruments may
 * name them. A cart with none may share the previous cart's bank. */
#include "cart/internal.h"

#include "audio/score.h"
#include "formats/sample_file.h"

static Sample *reuse(const Builder *builder, const CartFile *file, size_t room) {
    if (!builder_is_unchanged(builder, file)) return NULL;
    Sample *sample = sound_bank_sample(builder->previous->sounds, file->name);
    return sample && sample->memory <= room ? sample_retain(sample) : NULL;
}

/* A recording that gives way to a .sound of its name is still there for instruments. */
bool load_sample(Builder *builder, const CartFile *file, Error *error) {
    Cart *cart = builder->cart;
    size_t room = sound_bank_room(cart->sounds);
    Sample *sample = reuse(builder, file, room);
    if (!sample) sample = sample_file_read(file->name, buffer_bytes(&file->data), room, error);
    if (!sample) return false;
    sound_bank_add_sample(cart->sounds, file->name, sample,
                          cart_files_winner(&cart->files, file) == file);
    return true;
}

void cart_explain_missing_samples(Cart *cart) {
    Bytes rest = buffer_bytes(&cart->files.problems);
    for (const char *name, *why; cart_files_next_problem(&rest, &name, &why);) {
        Error unused;
        if (cart_role(name) == ROLE_SAMPLE || sample_file_is_foreign(name, &unused))
            sound_bank_add_problem(cart->sounds, name, why);
    }
}

void builder_keep_sounds(Builder *builder) {
    Cart *cart = builder->cart;
    SoundBank *old = builder->previous ? builder->previous->sounds : NULL;
    if (!old || old->sample_count > 0 || cart->sounds->sample_count > 0) return;
    int count = 0;
    for (size_t i = 0; i < cart->files.count; i++) {
        const CartFile *file = &cart->files.items[i];
        if (cart_role(file->name) != ROLE_SOUND) continue;
        if (!builder_is_unchanged(builder, file)) return;
        count++;
    }
    if (count != old->count) return;
    sound_bank_destroy(cart->sounds);
    cart->sounds = sound_bank_share(old);
    builder->keeps_sounds = true;
}
