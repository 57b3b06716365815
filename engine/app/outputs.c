#include "app/outputs.h"

#include "base/text.h"
#include "os/os.h"
#include "os/terminal.h"
#include "storage/atomic.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

SessionOptions session_options_later(const SessionOptions *first) {
    return (SessionOptions){.has_seed = first->has_seed,
                            .seed = first->seed,
                            .limits = first->limits,
                            .frames = -1,
                            .stats = first->stats,
                            .profile = first->profile};
}

/* ---- The game's hooks ---- */

static void on_print(void *user, Bytes text) {
    Outputs *outputs = user;
    if (outputs->echo) buffer_append(outputs->echo, text.data, text.size);
    const SessionOptions *options = &outputs->options;
    if (options->listener.hear) options->listener.hear(options->listener.user, text, false);
    if (options->listener.hear || outputs->stdout_lost) return;
    /* A pipe or a file gets the very bytes. */
    bool written = outputs->prints_to_terminal
                       ? terminal_write(stdout, text)
                       : fwrite(text.data, 1, text.size, stdout) == text.size;
    if (written && fflush(stdout) == 0) return;
    fprintf(stderr, "cairn: standard output: %s\n", strerror(errno));
    outputs->stdout_lost = true;
    outputs->session->stopping = !outputs->echo; /* unless someone else still reads it */
}

static void on_warn(void *user, Bytes lines) {
    const SessionOptions *options = &((Outputs *)user)->options;
    if (options->listener.hear) {
        options->listener.hear(options->listener.user, lines, true);
    } else {
        terminal_warn(NULL, lines);
    }
}

static bool on_load(void *user, const CartInfo *info, Buffer *save, Error *error) {
    Outputs *outputs = user;
    return saver_load(&outputs->saver, outputs->options.save, &outputs->source, info, save, error);
}

static void on_store(void *user, Bytes save) {
    saver_store(&((Outputs *)user)->saver, save);
}

static void on_frame_seen(void *user, const Shot *picture) {
    recording_add_picture(((Outputs *)user)->gif, picture);
}

static void on_frame_heard(void *user, const SoundFrame *frame) {
    Outputs *outputs = user;
    if (outputs->wav) recording_add_sound(outputs->wav, frame);
    /* Online, most frames have run some time before they get here. */
    bool offline = outputs->session->game->options.player_count == 0;
    if (outputs->options.stats && offline)
        stats_add(&outputs->stats, outputs->session->game->console);
}

/* A failing save is told again every so often, since the player can do something about it. */
static void keep_up(void *user, Shell *shell) {
    enum { REMINDER_TICKS = 20 * FRAME_RATE };
    Outputs *outputs = user;
    saver_write_if_due(&outputs->saver);
    SaverState state = outputs->saver.state, told = outputs->save_state_told;
    if (!shell || (state == told && (state != SAVER_FAILING || --outputs->reminder_ticks > 0)))
        return;
    outputs->save_state_told = state;
    outputs->reminder_ticks = REMINDER_TICKS;
    if (state == SAVER_FAILING) {
        shell_notify(shell, NOTICE_TROUBLE, "Not saved yet, and still trying.\n%s",
                     outputs->saver.trouble.message);
    } else if (state == SAVER_OUSTED) {
        shell_notify(shell, NOTICE_TROUBLE,
                     "Another copy of this game has saved, so this one does not. "
                     "Close that one, and restart this one.");
    } else if (told == SAVER_FAILING) {
        shell_notify(shell, NOTICE_PLAIN, "Saved");
    }
}

/* ---- Opening and closing ---- */

static bool read_replay(Outputs *outputs, Error *error) {
    const char *path = outputs->options.replay;
    Buffer text = {0};
    bool read = file_read(path, MAX_REPLAY_BYTES, &text, error) &&
                replay_parse(&outputs->replay, path, buffer_bytes(&text), error);
    buffer_free(&text);
    if (outputs->options.has_seed) outputs->replay.seed = outputs->options.seed;
    if (read && outputs->replay.edited) {
        fprintf(stderr,
                "%s: warning: it was recorded across an edit, so it may not reproduce "
                "the run\n",
                path);
    }
    return read;
}

/* Refuses an output that would replace a file of the cart, other than a test's replay, the label or
 * an earlier screenshot. If the cart cannot be read, it refuses any file that could be the cart's.
 */
static bool check_spares_cart(const CartSource *source, const char *output, Error *error) {
    char *path = output ? os_real_path(output) : NULL;
    const char *name = path ? path_within(path, source->path) : NULL;
    CartRole role = name ? cart_role(name) : ROLE_NONE;
    bool spared =
        !name ||
        (*name && (role == ROLE_NONE || (role == ROLE_TEST && !text_ends_with(name, ".lua"))));
    free(path);
    if (spared) return true;
    Archive archive;
    if (!cart_read_archive(source, SELECT_TO_RUN, &archive, error))
        return error_set(error, "%s: is part of the cart, so it was not replaced", output);
    spared = cart_check_not_replaced(output, source, &archive.files, error);
    cart_files_free(&archive.files);
    return spared;
}

