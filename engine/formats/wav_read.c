/* A WAV file is a list of chunks, each a name of four letters, a size and that many bytes. "fmt "
 * says how the frames in "data" are stored, and "smpl" may mark a loop. */
#include "formats/wav.h"

#include "base/wire.h"

#include <assert.h>

enum {
    FORMAT_PCM = 1,
    FORMAT_FLOAT = 3,
    FORMAT_A_LAW = 6,
    FORMAT_MU_LAW = 7,
    FORMAT_EXTENDED = 0xfffe
};

/* Where each field lies in its chunk. */
enum { AT_FORMAT = 0, AT_CHANNELS = 2, AT_RATE = 4, AT_BLOCK = 12, AT_BITS = 14 };
enum { AT_SPEAKERS = 20, AT_TRUE_FORMAT = 24, PLAIN_FORMAT_SIZE = 16 };
enum { AT_LOOP_COUNT = 28, AT_LOOP_START = 44, AT_LOOP_LAST = 48 };

/* A program that writes to a pipe cannot know the size, and claims at least this. */
static const uint64_t UNKNOWN_SIZE = 0x7fff0000;

typedef struct {
    Bytes format, data, loops;
} Chunks;

static bool find_chunks(Bytes file, Chunks *chunks, Error *error) {
    Bytes name, body;
    uint64_t size;
    if (!wire_take_bytes(&file, 8, &name) || !wire_take_bytes(&file, 4, &name) ||
        !bytes_is(name, "WAVE")) {
        return error_set(error, "not a WAV file, or one that is cut short");
    }
    while (wire_take_bytes(&file, 4, &name) && wire_take(&file, 4, &size)) {
        bool is_data = bytes_is(name, "data") && !chunks->data.data;
        if (is_data && size >= UNKNOWN_SIZE) size = file.size;
        if (!wire_take_bytes(&file, size, &body)) {
            if (!is_data) break;
            return error_set(error, "the file is cut short: it has %zu of its %zu bytes of sound",
                             file.size, (size_t)size);
        }
        if (is_data) chunks->data = body;
        if (bytes_is(name, "fmt ")) chunks->format = body;
        if (bytes_is(name, "smpl")) chunks->loops = body;
        wire_take_bytes(&file, size % 2, &body);
    }
    return (chunks->format.size >= PLAIN_FORMAT_SIZE && chunks->data.data) ||
           error_set(error, "the file is damaged or cut short: it has no '%s' chunk",
                     chunks->format.size < PLAIN_FORMAT_SIZE ? "fmt" : "data");
}

/* Each gives one value in 16 bits' range, from `size` bytes. */
typedef int32_t Decoder(const uint8_t *bytes, int size);

static int32_t from_integer(const uint8_t *bytes, int size) {
    if (size == 1) return (bytes[0] - 128) * 256;
    int32_t high = (int16_t)(bytes[size - 2] | bytes[size - 1] << 8);
    return size > 2 && bytes[size - 3] >= 128 ? high + 1 : high;
}

static int32_t from_float(const uint8_t *bytes, int size) {
    float single;
    double value;
    memcpy(size == sizeof single ? (void *)&single : &value, bytes, (size_t)size);
    if (size == sizeof single) value = single;
    value = value > 1 ? 1 : value >= -1 ? value : value < -1 ? -1 : 0; /* NaN is silence */
    return (int32_t)(value * -INT16_MIN + (value < 0 ? -0.5 : 0.5));
}

/* The telephone's two codes (G.711) are a sign, an exponent of 3 bits and a fraction of 4. */
static int32_t from_a_law(const uint8_t *bytes, int size) {
    (void)size;
    int code = *bytes ^ 0x55, exponent = code >> 4 & 7, value = (code & 15) << 4 | 8;
    if (exponent > 0) value = (value | 256) << (exponent - 1);
    return code & 128 ? value : -value;
}

