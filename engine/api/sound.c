/* Sounds, tones and music. A number outside its useful range is moved to the nearest end, since
 * carts compute them; NaN counts as the lowest. */
#include "api/api.h"
#include "api/args.h"
#include "base/maths.h"

static const double MAX_VOLUME = 4, MAX_SPEED = 16, MAX_PITCH_RATIO = 256;
static const double MIN_HERTZ = 1, MAX_HERTZ = SAMPLE_RATE / 2.0;
static const double MAX_FRAMES = 60 * 60 * FRAME_RATE, MAX_BEATS = 1e9;
static const double DEFAULT_TONE_FRAMES = 10;

enum { MAX_LISTED_NAMES = 40 };

static double within(double value, double low, double high) {
    return value > high ? high : value > low ? value : low;
}

static float semitones(double ratio) {
    return (float)(OCTAVE * maths_log2(ratio));
}

static Synth *synth_of(lua_State *L) {
    return &machine_of(L)->synth;
}

static const SoundBank *bank_of(lua_State *L) {
    return machine_of(L)->script.cart->sounds;
}

static _Noreturn void unknown_score(lua_State *L, ScoreKind kind, const char *name) {
    const SoundBank *bank = bank_of(L);
    int file = sound_bank_find_sample(bank, kind, bytes_of(name));
    if (file >= 0 && bank->samples[file].problem) api_error(L, "%s", bank->samples[file].problem);
    const char *dot = strrchr(name, '.');
    Bytes stem = {(const uint8_t *)name, dot ? (size_t)(dot - name) : 0};
    if (dot &&
        (sound_bank_find(bank, kind, stem) >= 0 || sound_bank_find_sample(bank, kind, stem) >= 0))
        api_error(L, "leave the \"%s\" out of \"%s\"", dot, name);
    luaL_Buffer known;
    luaL_buffinit(L, &known);
    for (int i = 0, listed = 0; i < bank->count && listed <= MAX_LISTED_NAMES; i++) {
        if (bank->scores[i].kind != kind) continue;
        luaL_addstring(&known, listed == 0 ? "; it has " : ", ");
        luaL_addstring(&known, listed++ < MAX_LISTED_NAMES ? bank->scores[i].name : "...");
    }
    luaL_pushresult(&known);
    api_error(L, "the cart has no %s/%s.%s%s", kind == SCORE_SOUND ? "sounds" : "music", name,
              kind == SCORE_SOUND ? "sound, .wav or .ogg" : "music or .ogg", lua_tostring(L, -1));
}

static int arg_score(lua_State *L, int index, ScoreKind kind) {
    Bytes name = arg_string(L, index);
    int score = sound_bank_find(bank_of(L), kind, name);
    if (score < 0) unknown_score(L, kind, (const char *)name.data);
    return score;
}

static int arg_sound_or_any(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? SOUND_ANY : arg_score(L, index, SCORE_SOUND);
}

static float arg_pitch(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TNUMBER) {
        return PITCH_A4 + semitones(within(arg_number(L, index), MIN_HERTZ, MAX_HERTZ) / HERTZ_A4);
    }
    float pitch;
    if (lua_type(L, index) != LUA_TSTRING) arg_type_error(L, index, "a frequency or a note's name");
    if (!pitch_from_name(arg_string(L, index), &pitch)) {
        arg_error(L, index, "must be a note such as \"C4\" or \"F#3\", not \"%s\"",
                  lua_tostring(L, index));
    }
    return pitch;
}

static bool has_option(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index)) return false;
    bool given = lua_getfield(L, index, name) != LUA_TNIL;
    lua_pop(L, 1);
    return given;
}

static float option_volume(lua_State *L, int index, double fallback) {
    return (float)within(option_number(L, index, "volume", fallback), 0, MAX_VOLUME);
}

static float option_transpose(lua_State *L, int index, float fallback) {
    if (!has_option(L, index, "pitch")) return fallback;
    double ratio = option_number(L, index, "pitch", 1);
    return semitones(within(ratio, 1 / MAX_PITCH_RATIO, MAX_PITCH_RATIO));
}

/* `given` is from arg_options, whose first name is "pan". A call without that option must not make
 * the string, or released replays would change. */
static float option_pan(lua_State *L, int index, uint32_t given, float fallback) {
    return given & 1 ? (float)within(option_number(L, index, "pan", 0), -1, 1) : fallback;
}

static MusicSettings option_settings(lua_State *L, int index, uint32_t given,
                                     MusicSettings fallback) {
    return (MusicSettings){
        .volume = option_volume(L, index, fallback.volume),
        .speed = (float)within(option_number(L, index, "speed", fallback.speed), 0, MAX_SPEED),
        .transpose = option_transpose(L, index, fallback.transpose),
        .pan = option_pan(L, index, given, fallback.pan),
    };
}

static int api_play_sound(lua_State *L) {
    int score = arg_score(L, 1, SCORE_SOUND);
    uint32_t given =
        arg_options(L, 2, (const char *const[]){"pan", "volume", "pitch", "loop", NULL});
    SoundSettings settings = {.volume = option_volume(L, 2, 1)};
    settings.transpose = option_transpose(L, 2, 0);
    settings.loop = option_flag(L, 2, "loop", false);
    settings.pan = option_pan(L, 2, given, 0);
    synth_play_sound(synth_of(L), bank_of(L), score, settings);
    return 0;
}

