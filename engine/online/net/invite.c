#include "online/net/invite.h"

#include "base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { LETTER_BITS = 5 };

static const char ALPHABET[] = "0123456789abcdefghjkmnpqrstvwxyz";

bool secret_fill(void *secret, size_t size, Error *error) {
    return os_entropy(secret, size) ||
           error_set(error, "the system gives no random numbers: %s", strerror(errno));
}

bool code_equal(const Code *a, const Code *b) {
    unsigned difference = 0;
    for (int i = 0; i < CODE_BYTES; i++) difference |= a->bytes[i] ^ b->bytes[i];
    return difference == 0;
}

char *invite_format(const Invite *invite) {
    char letters[CODE_LETTERS + 1] = {0};
    for (int i = 0; i < CODE_LETTERS; i++) {
        int value = 0;
        for (int bit = i * LETTER_BITS; bit < (i + 1) * LETTER_BITS; bit++) {
            value = value << 1 | (invite->code.bytes[bit / 8] >> (7 - bit % 8) & 1);
        }
        letters[i] = ALPHABET[value];
    }
    return memory_format("%s:%u/%s", invite->place.name, invite->place.port, letters);
}

static bool parse_code(Bytes letters, Code *code) {
    *code = (Code){0};
    if (letters.size != CODE_LETTERS) return false;
    for (int bit = 0; bit < CODE_LETTERS * LETTER_BITS; bit++) {
        int letter = tolower(letters.data[bit / LETTER_BITS]);
        letter = letter == 'o' ? '0' : letter == 'i' || letter == 'l' ? '1' : letter;
        const char *found = strchr(ALPHABET, letter);
        if (!found) return false;
        int set = (int)(found - ALPHABET) >> (LETTER_BITS - 1 - bit % LETTER_BITS) & 1;
        code->bytes[bit / 8] |= (uint8_t)(set << (7 - bit % 8));
    }
    return true;
}

static bool in_host(char character) {
    return isalnum((unsigned char)character) || strchr(".-_:", character);
}

bool invite_parse(const char *text, Invite *invite, Error *error) {
    const char *slash = strrchr(text, '/');
    if (!slash) return error_set(error, "an invite looks like 192.168.1.5:%d/CODE", DEFAULT_PORT);
    const char *start = slash, *end = slash + 1;
    while (start > text && in_host(start[-1])) start--;
    while (isalnum((unsigned char)*end)) end++;
    if (!parse_code((Bytes){(const uint8_t *)slash + 1, (size_t)(end - slash - 1)},
                    &invite->code)) {
        return error_set(error, "an invite ends with a code of %d letters and digits",
                         CODE_LETTERS);
    }
    Bytes place = {(const uint8_t *)start, (size_t)(slash - start)};
    return place_parse(place, DEFAULT_PORT, &invite->place, error);
}
