#include "cli/play.h"

#include "host/headless/headless.h"
#include "timeline/replay.h"

enum { MAX_SCALE = 32 };

const Option SESSION_OPTIONS[] = {
    {"headless", NULL, "No window or sound, as fast as it can; seed 1, and a save in memory.", 0},
    {"frames", "N", "Stops after frame N.", 0},
    {"seed", "N", "The random seed.", 0},
    MEMORY_OPTION,
    FRAME_LIMIT_OPTION,
    {"save", "FILE", "The file that holds the save data.", 0},
    {"record", "FILE", "Writes a replay of the run.", 0},
    {"replay", "FILE", "Plays a replay.", 0},
    {"screenshot", "FILE.png", "Writes the last frame.", 0},
    {"gif", "FILE", "Writes the run as a GIF.", 0},
    {"wav", "FILE", "Writes the run's sound.", 0},
    {"stereo", NULL, "With --wav: two channels, not one.", 0},
    {"scale", "N", "The size of a pixel, in the window and in pictures.", 0},
    {"fullscreen", NULL, "Starts on the whole screen.", 0},
    {"mute", NULL, "Plays no sound.", 0},
    {"stats", NULL, "Prints frame times and memory on stderr at the end.", 0},
    {0},
};

bool limits_read(const Arguments *arguments, Limits *limits) {
    int64_t memory = 0, seconds = 0;
    bool read =
        argument_integer(arguments, "memory", MEMORY_MIB_MIN, MEMORY_MIB_MAX, &memory) &&
        argument_integer(arguments, "frame-limit", FRAME_SECONDS_MIN, FRAME_SECONDS_MAX, &seconds);
    *limits = (Limits){(int)memory, (int)seconds};
    return read;
}

bool session_options_read(const Arguments *arguments, SessionOptions *options) {
    int64_t frames = -1, scale = 0, seed = 1;
    if (!argument_integer(arguments, "frames", 0, MAX_REPLAY_FRAME, &frames) ||
        !argument_integer(arguments, "scale", 1, MAX_SCALE, &scale) ||
        !argument_integer(arguments, "seed", INT64_MIN, INT64_MAX, &seed)) {
        return false;
    }
    *options = (SessionOptions){
        .headless = argument_flag(arguments, "headless"),
        .fullscreen = argument_flag(arguments, "fullscreen"),
        .mute = argument_flag(arguments, "mute"),
        .stereo = argument_flag(arguments, "stereo"),
        .stats = argument_flag(arguments, "stats"),
        .profile = argument_flag(arguments, "profile"),
        .has_seed = argument_flag(arguments, "seed"),
        .seed = seed,
        .frames = (int)frames,
        .scale = (int)scale,
        .save = argument_text(arguments, "save"),
        .record = argument_text(arguments, "record"),
        .replay = argument_text(arguments, "replay"),
        .screenshot = argument_text(arguments, "screenshot"),
        .gif = argument_text(arguments, "gif"),
        .wav = argument_text(arguments, "wav"),
    };
    if (!options->stereo || options->wav) return limits_read(arguments, &options->limits);
    usage_error(arguments, "--stereo goes with --wav; the speakers are always in stereo");
    return false;
}

ExitStatus play(Session *first, Guide guide, const SessionOptions *options) {
    WindowOptions window = {options->scale, .fullscreen = options->fullscreen,
                            .mute = options->mute, .icon = options->icon};
    bool fine = options->headless ? headless_run(first) : window_run(first, guide, &window);
    return fine ? EXIT_DONE : EXIT_FAILED;
}