static bool open_recordings(Outputs *outputs, Error *error) {
    const SessionOptions *options = &outputs->options;
    const char *const paths[] = {options->record, options->screenshot, options->gif, options->wav,
                                 options->save};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (!check_spares_cart(&outputs->source, paths[i], error)) return false;
    }
    if (options->record && !file_check_writable(options->record, error)) return false;
    if (options->screenshot && !file_check_writable(options->screenshot, error)) return false;
    int scale = int_max(options->scale, 1);
    if (options->gif && !(outputs->gif = recording_start_gif(options->gif, scale, error)))
        return false;
    return !options->wav ||
           (outputs->wav = recording_start_wav(options->wav, options->stereo, error));
}

static bool create_game(Outputs *outputs, Error *error) {
    const SessionOptions *given = &outputs->options;
    bool fresh_seed = !given->has_seed && !given->headless && !given->replay;
    bool ends_with_replay = given->headless && given->replay && given->frames < 0;
    GameOptions options = {
        .console.clock = given->stats && given->headless ? os_cpu_time : os_now,
        .console.reloads = outputs->session->reloads,
        .seed = fresh_seed ? (int64_t)((os_now() ^ (uint64_t)time(NULL)) % INT32_MAX) : given->seed,
        .reseed = fresh_seed,
        .frames = ends_with_replay ? outputs->replay.end : given->frames,
        .replay = given->replay ? &outputs->replay : NULL,
        .limits = given->limits,
        .hold_replay = given->headless,
        .unheard = given->headless && !given->wav && !given->stats,
    };
    /* Watching a replay leaves the player's own save alone. */
    bool on_disk = given->save || (!given->headless && !given->replay);
    GameHooks hooks = {
        .user = outputs,
        .print = on_print,
        .warn = on_warn,
        .load = on_disk ? on_load : NULL,
        .store = on_store,
        .frame_seen = outputs->gif ? on_frame_seen : NULL,
        .frame_heard = on_frame_heard,
    };
    outputs->session->game = game_create(&options, &hooks, error);
    if (!outputs->session->game) return false;
    if (given->profile) {
        outputs->profile = profile_create();
        profile_watch(outputs->profile, outputs->session->game->console);
    }
    return true;
}

void outputs_abandon(Outputs *outputs) {
    recording_abandon(outputs->gif);
    recording_abandon(outputs->wav);
    game_destroy(outputs->session->game);
    profile_destroy(outputs->profile);
    replay_free(&outputs->replay);
    saver_free(&outputs->saver);
}

bool outputs_open(Outputs *outputs, Session *session, const SessionOptions *options,
                  const CartSource *source, Error *error) {
    *outputs = (Outputs){session, .options = *options, .source = *source};
    outputs->saver.keeps_backup = session->reloads;
    session->upkeep = keep_up;
    session->upkeep_user = outputs;
    outputs->prints_to_terminal = os_is_terminal(stdout);
    if ((!options->replay || read_replay(outputs, error)) && open_recordings(outputs, error) &&
        create_game(outputs, error)) {
        return true;
    }
    outputs_abandon(outputs);
    return false;
}

bool outputs_write_replay(const Outputs *outputs, const char *path, Error *error) {
    Buffer text = {0};
    replay_format(&outputs->session->game->log, &text);
    bool written = file_write(path, buffer_bytes(&text), error);
    buffer_free(&text);
    return written;
}

static bool write_screenshot(Outputs *outputs, Error *error) {
    const Shot *picture = game_picture(outputs->session->game);
    return outputs->session->game->state == GAME_FAILED ||
           screenshot_write(outputs->options.screenshot, picture,
                            int_max(outputs->options.scale, 1), error);
}

/* Each is tried, whatever became of the others. A run that failed keeps what led up to that. */
static bool write_recordings(Outputs *outputs) {
    const SessionOptions *options = &outputs->options;
    Game *game = outputs->session->game;
    Error error;
    int failures = 0;
    if (options->record && game->boots > 0 &&
        !outputs_write_replay(outputs, options->record, &error)) {
        failures += !terminal_report(&error);
    }
    if (!game->booted) return failures == 0;
    if (options->screenshot && !write_screenshot(outputs, &error))
        failures += !terminal_report(&error);
    if (outputs->gif && game->frame == 0) on_frame_seen(outputs, game_picture(game));
    if (outputs->gif && !recording_finish(outputs->gif, &error))
        failures += !terminal_report(&error);
    if (outputs->wav && !recording_finish(outputs->wav, &error))
        failures += !terminal_report(&error);
    outputs->gif = NULL;
    outputs->wav = NULL;
    return failures == 0;
}

bool outputs_close(Outputs *outputs) {
    saver_write(&outputs->saver);
    bool ok = write_recordings(outputs) && outputs->session->game->state != GAME_FAILED &&
              !outputs->stdout_lost && outputs->saver.state != SAVER_FAILING;
    if (outputs->options.stats) stats_print(&outputs->stats, stderr);
    Buffer table = {0};
    if (outputs->profile) profile_format(outputs->profile, &table);
    terminal_write(stderr, buffer_bytes(&table));
    buffer_free(&table);
    outputs_abandon(outputs);
    return ok;
}
