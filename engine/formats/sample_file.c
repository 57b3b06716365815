#include "formats/sample_file.h"

#include "base/text.h"
#include "formats/ogg.h"
#include "formats/wav.h"

/* How the files start that are most often given these names by mistake. */
static const struct {
    const char *start, *kind;
} OTHER_KINDS[] = {
    {"RIFF", "a WAV"},      {"OggS", "an Ogg"},  {"ID3", "an MP3"},
    {"\xff\xfb", "an MP3"}, {"fLaC", "a FLAC"},  {"FORM", "an AIFF"},
    {"MThd", "a MIDI"},     {"RF64", "an RF64"}, {"RIFX", "a big-endian WAV"},
};

static void explain(Bytes file, const char *wanted, Error *error) {
    error_set(error, file.size == 0 ? "the file is empty, and so not %s" : "not %s file", wanted);
    for (size_t i = 0; i < COUNT_OF(OTHER_KINDS); i++) {
        if (!bytes_start_with(file, OTHER_KINDS[i].start)) continue;
        error_set(error, "this is %s file under another name; save it as %s", OTHER_KINDS[i].kind,
                  wanted);
    }
}

Sample *sample_file_read(const char *name, Bytes file, size_t room, Error *error) {
    bool is_ogg = text_ends_with(name, ".ogg");
    Sample *sample = NULL;
    if (!bytes_start_with(file, is_ogg ? "OggS" : "RIFF")) {
        explain(file, is_ogg ? "an Ogg Vorbis" : "a plain WAV", error);
    } else if (is_ogg) {
        sample = ogg_read(file, text_starts_with(name, "music/"), room, error);
    } else {
        sample = wav_read(file, room, error);
    }
    if (!sample) error_set(error, "%s: %s", name, error->message);
    return sample;
}

bool sample_file_is_foreign(const char *name, Error *why) {
    static const char *const ENDINGS[] = {".mp3", ".flac", ".aif", ".aiff", ".m4a", ".opus",
                                          ".oga", ".mid",  ".mod", ".xm",   ".it",  ".s3m"};
    bool is_music = text_starts_with(name, "music/");
    if (!is_music && !text_starts_with(name, "sounds/")) return false;
    bool foreign = is_music && text_ends_with(name, ".wav");
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) foreign |= text_ends_with(name, ENDINGS[i]);
    if (foreign) {
        error_set(why, "%s: this format is not read%s; save it as %s", name,
                  is_music ? " as music" : "", is_music ? ".ogg (Vorbis)" : ".wav or .ogg");
    }
    return foreign;
}
