#include "app/project.h"

#include "os/os.h"
#include "os/terminal.h"

bool project_open(Project *project, const SessionOptions *options, const char *argument,
                  bool watched, Error *error) {
    *project = (Project){.watched = watched};
    CartSource source;
    if (!cart_locate(argument, &source, error)) return false;
    bool editable = watched && source.kind != SOURCE_PACKED;
    project->cart = cart_read(&source, NULL, error);
    if (!project->cart && !editable) return false;
    if (!project->cart) project->failure = *error;
    if (!session_open(&project->session, options, &source, error)) {
        cart_release(project->cart);
        return false;
    }
    if (editable) project->watcher = watcher_create(&source, project->cart, &project->failure);
    if (options->profile) project->profile = profile_create(project->session.game->console, os_now);
    return true;
}

void project_start(Project *project) {
    Game *game = project->session.game;
    if (project->cart) {
        game_start(game, project->cart);
    } else {
        Fault fault;
        fault_set(&fault, NULL, project->failure.message);
        game_fail(game, &fault);
    }
    if (!project->watched) return;
    project->workbench =
        workbench_create(game, project->watcher ? watcher_poll : NULL, project->watcher);
}

ExitStatus project_close(Project *project) {
    workbench_destroy(project->workbench);
    watcher_destroy(project->watcher);
    cart_release(project->cart);
    ExitStatus status = session_close(&project->session);
    if (project->profile) {
        Buffer table = {0};
        profile_format(project->profile, &table);
        terminal_write(stderr, buffer_bytes(&table));
        buffer_free(&table);
    }
    profile_destroy(project->profile);
    return status;
}