static int32_t from_mu_law(const uint8_t *bytes, int size) {
    enum { BIAS = 132 };
    (void)size;
    int code = *bytes ^ 0xff, value = ((((code & 15) << 3) + BIAS) << (code >> 4 & 7)) - BIAS;
    return code & 128 ? -value : value;
}

static Decoder *choose_decoder(int format, int size, Error *error) {
    if (format == FORMAT_PCM && size >= 1 && size <= 4) return from_integer;
    if (format == FORMAT_FLOAT && (size == 4 || size == 8)) return from_float;
    if (format == FORMAT_A_LAW && size == 1) return from_a_law;
    if (format == FORMAT_MU_LAW && size == 1) return from_mu_law;
    enum { MICROSOFT_ADPCM = 2, IMA_ADPCM = 0x11, GSM = 0x31, MP3 = 0x55 };
    const char *kind = format == MICROSOFT_ADPCM || format == IMA_ADPCM ? "ADPCM"
                       : format == GSM                                  ? "GSM"
                       : format == MP3                                  ? "MP3"
                                                                        : "in an unusual encoding";
    error_set(error, "its sound is %s, which Cairn does not read; save it as 16-bit PCM", kind);
    return NULL;
}

/* The channels are those of the set bits of `speakers`, in order, or else the usual ones. */
static Downmix choose_downmix(int channels, uint64_t speakers) {
    static const char BY_BIT[] = "LRCClrLRClrClCrlCr";
    static const char *const USUAL[] = {"C",     "LR",     "LRC",     "LRlr",
                                        "LRClr", "LRCClr", "LRCCClr", "LRCClrlr"};
    char places[MAX_SAMPLE_CHANNELS + 1] = {0};
    int count = 0;
    for (int bit = 0; BY_BIT[bit] && count < channels; bit++) {
        if (speakers >> bit & 1) places[count++] = BY_BIT[bit];
    }
    return downmix_of(count == channels ? places : USUAL[channels - 1]);
}

Sample *wav_read(Bytes file, size_t room, Error *error) {
    Chunks chunks = {0};
    if (!find_chunks(file, &chunks, error)) return NULL;
    bool extended = wire_at(chunks.format, AT_FORMAT, 2) == FORMAT_EXTENDED;
    int format = (int)wire_at(chunks.format, extended ? AT_TRUE_FORMAT : AT_FORMAT, 2);
    int channels = (int)wire_at(chunks.format, AT_CHANNELS, 2);
    int size = ((int)wire_at(chunks.format, AT_BITS, 2) + 7) / 8;
    Decoder *decode = choose_decoder(format, size, error);
    if (!decode) return NULL;
    if (wire_at(chunks.format, AT_BLOCK, 2) != (uint64_t)channels * (uint64_t)size) {
        error_set(error, "the file is damaged: its depth and channels do not fit its frames' size");
        return NULL;
    }
    int64_t length = (int64_t)chunks.data.size / int_max(channels * size, 1);
    Sample *sample = sample_create((int64_t)wire_at(chunks.format, AT_RATE, 4), channels, length,
                                   false, room, error);
    if (!sample) return NULL;

    Downmix downmix =
        choose_downmix(channels, extended ? wire_at(chunks.format, AT_SPEAKERS, 4) : 0);
    const uint8_t *in = chunks.data.data;
    assert(in);
    for (int i = 0; i < sample->length; i++) {
        int32_t values[MAX_SAMPLE_CHANNELS];
        for (int c = 0; c < channels; c++, in += size) values[c] = decode(in, size);
        downmix_frame(&downmix, values, &sample->frames[i * sample->channels]);
    }
    if (wire_at(chunks.loops, AT_LOOP_COUNT, 4) > 0) {
        sample_mark_loop(sample, (int64_t)wire_at(chunks.loops, AT_LOOP_START, 4),
                         (int64_t)wire_at(chunks.loops, AT_LOOP_LAST, 4) + 1);
    }
    sample_finish(sample);
    return sample;
}
