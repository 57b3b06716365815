/* The whole console in a page: the launcher that `cairn` has, over the page's files. */
#include "host/web/cairn/cairn.h"

#include "app/user_files.h"
#include "base/memory.h"

static struct {
    Launcher *launcher;
    Guide guide; /* the launcher's own */
    UserFiles files;
    Buffer told; /* the whereabouts, as the page last had them */
} console;

/* A menu item's `user` is the news to tell. */
static void choose(void *news) {
    shell_show(web_app()->shell, PAGE_GAME);
    web_tell(news, (Bytes){0});
}

static void add_to_menu(void *user, Menu *menu) {
    (void)user;
    const char *cart;
    Whereabouts now = launcher_whereabouts(console.launcher, web_app(), &cart);
    if (now == AT_PLAY) menu_add(menu, (MenuItem){"Edit this game", "edit", choose});
    if (now == AT_SHELF) menu_add(menu, (MenuItem){"Your projects", "projects", choose});
}

static void share_cart(const char *path) {
    web_tell("share", bytes_of(path));
}

static void started(void *user, App *app) {
    console.guide.started(user, app);
    shell_add_part(app->shell, &(ShellPart){.add_to_menu = add_to_menu});
}

/* Only the browser can close the page, so quitting leads to the shelf. */
static void follow(void *user, App *app, ShellRequest request) {
    console.guide.follow(user, app, request == SHELL_QUIT ? SHELL_LEAVE : request);
}

void web_start_console(const char *relay) {
    NetOptions net = {.relay = *relay ? memory_copy_text(relay) : NULL, .port = -1};
    console.launcher = launcher_create(&(SessionOptions){.frames = -1}, &net);
    console.guide = launcher_guide(console.launcher);
    Error error;
    Session *shelf = launcher_begin(console.launcher, NULL, &error);
    if (!shelf) web_give_up(&error);
    ShellHooks hooks = {.share_cart = share_cart};
    user_files_serve(&console.files, &hooks);
    Guide guide = {console.guide.user, started, follow};
    console.files.shell = web_open(shelf, guide, hooks, user_files_read_settings())->shell;
}

void web_go(Whereabouts goal, const char *cart) {
    launcher_go(console.launcher, web_app(), goal, cart);
    web_keep_up();
}

void web_resume(const char *cart, const uint8_t *mark, size_t size) {
    launcher_resume(console.launcher, web_app(), cart, (Bytes){mark, size});
}

void web_drop(const char *path) {
    app_event(web_app(), &(HostEvent){.type = EVENT_DROP, .text = path});
}

void web_keep_up(void) {
    user_files_tick(&console.files);
    const char *cart;
    Whereabouts now = launcher_whereabouts(console.launcher, web_app(), &cart);
    Buffer text = {0};
    buffer_format(&text, "%d%s", now, cart);
    web_tell_if_changed("whereabouts", &console.told, text);
}
