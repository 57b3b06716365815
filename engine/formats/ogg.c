/* The file's pages are checked and cut into packets once, and each packet's place in the sound is
 * noted. A packet's sound depends only on it and the one before, so decoding can then start
 * anywhere and gives the same values however it got there. */
#include "formats/ogg.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/ogg_codebooks.h"

#include <stdlib.h>
#include <tremor/ivorbiscodec.h>

enum {
    HEADER_PACKETS = 3,
    FRACTION_BITS = 9, /* of Tremor's values, below the 16 */
    BLOCK_FRAMES = 2048,
    CACHED_BLOCKS = 8,
    DECODER_BYTES = 512 * KIB, /* about what Tremor's tables and the cached blocks take */
    MAX_FRAMES = MAX_SAMPLE_RATE * MAX_SAMPLE_SECONDS,
    MAX_TEMPO = 1000,
};

typedef struct {
    uint32_t offset, size;
    int end; /* the frames that it and those before it give */
} Packet;

typedef struct {
    int number; /* from 1; 0 while it is empty */
    uint64_t last_used;
    int16_t values[BLOCK_FRAMES * 2];
} Block;

typedef struct {
    vorbis_info info;
    vorbis_comment comments;
    vorbis_dsp_state state;
    vorbis_block work;
    bool started; /* the last two are set up */
    Downmix downmix;
    Buffer data, packets;
    int current; /* the packet whose sound `state` holds, or -1 */
    int skipped; /* frames at the start that are not to be heard */
    Block blocks[CACHED_BLOCKS];
    uint64_t reads;
} Decoder;

static void close_decoder(void *user) {
    Decoder *decoder = user;
    if (decoder->started) {
        vorbis_block_clear(&decoder->work);
        vorbis_dsp_clear(&decoder->state);
    }
    vorbis_comment_clear(&decoder->comments);
    vorbis_info_clear(&decoder->info);
    buffer_free(&decoder->data);
    buffer_free(&decoder->packets);
    free(decoder);
}

/* ---- Decoding ---- */

static const Packet *packets_of(const Decoder *decoder) {
    return (const Packet *)decoder->packets.data;
}

