/* What the shelf knows of carts, and making games from it with a pad alone. Each test has an empty
 * home folder, and no bundled carts. */
#include "shell_rig.h"

#include "app/launcher.h"
#include "app/live.h"
#include "app/making.h"
#include "app/ship/ship.h"
#include "base/memory.h"
#include "storage/atomic.h"
#include "storage/own_carts.h"
#include "storage/temporary.h"

#include <stdlib.h>
#include <unistd.h>

#define OWN "home/" OWN_CARTS "/"

static char scratch[64];
static Launcher *launcher;
static App *app;
static Buffer shown_folder;

static int enter_scratch(void **state) {
    (void)state;
    snprintf(scratch, sizeof scratch, "/tmp/cairn-shelf-XXXXXX");
    if (!mkdtemp(scratch) || chdir(scratch) != 0) return -1;
    char *home = memory_format("%s/home", scratch);
    int status = setenv("HOME", home, true) | unsetenv("XDG_DATA_HOME");
    free(home);
    return status;
}

static int leave_scratch(void **state) {
    (void)state;
    if (app) app_destroy(app);
    if (launcher) launcher_destroy(launcher);
    app = NULL, launcher = NULL;
    buffer_free(&shown_folder);
    temporary_remove(scratch);
    return 0;
}

static void put(const char *path, const char *text) {
    Error error;
    assert_true(file_write_with_folders(path, bytes_of(text), &error));
}

static bool holds(const char *path, const char *text) {
    Buffer file = {0};
    bool found = file_read(path, MAX_CART_BYTES, &file, &(Error){0}) &&
                 bytes_find(buffer_bytes(&file), text);
    buffer_free(&file);
    return found;
}

/* ---- What it shows ---- */

/* The only cart there is. What it points to is gone. */
static CatalogEntry examined(void) {
    Catalog catalog = catalog_find();
    Console *console = catalog_console(&(Error){0});
    assert_int_equal(catalog.count, 1);
    catalog_examine(&catalog.entries[0], console);
    CatalogEntry entry = catalog.entries[0];
    assert_null(entry.problem);
    console_destroy(console);
    catalog_free(&catalog);
    return entry;
}

static CatalogEntry with_settings(const char *text) {
    put("game/main.lua", "");
    put("game/cart.lua", text);
    return examined();
}

static CatalogEntry after_running(const char *code) {
    put("game/main.lua", code);
    Session *session = live_session_open(&(SessionOptions){.frames = -1}, "game", &(Error){0});
    App *run = app_create(session, NULL, (Guide){0});
    assert_true(app_settle(run) && app_destroy(run));
    return examined();
}

TEST(about_is_shown_if_it_is_text_and_is_never_an_error) {
    CatalogEntry entry = with_settings("return { about = 'Dig\\n\\xff', players = 2 }");
    assert_string_equal(entry.info.about, "Dig \xef\xbf\xbd");
    assert_true(entry.info.has_players);
    entry = with_settings("return { about = ('★'):rep(1000) }");
    assert_int_equal(utf8_length(bytes_of(entry.info.about)), INFO_ABOUT_MAX);
    assert_true(text_ends_with(entry.info.about, "★…"));
    assert_false(entry.info.has_players);

    const char *others[] = {
        "return { about = 5 }", "return { about = { 'x' } }", "return { about = print }",
        "return { abort = 'x', About = 'y' }",
        "return setmetatable({}, { __index = function(_, k) assert(k ~= 'about') end })"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        entry = with_settings(others[i]);
        assert_string_equal(entry.info.about, "");
    }
}

