#include "online/net/invite.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { LETTER_BITS = 5 };

static const char ALPHABET[] = "0123456789abcdefghjkmnpqrstvwxyz";

bool secret_fill(void *secret, size_t size, Error *error) {
    return os_entropy(secret, size) ||
           error_set(error, "the system gives no random numbers: %s", strerror(errno));
}

void code_format(const Code *code, Buffer *out) {
    for (int i = 0; i < CODE_LETTERS; i++) {
        int value = 0;
        for (int bit = i * LETTER_BITS; bit < (i + 1) * LETTER_BITS; bit++) {
            value = value << 1 | (code->bytes[bit / 8] >> (7 - bit % 8) & 1);
        }
        buffer_append(out, &ALPHABET[value], 1);
    }
}

char *invite_format_link(const Invite *invite) {
    Buffer text = {0};
    place_format_url(&invite->place, &text);
    buffer_format(&text, PLAY_PATH "#");
    code_format(&invite->code, &text);
    return (char *)text.data;
}

char *invite_format(const Invite *invite) {
    if (invite->place.reach == REACH_SECURELY) return invite_format_link(invite);
    Buffer text = {0};
    place_format(&invite->place, &text);
    buffer_format(&text, "/");
    code_format(&invite->code, &text);
    return (char *)text.data;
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
    return isalnum((unsigned char)character) || strchr(".-_:[]", character);
}

static Bytes text_between(const char *start, const char *end) {
    return (Bytes){(const uint8_t *)start, (size_t)(end - start)};
}

/* Gives where the code begins, or NULL. */
static const char *split(const char *text, Bytes *place) {
    const char *scheme = strstr(text, "://"), *mark = strrchr(text, '#');
    if (scheme && mark > scheme) {
        const char *host = scheme + strlen("://");
        while (scheme > text && isalpha((unsigned char)scheme[-1])) scheme--;
        *place = text_between(scheme, host + strcspn(host, "/?#"));
        return mark + 1;
    }
    const char *slash = strrchr(text, '/'), *start = slash;
    if (!slash) return NULL;
    while (start > text && in_host(start[-1])) start--;
    if (*start == '[' && !memchr(start, ']', (size_t)(slash - start))) start++;
    *place = text_between(start, slash);
    return slash + 1;
}

bool invite_parse(const char *text, Invite *invite, Error *error) {
    Bytes place;
    const char *code = split(text, &place), *end = code;
    if (!code) {
        return error_set(error, "an invite is a link, or looks like 192.168.1.5:%d/CODE",
                         DEFAULT_PORT);
    }
    while (isalnum((unsigned char)*end)) end++;
    if (!parse_code(text_between(code, end), &invite->code)) {
        return error_set(error, "an invite ends with a code of %d letters and digits",
                         CODE_LETTERS);
    }
    return place_parse(place, DEFAULT_PORT, &invite->place, error);
}
