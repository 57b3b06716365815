#include "host/sdl/sound.h"

#include "os/os.h"

enum { DEVICE_BLOCK = 512 }; /* samples: 12 ms */
enum { DRAIN_STEP_MS = 10, DRAIN_LIMIT_MS = 250 };
enum { RETRY_SECONDS = 2 };

static void fill_block(void *queue, Uint8 *out, int bytes) {
    sound_queue_pull(queue, (int16_t *)out, bytes / (int)sizeof(int16_t[SOUND_CHANNELS]));
}

bool sound_open(Sound *sound) {
    sound->wanted = true;
    if (!SDL_WasInit(SDL_INIT_AUDIO) && SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    /* With nothing plugged in, SDL would hold up the game for eight seconds while it waits. */
    if (OS_IS_WINDOWS && SDL_GetNumAudioDevices(false) == 0) {
        SDL_SetError("there is no sound device");
        return false;
    }
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = SOUND_CHANNELS,
                            .samples = DEVICE_BLOCK,
                            .callback = fill_block,
                            .userdata = &sound->queue};
    SDL_AudioSpec got;
    /* The queue resamples anyway, so it takes the device's own rate and saves a second pass. */
    int flexible = SDL_AUDIO_ALLOW_FREQUENCY_CHANGE | SDL_AUDIO_ALLOW_SAMPLES_CHANGE;
    sound->device = SDL_OpenAudioDevice(NULL, false, &wanted, &got, flexible);
    if (!sound->device) return false;
    /* Otherwise, while a server restarts, SDL would take the card that the server needs. */
    SDL_SetHint("SDL_AUDIODRIVER", SDL_GetCurrentAudioDriver());
    sound_queue_init(&sound->queue, got.freq, got.samples);
    SDL_PauseAudioDevice(sound->device, false);
    return true;
}

void sound_drain(Sound *sound) {
    bool audible = sound->device != 0;
    for (int waited = 0; audible && waited < DRAIN_LIMIT_MS; waited += DRAIN_STEP_MS) {
        SDL_LockAudioDevice(sound->device);
        audible = sound->queue.last[0] != 0 || sound->queue.last[1] != 0;
        SDL_UnlockAudioDevice(sound->device);
        if (audible) SDL_Delay(DRAIN_STEP_MS);
    }
}

void sound_close(Sound *sound) {
    if (sound->device) SDL_CloseAudioDevice(sound->device);
    sound->device = 0;
}

void sound_play(Sound *sound, const SoundFrame *frame) {
    if (!sound->device) return;
    SDL_LockAudioDevice(sound->device);
    sound_queue_push(&sound->queue, frame);
    SDL_UnlockAudioDevice(sound->device);
}

/* SDL keeps a lost device open and swallows its sound, so it must be closed and opened anew. */
void sound_event(Sound *sound, const SDL_Event *event) {
    bool added = event->type == SDL_AUDIODEVICEADDED;
    if ((!added && event->type != SDL_AUDIODEVICEREMOVED) || event->adevice.iscapture) return;
    if (added ? sound->device != 0 : event->adevice.which != sound->device) return;
    sound_close(sound);
    sound_open(sound);
}

/* SDL connects to a server only as its sound starts, so that must be stopped and started again.
 * No device is opened unless one is listed, since ALSA fills the terminal at each failure. */
void sound_keep_trying(Sound *sound, double now) {
    if (sound->device || !sound->wanted || now < sound->next_try) return;
    sound->next_try = now + RETRY_SECONDS;
    if (SDL_WasInit(SDL_INIT_AUDIO)) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(false) > 0)
        sound_open(sound);
}