static int api_stop_sound(lua_State *L) {
    synth_stop_sound(synth_of(L), arg_sound_or_any(L, 1));
    return 0;
}

static int api_sound_playing(lua_State *L) {
    lua_pushboolean(L, synth_sound_playing(synth_of(L), arg_sound_or_any(L, 1)));
    return 1;
}

static int api_play_tone(lua_State *L) {
    Tone tone = {.pitch = arg_pitch(L, 1)};
    tone.frames = (float)within(arg_number_or(L, 2, DEFAULT_TONE_FRAMES), 0, MAX_FRAMES);
    uint32_t given =
        arg_options(L, 3, (const char *const[]){"pan", "wave", "volume", "duty", NULL});
    tone.pan = option_pan(L, 3, given, 0);
    tone.volume = option_volume(L, 3, 1);
    tone.duty = (float)within(option_number(L, 3, "duty", 50), 1, 99) / 100;
    const char *wave = option_string(L, 3, "wave", "pulse");
    if (!wave_from_name(bytes_of(wave), &tone.wave)) {
        api_error(L, "wave must be " WAVE_NAME_LIST ", not \"%s\"", wave);
    }
    synth_play_tone(synth_of(L), bank_of(L), tone);
    return 0;
}

static int api_play_music(lua_State *L) {
    int score = arg_score(L, 1, SCORE_MUSIC);
    uint32_t given = arg_options(
        L, 2,
        (const char *const[]){"pan", "volume", "pitch", "speed", "loop", "fade", "from", NULL});
    Music *music = &synth_of(L)->music;
    const Score *tune = &bank_of(L)->scores[score];
    bool loop = option_flag(L, 2, "loop", !tune->once);
    float fade = (float)within(option_number(L, 2, "fade", 0), 0, MAX_FRAMES);
    double from = within(option_number(L, 2, "from", 0), 0, MAX_BEATS) * tune->beat;
    MusicSettings settings = option_settings(L, 2, given, (MusicSettings){.volume = 1, .speed = 1});
    if (!music_is_on(music, score) || has_option(L, 2, "from")) {
        music_play(music, bank_of(L), score, from, loop, fade);
    }
    music->settings = settings;
    music->loop = loop;
    return 0;
}

static int api_adjust_music(lua_State *L) {
    Music *music = &synth_of(L)->music;
    uint32_t given =
        arg_options(L, 1, (const char *const[]){"pan", "volume", "pitch", "speed", NULL});
    music->settings = option_settings(L, 1, given, music->settings);
    return 0;
}

static int api_stop_music(lua_State *L) {
    music_stop(&synth_of(L)->music, (float)within(arg_number_or(L, 1, 0), 0, MAX_FRAMES));
    return 0;
}

static int api_music_position(lua_State *L) {
    const Music *music = &synth_of(L)->music;
    if (!music->playing) {
        lua_pushnil(L);
        return 1;
    }
    const Score *tune = &bank_of(L)->scores[music->playhead.score];
    lua_pushnumber(L, music->playhead.position / tune->beat);
    lua_pushstring(L, tune->name);
    return 2;
}

static void reload(lua_State *L, const Cart *old) {
    synth_rebind(synth_of(L), old->sounds, bank_of(L));
}

static const ApiEntry ENTRIES[] = {
    {"playSound", api_play_sound,
     "name: string, options?: {volume?: number, pitch?: number, pan?: number, loop?: boolean}", "",
     "Plays sounds/NAME.sound, .wav or .ogg. If it is looping already, changes its volume, pitch "
     "and pan."},
    {"stopSound", api_stop_sound, "name?: string", "",
     "Stops a sound; with no name, every sound and tone."},
    {"soundPlaying", api_sound_playing, "name?: string", "boolean",
     "Whether a sound is playing; with no name, whether any sound or tone is."},
    {"playTone", api_play_tone,
     "note: number|string, frames?: number, options?: {wave?: string, volume?: number, duty?: "
     "number, pan?: number}",
     "", "Plays a frequency in Hz, or a note such as \"C#4\", for 10 frames unless told."},
    {"playMusic", api_play_music,
     "name: string, options?: {volume?: number, pitch?: number, speed?: number, loop?: boolean, "
     "pan?: number, fade?: number, from?: number}",
     "",
     "Plays music/NAME.music or .ogg. If it is playing already it carries on, unless given a beat "
     "to start `from`."},
    {"adjustMusic", api_adjust_music,
     "options: {volume?: number, pitch?: number, speed?: number, pan?: number}", "",
     "Changes the playing tune. A speed of 0 pauses it."},
    {"stopMusic", api_stop_music, "fade?: number", "",
     "Stops the tune, fading out over this many frames."},
    {"musicPosition", api_music_position, "", "number?, string?",
     "The playing tune's beat, from 0 with a fraction, and its name; nil if there is none."},
    {0},
};

const ApiArea API_SOUND = {
    .title = "Sound",
    .introduction = "`volume`, `pitch` and `speed` are ratios: 1 is as written. "
                    "`pan` runs from -1, the left speaker alone, to 1. "
                    "[Sound and music](sound.md) describes the files.",
    .entries = ENTRIES,
    .reload = reload,
};
