/* Both packings are a header of eight bytes, which gives the code's size, and then a mix of single
 * characters and copies of what came before. */
#include "formats/pico8/code.h"

#include "base/text.h"

enum { MARK_BYTES = 4, HEADER_BYTES = 8, CHARACTERS = 256 };

/* The lowest bit of each byte comes first. Past the end there are zeros. */
typedef struct {
    Bytes bytes;
    size_t taken;
} Bits;

static bool overran(const Bits *bits) {
    return bits->taken > bits->bytes.size * 8;
}

static size_t take(Bits *bits, int count) {
    size_t value = 0;
    for (int i = 0; i < count; i++) {
        size_t at = bits->taken++;
        if (!overran(bits)) value |= (size_t)(bits->bytes.data[at / 8] >> at % 8 & 1) << i;
    }
    return value;
}

static void put(Buffer *code, size_t character) {
    *buffer_extend(code, 1) = (uint8_t)character;
}

static bool copy(Buffer *code, size_t distance, size_t count) {
    if (distance == 0 || distance > code->size) return false;
    while (count-- > 0) put(code, code->data[code->size - distance]);
    return true;
}

/* Before PICO-8 0.2, a byte is a common character, comes before a rare one, or starts a copy. */
static bool unpack_old(Bits *bits, size_t size, Buffer *code) {
    static const char COMMON[] = "\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";
    while (code->size < size && !overran(bits)) {
        size_t first = take(bits, 8);
        if (first > 0 && first < sizeof COMMON) {
            put(code, (size_t)COMMON[first - 1]);
            continue;
        }
        size_t second = take(bits, 8);
        if (first == 0) {
            put(code, second);
        } else if (!copy(code, (first - sizeof COMMON) * 16 + second % 16, second / 16 + 2)) {
            return false;
        }
    }
    return true;
}

/* A character is its place in a list, whose front it then moves to. */
static bool unpack_character(Bits *bits, uint8_t recent[CHARACTERS], Buffer *code) {
    int width = 4;
    size_t place = 0;
    while (place < CHARACTERS && take(bits, 1)) place += (size_t)1 << width++;
    place += take(bits, width);
    if (place >= CHARACTERS) return false;
    uint8_t character = recent[place];
    memmove(recent + 1, recent, place);
    recent[0] = character;
    put(code, character);
    return true;
}

static bool unpack_run(Bits *bits, Buffer *code) {
    int width = !take(bits, 1) ? 15 : take(bits, 1) ? 5 : 10;
    size_t distance = take(bits, width) + 1, count = 3, part;
    if (width == 10 && distance == 1) { /* no copy would be written so: plain bytes follow */
        while ((part = take(bits, 8)) != 0) put(code, part);
        return true;
    }
    while ((part = take(bits, 3)) == 7) count += part;
    return copy(code, distance, count + part);
}

static bool unpack_new(Bits *bits, size_t size, Buffer *code) {
    uint8_t recent[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) recent[i] = (uint8_t)i;
    bool ok = true;
    while (ok && code->size < size && !overran(bits))
        ok = take(bits, 1) ? unpack_character(bits, recent, code) : unpack_run(bits, code);
    return ok;
}

/* Up to the first zero. */
static void append_as_utf8(Bytes code, Buffer *out) {
    static const char FROM_1[] = "¹²³⁴⁵⁶⁷⁸\t\nᵇᶜ\rᵉᶠ▮■□⁙⁘‖◀▶「」¥•、。゛゜";
    static const char FROM_127[] = "○█▒🐱⬇░✽●♥☉웃⌂⬅😐♪🅾◆…➡★⧗⬆ˇ∧❎▤▥"
                                   "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほま"
                                   "みむめもやゆよらりるれろわをんっゃゅょ"
                                   "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマ"
                                   "ミムメモヤユヨラリルレロワヲンッャュョ◜◝";
    static const char BUTTONS[] = "\x83\x8b\x8e\x91\x94", AS_EMOJI[] = "\xef\xb8\x8f";
    for (size_t i = 0; i < code.size && code.data[i] != 0; i++) {
        int character = code.data[i];
        if (character >= ' ' && character < 127) {
            put(out, (size_t)character);
            continue;
        }
        Bytes list = bytes_of(character < ' ' ? FROM_1 : FROM_127);
        utf8_take(&list, character - (character < ' ' ? 1 : 127));
        Bytes glyph = utf8_take(&list, 1);
        buffer_format(out, "%.*s%s", BYTES_ARGS(glyph), strchr(BUTTONS, character) ? AS_EMOJI : "");
    }
}

bool pico8_code_unpack(Bytes stored, Buffer *out) {
    bool is_old = memcmp(stored.data, ":c:\0", MARK_BYTES) == 0;
    if (!is_old && memcmp(stored.data, "\0pxa", MARK_BYTES) != 0) {
        append_as_utf8(stored, out);
        return true;
    }
    size_t size = (size_t)stored.data[MARK_BYTES] << 8 | stored.data[MARK_BYTES + 1];
    Bits bits = {bytes_after(stored, HEADER_BYTES)};
    Buffer code = {0};
    bool ok = (is_old ? unpack_old : unpack_new)(&bits, size, &code) && !overran(&bits);
    if (ok) append_as_utf8((Bytes){code.data, size}, out);
    buffer_free(&code);
    return ok;
}
