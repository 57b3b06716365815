#include "app/session.h"

#include "host/headless/headless.h"
#include "os/os.h"
#include "os/terminal.h"
#include "storage/atomic.h"

#include <errno.h>
#include <string.h>
#include <time.h>

/* ---- The player's host ---- */

static void on_print(void *user, Bytes text) {
    Session *session = user;
    if (session->echo) buffer_append(session->echo, text.data, text.size);
    if (session->output_failed) return;
    /* A pipe or a file gets the very bytes. */
    bool written = session->prints_to_terminal
                       ? terminal_write(stdout, text)
                       : fwrite(text.data, 1, text.size, stdout) == text.size;
    if (written && fflush(stdout) == 0) return;
    fprintf(stderr, "cairn: standard output: %s\n", strerror(errno));
    session->output_failed = true;
}

static bool on_load(void *user, const CartInfo *info, Buffer *save, Error *error) {
    Session *session = user;
    return saver_load(&session->saver, session->options.save, &session->source, info, save, error);
}

static void on_store(void *user, Bytes save) {
    saver_store(&((Session *)user)->saver, save);
}

static void on_frame_seen(void *user, const Image *picture, const Palette *palette) {
    recording_add_picture(((Session *)user)->gif, picture, palette);
}

static void on_frame_heard(void *user, const SoundFrame *frame) {
    Session *session = user;
    saver_write_if_due(&session->saver);
    if (session->wav) recording_add_sound(session->wav, frame);
    /* Online, most frames have run some time before they get here. */
    bool offline = session->game->options.player_count == 0;
    if (session->options.stats && offline) stats_add(&session->stats, session->game->console);
}

/* ---- Opening and closing ---- */

static bool read_replay(Session *session, Error *error) {
    const char *path = session->options.replay;
    Buffer text = {0};
    bool read = file_read(path, MAX_REPLAY_BYTES, &text, error) &&
                replay_parse(&session->replay, path, buffer_bytes(&text), error);
    buffer_free(&text);
    if (session->options.has_seed) session->replay.seed = session->options.seed;
    if (read && session->replay.edited) {
        fprintf(stderr,
                "%s: warning: it was recorded across an edit, so it may not reproduce "
                "the run\n",
                path);
    }
    return read;
}

static bool open_outputs(Session *session, Error *error) {
    const SessionOptions *options = &session->options;
    if (options->record && !file_check_writable(options->record, error)) return false;
    if (options->screenshot && !file_check_writable(options->screenshot, error)) return false;
    int scale = int_max(options->scale, 1);
    if (options->gif && !(session->gif = recording_start_gif(options->gif, scale, error)))
        return false;
    return !options->wav || (session->wav = recording_start_wav(options->wav, error));
}

static bool create_player(Session *session, Error *error) {
    const SessionOptions *given = &session->options;
    bool fresh_seed = !given->has_seed && !given->headless && !given->replay;
    bool ends_with_replay = given->headless && given->replay && given->frames < 0;
    GameOptions options = {
        .console.clock = given->stats && given->headless ? os_cpu_time : os_now,
        .seed = fresh_seed ? (int64_t)((os_now() ^ (uint64_t)time(NULL)) % INT32_MAX) : given->seed,
        .reseed = fresh_seed,
        .frames = ends_with_replay ? session->replay.end : given->frames,
        .replay = given->replay ? &session->replay : NULL,
        .hold_replay = given->headless,
        .unheard = given->headless && !given->wav && !given->stats,
    };
    /* Watching a replay leaves the player's own save alone. */
    bool on_disk = given->save || (!given->headless && !given->replay);
    GameHooks hooks = {
        .user = session,
        .print = on_print,
        .warn = terminal_warn,
        .load = on_disk ? on_load : NULL,
        .store = on_store,
        .frame_seen = session->gif ? on_frame_seen : NULL,
        .frame_heard = on_frame_heard,
    };
    session->game = game_create(&options, &hooks, error);
    return session->game != NULL;
}

void session_abandon(Session *session) {
    recording_abandon(session->gif);
    recording_abandon(session->wav);
    game_destroy(session->game);
    replay_free(&session->replay);
    saver_free(&session->saver);
}

bool session_open(Session *session, const SessionOptions *options, const CartSource *source,
                  Error *error) {
    *session = (Session){.options = *options, .source = *source};
    session->prints_to_terminal = os_is_terminal(stdout);
    if ((!options->replay || read_replay(session, error)) && open_outputs(session, error) &&
        create_player(session, error)) {
        return true;
    }
    session_abandon(session);
    return false;
}

static bool write_replay(Session *session, Error *error) {
    Buffer text = {0};
    replay_format(&session->game->log, &text);
    bool written = file_write(session->options.record, buffer_bytes(&text), error);
    buffer_free(&text);
    return written;
}

static bool write_screenshot(Session *session, Error *error) {
    const Image *picture = game_picture(session->game);
    return session->game->state == GAME_FAILED ||
           screenshot_write(session->options.screenshot, picture, &session->game->palette,
                            int_max(session->options.scale, 1), error);
}

/* Each is tried, whatever became of the others. A run that failed keeps what led up to that. */
static bool write_outputs(Session *session) {
    const SessionOptions *options = &session->options;
    Game *game = session->game;
    Error error;
    int failures = 0;
    if (options->record && game->boots > 0 && !write_replay(session, &error)) {
        failures += report_error(&error);
    }
    if (!game->booted) return failures == 0;
    if (options->screenshot && !write_screenshot(session, &error)) failures += report_error(&error);
    if (session->gif && game->frame == 0)
        on_frame_seen(session, game_picture(game), &game->palette);
    if (session->gif && !recording_finish(session->gif, &error)) failures += report_error(&error);
    if (session->wav && !recording_finish(session->wav, &error)) failures += report_error(&error);
    session->gif = NULL;
    session->wav = NULL;
    return failures == 0;
}

ExitStatus session_close(Session *session) {
    saver_write(&session->saver);
    bool ok = write_outputs(session) && session->game->state != GAME_FAILED &&
              !session->output_failed && !session->saver.failed;
    if (session->options.stats) stats_print(&session->stats, stderr);
    session_abandon(session);
    return ok ? EXIT_DONE : EXIT_FAILED;
}

static bool tick_headless(void *user) {
    Session *session = user;
    game_tick(session->game, &(FrameInput){0});
    return session->game->state == GAME_RUNNING && !session->output_failed;
}

void session_play_headless(Session *session) {
    headless_run(tick_headless, session, false);
}
