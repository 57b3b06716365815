/* A cart's bank. Its recordings go in before the sounds and tunes, whose instruments may name them.
 * A cart with no recordings may take the whole bank from the previous cart, or from its memo. */
#include "cart/internal.h"

#include "audio/score.h"
#include "base/hash.h"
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

static bool share_previous(const Builder *builder) {
    Cart *cart = builder->cart;
    SoundBank *old = builder->previous ? builder->previous->sounds : NULL;
    if (!old || old->sample_count > 0 || old->is_borrowed) return false;
    int count = 0;
    for (size_t i = 0; i < cart->files.count; i++) {
        const CartFile *file = &cart->files.items[i];
        if (cart_role(file->name) != ROLE_SOUND) continue;
        if (!builder_is_unchanged(builder, file)) return false;
        count++;
    }
    if (count != old->count) return false;
    sound_bank_destroy(cart->sounds);
    cart->sounds = sound_bank_share(old);
    return true;
}

static uint64_t bank_key(const Cart *cart) {
    uint64_t key = HASH_START;
    for (size_t i = 0; i < cart->files.count; i++) {
        const CartFile *file = &cart->files.items[i];
        if (cart_role(file->name) == ROLE_SOUND) key = hash_number(key, memo_key(file));
    }
    return key;
}

static bool recall(const Cart *cart) {
    Bytes value = cart->memo ? memo_use(cart->memo, bank_key(cart)) : (Bytes){0};
    if (value.data) sound_bank_read(cart->sounds, value);
    return value.data != NULL;
}

void builder_keep_sounds(Builder *builder) {
    const Cart *cart = builder->cart;
    builder->keeps_sounds =
        cart->sounds->sample_count == 0 && (share_previous(builder) || recall(cart));
}

void builder_remember_sounds(const Builder *builder) {
    const Cart *cart = builder->cart;
    const SoundBank *bank = cart->sounds;
    if (builder->keeps_sounds || bank->sample_count > 0 || bank->count == 0 ||
        !memo_has_room(cart->memo, (size_t)bank->event_count * sizeof(Event)))
        return;
    Buffer value = {0};
    sound_bank_write(bank, &value);
    memo_add(cart->memo, bank_key(cart), buffer_bytes(&value));
    buffer_free(&value);
}