TEST(progress_is_read_from_any_save) {
    const char *cases[][2] = {
        {"require('cairn.progress').new():summarize('3 of 60, 9 ★')", "3 of 60, 9 ★"},
        {"saveData{ {'progress'}, a = {summary = 'no'}, [2.5] = 'progress',"
         " progress = { 'summary', b = {summary = 'no'}, summary = 'yes' } }",
         "yes"},
        {"saveData{ progress = { summary = ('x'):rep(9999) } }",
         "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx…"},
        {"saveData{ progress = { summary = 7 } }", ""},
        {"saveData{ progress = 'summary', summary = 'no' }", ""},
        {"saveData{}", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CatalogEntry entry = after_running(cases[i][0]);
        assert_string_equal(entry.summary, cases[i][1]);
    }
    const char *save = "home/.local/share/cairn/saves/game.save";
    assert_true(holds(save, "CairnSav"));
    put(save, "damaged");
    assert_int_equal(examined().summary[0], '\0');
    assert_true(holds(save, "damaged"));
}

TEST(a_cart_is_listed_once_from_within_the_users_own) {
    put(OWN "game/main.lua", "");
    put(OWN OWN_EXPORTS "/game.html", "");
    assert_int_equal(chdir(OWN), 0);
    CatalogEntry entry = examined();
    assert_string_equal(entry.info.title, "game");
}

/* ---- Making ---- */

static bool show_folder(const char *path, Error *error) {
    (void)error;
    buffer_set(&shown_folder, bytes_of(path));
    return true;
}

static char *no_text(void) {
    return memory_copy_text("");
}

static void keep_no_text(const char *text) {
    (void)text;
}

static void run(int ticks) {
    while (ticks-- > 0) app_tick(app);
    if (app->phase == APP_PLAYING) shell_scene(app->shell);
}

static void open_shelf(void) {
    Settings settings = settings_default();
    ShellHooks hooks = {
        .show_folder = show_folder, .clipboard = no_text, .set_clipboard = keep_no_text};
    launcher = launcher_create(&(SessionOptions){.frames = -1}, &(NetOptions){0});
    app = app_create(launcher_begin(launcher, NULL, &(Error){0}), shell_create(&hooks, &settings),
                     launcher_guide(launcher));
    app_event(app, &(HostEvent){.type = EVENT_RESIZED, .x = 680, .y = 512});
    run(2);
}

static void tap(int button) {
    app_event(app, &(HostEvent){.type = EVENT_PAD_BUTTON, .button = button, .down = true});
    run(1);
    if (app->phase != APP_OVER)
        app_event(app, &(HostEvent){.type = EVENT_PAD_BUTTON, .button = button});
    run(2);
}

static const Question *question(void) {
    assert_int_equal(app->shell->role, SHELL_IS_SHELF);
    const Question *asked = app->shell->parts[2].user;
    assert_true(asked->open);
    return asked;
}

static void answer(const char *label) {
    int index = 0;
    while (strcmp(question()->answers[index].label, label) != 0)
        assert_true(++index < question()->count);
    while (question()->focus != index) tap(BUTTON_DOWN);
    tap(BUTTON_A);
    run(FRAME_RATE / 2);
}

static void choose_from_menu(int from_the_end) {
    tap(PAD_MENU);
    while (from_the_end-- > 0) tap(BUTTON_UP);
    tap(BUTTON_A);
}

static void type(const char *text) {
    app_event(app, &(HostEvent){
                       .type = EVENT_KEY, .symbol = 'a', .modifiers = MODIFIER_CTRL, .down = true});
    app_event(app, &(HostEvent){.type = EVENT_KEY});
    app_event(app, &(HostEvent){.type = EVENT_TEXT, .text = text});
}

TEST(a_pad_makes_a_cart_on_an_empty_shelf_and_comes_back_to_it) {
    open_shelf();
    tap(BUTTON_X);
    tap(BUTTON_Y);
    tap(BUTTON_B);
    answer("Platformer");
    const int spelling[] = {BUTTON_UP,    BUTTON_UP,   BUTTON_LEFT,  BUTTON_A, /* capitals */
                            BUTTON_RIGHT, BUTTON_A,    BUTTON_RIGHT, BUTTON_A, BUTTON_A, /* NOO */
                            BUTTON_UP,    BUTTON_LEFT, BUTTON_LEFT,  BUTTON_A /* one too many */};
    for (size_t i = 0; i < COUNT_OF(spelling); i++) tap(spelling[i]);
    answer("Make it and edit it");
    assert_true(holds(OWN "NO/cart.lua", "title = \"NO\"") && os_exists(OWN "NO/hero.lua"));
    assert_string_equal(shell_title(app->shell), "NO");
    assert_true(shell_wants_text(app->shell) && !app->shell->in_play);

    put(OWN "A/main.lua", "");
    choose_from_menu(2);
    assert_int_equal(app->shell->role, SHELL_IS_SHELF);
    assert_true(app->shell->ui.scale == 2 && !app->shell->in_play);
    tap(BUTTON_X);
    assert_string_equal(shell_title(app->shell), "NO");
    choose_from_menu(1);
    assert_int_equal(app->phase, APP_OVER);
}

TEST(a_name_that_will_not_do_is_refused_and_nothing_is_written) {
    put(OWN "my-game/notes.txt", "");
    open_shelf();
    tap(BUTTON_B);
    answer("Basic");
    assert_string_equal(question()->line.text, "my-game-2");
    const char *names[][2] = {
        {"  ", "needs a name"},   {"../out", "cannot hold /"},
        {"a:b", "cannot hold :"}, {".hidden", "dot"},
        {"nul", "Windows"},       {"My-Game", "taken"},
        {"exports", "taken"},     {"12345678901234567890123456789012345678901", "40 characters"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        type(names[i][0]);
        answer("Make it and edit it");
        assert_has(question()->complaint.message, names[i][1]);
    }
    Names made;
    assert_true(path_list(OWN, &made) && made.count == 1);
    names_free(&made);
    type(" Café %s ");
    answer("Make it and edit it");
    assert_string_equal(shell_title(app->shell), "Café %s");
}

TEST(a_folder_that_cannot_be_made_is_told_of) {
    put("home/" OWN_CARTS, "a file");
    open_shelf();
    tap(BUTTON_B);
    answer("Basic");
    answer("Make it and edit it");
    assert_string_equal(question()->title, "Nothing was made");
    assert_has(question()->text.message, OWN_CARTS);
}

TEST(an_export_replaces_a_file_only_when_told_to) {
    put("game.lua", "function draw() end");
    put(OWN "exports/game.png", "precious");
    open_shelf();
    const char *answers[] = {"Cancel", "Keep both", "Replace it"};
    for (int i = 0; i < 3; i++) {
        tap(BUTTON_Y);
        answer("A cartridge");
        answer(answers[i]);
        assert_int_equal(holds(OWN "exports/game-2.png", "PNG"), i >= 1);
        assert_int_equal(holds(OWN "exports/game.png", "precious"), i < 2);
        if (i == 0) continue;
        assert_true(text_ends_with(question()->text.message, i == 1 ? "/game-2.png" : "/game.png"));
        answer("Open its folder");
        assert_true(text_ends_with(buffer_text(&shown_folder), OWN OWN_EXPORTS));
    }
}

TEST(an_export_tells_of_the_carts_errors) {
    const char *cases[][2] = {
        {"function draw() error('oops') end", "Not exported"},
        {"n = 0 function draw() n += 1 assert(n < 9, 'oops') end", "Exported, but"}};
    put("game.lua", cases[0][0]);
    open_shelf();
    for (int i = 0; i < 2; i++) {
        put("game.lua", cases[i][0]);
        tap(BUTTON_Y);
        answer("A cartridge");
        assert_string_equal(question()->title, cases[i][1]);
        assert_has(question()->text.message, "game.lua:1: oops");
        assert_int_equal(os_exists(OWN "exports/game.png"), i);
        tap(BUTTON_B);
    }
}

TEST(a_double_click_answers_one_question) {
    put("game.lua", "function draw() end");
    put(OWN "exports/game.png", "precious");
    open_shelf();
    tap(BUTTON_Y);
    HostEvent click = {.type = EVENT_POINTER_MOVE, .x = 340, .y = 512, .down = true};
    do {
        click.y--;
        app_event(app, &click);
    } while (question()->focus == 0);
    for (; question()->focus != 0; click.y--) app_event(app, &click);
    click.type = EVENT_POINTER_BUTTON;
    for (int y = click.y - 2, i = 0; i < 2; i++) {
        click.y = y;
        app_event(app, &click);
        run(5);
    }
    assert_string_equal(question()->title, "Replace it?");
}

TEST(a_cartridge_is_unpacked_whole_to_be_edited) {
    put("far/away/main.lua", "-- the code");
    put("far/away/LICENSE", "the terms");
    assert_true(ship("far/away", (Order){SHIP_CARTRIDGE}, "gift.png", &(Error){0}));
    open_shelf();
    tap(BUTTON_X);
    answer("Make it and edit it");
    assert_true(holds(OWN "gift/main.lua", "the code") && holds(OWN "gift/LICENSE", "the terms"));
    assert_int_equal(app->shell->role, SHELL_FROM_SHELF);
    app_event(app, &(HostEvent){.type = EVENT_CLOSE});
    assert_int_equal(app->shell->role, SHELL_IS_SHELF);
}

TEST(a_cartridge_of_one_lua_file_is_edited_as_a_folder) {
    put("far/tiny.lua", "-- the code");
    assert_true(ship("far/tiny.lua", (Order){SHIP_CARTRIDGE}, "gift.png", &(Error){0}));
    open_shelf();
    tap(BUTTON_X);
    answer("Make it and edit it");
    assert_true(holds(OWN "gift/main.lua", "the code"));
    assert_int_equal(app->shell->role, SHELL_FROM_SHELF);
}

TEST(a_shelf_with_too_many_carts_says_so) {
    for (int i = 0; i < CATALOG_MAX; i++) {
        char *name = memory_format("%d.lua", i);
        FILE *file = os_open(name, OS_CREATE); /* `put` would wait for the disk each time */
        assert_true(fputs("function draw() end", file) >= 0 && fclose(file) == 0);
        free(name);
    }
    put("notes.txt", "");
    open_shelf();
    assert_int_equal(app->shell->notice_ticks, 0);
    put("one-more.lua", "function draw() end");
    launcher_go(launcher, app, AT_SHELF, "");
    assert_has(buffer_text(&app->shell->notice), "first 500 carts");
}

TEST(any_events_leave_a_shelf_or_a_cart) {
    put("game.lua", "function draw() end");
    open_shelf();
    Random random = random_seeded(3);
    for (int i = 0; i < 3000 && app->phase == APP_PLAYING; i++) {
        HostEvent event = rig_random_event(&random, app->shell);
        if (app->shell->page != PAGE_GAME) shell_show(app->shell, PAGE_GAME);
        if (app->shell->role != SHELL_IS_SHELF) event.type = EVENT_CLOSE;
        if (app->shell->role != SHELL_IS_SHELF && !app->session->width) {
            shell_request(app->shell, SHELL_LEAVE);
            event.type = EVENT_SHOWN;
        }
        app_event(app, &event);
        if (i % 4 == 0) run(1);
    }
    assert_int_equal(app->phase, APP_PLAYING);
    assert_true(holds("game.lua", "function draw() end"));
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(about_is_shown_if_it_is_text_and_is_never_an_error),
        IN_SCRATCH(progress_is_read_from_any_save),
        IN_SCRATCH(a_cart_is_listed_once_from_within_the_users_own),
        IN_SCRATCH(a_pad_makes_a_cart_on_an_empty_shelf_and_comes_back_to_it),
        IN_SCRATCH(a_name_that_will_not_do_is_refused_and_nothing_is_written),
        IN_SCRATCH(a_folder_that_cannot_be_made_is_told_of),
        IN_SCRATCH(an_export_replaces_a_file_only_when_told_to),
        IN_SCRATCH(an_export_tells_of_the_carts_errors),
        IN_SCRATCH(a_double_click_answers_one_question),
        IN_SCRATCH(a_cartridge_is_unpacked_whole_to_be_edited),
        IN_SCRATCH(a_cartridge_of_one_lua_file_is_edited_as_a_folder),
        IN_SCRATCH(a_shelf_with_too_many_carts_says_so),
        IN_SCRATCH(any_events_leave_a_shelf_or_a_cart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