/* The first that ends after this frame, or the number of packets if none does. */
static int find_packet(const Decoder *decoder, int frame) {
    int low = 0, high = (int)(decoder->packets.size / sizeof(Packet));
    while (low < high) {
        int middle = (low + high) / 2;
        if (packets_of(decoder)[middle].end > frame) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static void feed(Decoder *decoder, int index) {
    const Packet *packet = &packets_of(decoder)[index];
    ogg_packet given = {decoder->data.data + packet->offset, (long)packet->size, .granulepos = -1};
    vorbis_synthesis_read(&decoder->state, vorbis_synthesis_pcmout(&decoder->state, NULL));
    if (vorbis_synthesis(&decoder->work, &given) != 0 ||
        vorbis_synthesis_blockin(&decoder->state, &decoder->work) != 0) {
        vorbis_synthesis_restart(&decoder->state);
    }
    decoder->current = index;
}

/* A packet's sound, for each channel; NULL if it cannot be decoded. The first packet has none. */
static ogg_int32_t **sound_of(Decoder *decoder, int index) {
    if (decoder->current != index && decoder->current != index - 1) {
        vorbis_synthesis_restart(&decoder->state);
        feed(decoder, index - 1);
    }
    if (decoder->current != index) feed(decoder, index);
    ogg_int32_t **channels;
    int expected = packets_of(decoder)[index].end - packets_of(decoder)[index - 1].end;
    return vorbis_synthesis_pcmout(&decoder->state, &channels) == expected ? channels : NULL;
}

/* Leaves `out` as it is where there is no sound. */
static void decode(Decoder *decoder, int first, int count, int16_t *out) {
    int at = first + decoder->skipped, end = at + count, width = int_min(decoder->info.channels, 2);
    int packet_count = (int)(decoder->packets.size / sizeof(Packet));
    for (int index = find_packet(decoder, at); at < end && index < packet_count; index++) {
        ogg_int32_t **channels = sound_of(decoder, index);
        const Packet *packet = &packets_of(decoder)[index];
        for (; at < end && at < packet->end; at++, out += width) {
            if (!channels) continue;
            int32_t values[MAX_SAMPLE_CHANNELS];
            for (int c = 0; c < decoder->info.channels; c++) {
                values[c] = channels[c][at - packet[-1].end] >> FRACTION_BITS;
            }
            downmix_frame(&decoder->downmix, values, out);
        }
    }
}

static const int16_t *read_stream(void *user, int first, int *count) {
    Decoder *decoder = user;
    int number = first / BLOCK_FRAMES + 1, within = first % BLOCK_FRAMES;
    Block *block = decoder->blocks;
    for (Block *other = block; other < decoder->blocks + CACHED_BLOCKS && block->number != number;
         other++) {
        if (other->number == number || other->last_used < block->last_used) block = other;
    }
    if (block->number != number) {
        memset(block->values, 0, sizeof block->values);
        decode(decoder, first - within, BLOCK_FRAMES, block->values);
        block->number = number;
    }
    block->last_used = ++decoder->reads;
    *count = BLOCK_FRAMES - within;
    return &block->values[within * int_min(decoder->info.channels, 2)];
}

/* ---- Reading the pages ---- */

typedef struct {
    Decoder *decoder;
    ogg_stream_state stream;
    bool found, ended; /* the Vorbis stream; a file may hold others beside it */
    int headers;
    int last_size;  /* of the last packet's window */
    int frames;     /* that the packets give */
    int64_t length; /* as the pages have it; -1 until one has told */
    int64_t origin; /* what the pages call the first frame that is heard */
    size_t memory, room;
    Error *error;
} Reader;

static bool damaged(Reader *reader) {
    return error_set(reader->error, "the file is damaged");
}

/* A packet that carries a time tells how much of the start and the end is only padding. */
static void note_time(Reader *reader, const ogg_packet *packet) {
    if (packet->granulepos < 0) return;
    if (reader->length < 0 && packet->granulepos > reader->frames) {
        reader->origin = packet->granulepos - reader->frames;
    } else if (reader->length < 0 && !packet->e_o_s) {
        reader->decoder->skipped = reader->frames - (int)packet->granulepos;
    }
    reader->length = packet->granulepos > reader->origin ? packet->granulepos - reader->origin : 0;
}

static bool take_packet(Reader *reader, ogg_packet *packet) {
    Decoder *decoder = reader->decoder;
    if (reader->headers < HEADER_PACKETS) {
        if (++reader->headers == HEADER_PACKETS && !ogg_codebooks_are_sane(packet))
            return damaged(reader);
        return vorbis_synthesis_headerin(&decoder->info, &decoder->comments, packet) == 0 ||
               damaged(reader);
    }
    int size = (int)vorbis_packet_blocksize(&decoder->info, packet);
    if (size > 0) { /* players pass over a packet that holds no sound */
        if (reader->last_size > 0) reader->frames += (reader->last_size + size) / 4;
        reader->last_size = size;
        if (reader->frames > MAX_FRAMES)
            return error_set(reader->error, "it is over the limit of an hour");
        Packet kept = {(uint32_t)decoder->data.size, (uint32_t)packet->bytes, reader->frames};
        if (!sample_charge(&reader->memory, kept.size + sizeof kept, reader->room, reader->error))
            return false;
        buffer_append(&decoder->data, packet->packet, kept.size);
        buffer_append(&decoder->packets, &kept, sizeof kept);
    }
    note_time(reader, packet);
    return true;
}

static bool take_page(Reader *reader, ogg_page *page) {
    Bytes body = {page->body, (size_t)page->body_len};
    if (ogg_page_bos(page) && bytes_start_with(body, "\1vorbis")) {
        if (reader->found) {
            return error_set(reader->error,
                             "it is several recordings joined together; save it again as one");
        }
        reader->found = ogg_stream_init(&reader->stream, ogg_page_serialno(page)) == 0;
    }
    if (!reader->found || ogg_page_serialno(page) != reader->stream.serialno) return true;
    if (ogg_stream_pagein(&reader->stream, page) != 0) return damaged(reader);
    reader->ended |= ogg_page_eos(page) != 0;
    ogg_packet packet;
    for (int got; (got = ogg_stream_packetout(&reader->stream, &packet)) != 0;) {
        if (got < 0 ? !damaged(reader) : !take_packet(reader, &packet)) return false;
    }
    return true;
}

static bool explain_no_vorbis(Bytes file, Error *error) {
    enum { FIRST_PAGE = 64 };
    Bytes start = {file.data, size_min(file.size, FIRST_PAGE)};
    const char *codec = bytes_find(start, "OpusHead") ? "Opus"
                        : bytes_find(start, "FLAC")   ? "FLAC"
                                                      : NULL;
    return codec ? error_set(error,
                             "its sound is %s, which Cairn does not read; save it as Ogg Vorbis",
                             codec)
                 : error_set(error, "the file is damaged, or has no Vorbis sound in it");
}

/* Whatever follows the last page, such as a music player's tag, is passed over. */
static bool read_pages(Reader *reader, Bytes file) {
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    char *room = ogg_sync_buffer(&sync, (long)file.size);
    if (room) memcpy(room, file.data, file.size);
    ogg_sync_wrote(&sync, (long)file.size);
    ogg_page page;
    long size = 0;
    bool ok = true;
    while (ok && (size = ogg_sync_pageseek(&sync, &page)) > 0) ok = take_page(reader, &page);
    ogg_sync_clear(&sync);
    if (!ok) return false;
    if (!reader->found) return explain_no_vorbis(file, reader->error);
    if (reader->ended) return reader->headers == HEADER_PACKETS || damaged(reader);
    return size < 0 ? damaged(reader) : error_set(reader->error, "the file is cut short");
}

/* ---- The sample ---- */

/* -1 if the file has no such comment, or it is no number. */
static double number_in(Decoder *decoder, const char *name) {
    const char *text = vorbis_comment_query(&decoder->comments, (char *)name, 0);
    double number;
    bool valid = text && text_to_number(text_trim(bytes_of(text)), &number);
    return valid && number >= 0 && number <= MAX_FRAMES ? number : -1;
}

static void read_comments(Decoder *decoder, Sample *sample) {
    double start = number_in(decoder, "LOOPSTART"), span = number_in(decoder, "LOOPLENGTH");
    double end = span > 0 ? start + span : number_in(decoder, "LOOPEND");
    sample_mark_loop(sample, (int64_t)start, end > 0 ? (int64_t)end : sample->length);
    double tempo = number_in(decoder, "BPM");
    if (tempo >= 1 && tempo <= MAX_TEMPO) sample->tempo = tempo;
}

static bool start_decoder(Reader *reader) {
    static const char *const PLACES[] = {"C",     "LR",     "LCR",     "LRlr",
                                         "LCRlr", "LCRlrC", "LCRlrCC", "LCRlrlrC"};
    Decoder *decoder = reader->decoder;
    if (vorbis_synthesis_init(&decoder->state, &decoder->info) != 0) return damaged(reader);
    vorbis_block_init(&decoder->state, &decoder->work);
    decoder->started = true;
    decoder->current = -1;
    decoder->downmix = downmix_of(PLACES[decoder->info.channels - 1]);
    return true;
}

static Sample *open_sample(Reader *reader, Bytes file, bool streamed) {
    Decoder *decoder = reader->decoder;
    if (!read_pages(reader, file)) return NULL;
    int64_t length = reader->frames - decoder->skipped;
    if (reader->length >= 0 && reader->length < length) length = reader->length;
    Sample *sample = sample_create(decoder->info.rate, decoder->info.channels, length, streamed,
                                   reader->room, reader->error);
    size_t kept = streamed ? reader->memory + DECODER_BYTES : 0;
    if (sample && sample_charge(&sample->memory, kept, reader->room, reader->error) &&
        start_decoder(reader)) {
        return sample;
    }
    sample_release(sample);
    return NULL;
}

Sample *ogg_read(Bytes file, bool streamed, size_t room, Error *error) {
    Decoder *decoder = memory_alloc(1, sizeof *decoder);
    vorbis_info_init(&decoder->info);
    vorbis_comment_init(&decoder->comments);
    Reader reader = {decoder, .length = -1, .room = room, .error = error};
    Sample *sample = open_sample(&reader, file, streamed);
    ogg_stream_clear(&reader.stream);
    if (sample) read_comments(decoder, sample);
    if (sample && streamed) {
        sample->stream = (SampleStream){read_stream, close_decoder, decoder};
    } else {
        if (sample) decode(decoder, 0, sample->length, sample->frames);
        close_decoder(decoder);
    }
    if (sample) sample_finish(sample);
    return sample;
}
