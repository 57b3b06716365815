#include "cart/samples.h"

#include "formats/sample_file.h"

static Sample *reuse(const CartFile *file, const Cart *previous, size_t room) {
    const CartFile *old = previous ? cart_file(previous, file->name) : NULL;
    if (!old || !bytes_equal(buffer_bytes(&old->data), buffer_bytes(&file->data))) return NULL;
    Sample *sample = sound_bank_sample(previous->sounds, file->name);
    return sample && sample->memory <= room ? sample_retain(sample) : NULL;
}

/* A recording that gives way to a .sound of its name is still there for instruments. */
bool cart_load_sample(Cart *cart, const CartFile *file, const Cart *previous, Error *error) {
    size_t room = sound_bank_room(cart->sounds);
    Sample *sample = reuse(file, previous, room);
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
