#include "shell/bug_report.h"

#include "base/text.h"

enum { MAX_COMMENT = 200 }; /* characters */

static bool holds_cards(const Replay *log) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        if (log->cards[player].name.text[0] || log->cards[player].size > 0) return true;
    }
    return false;
}

static void add_comment(const char *start, const char *text, Buffer *out) {
    char line[MAX_COMMENT * UTF8_MAX_BYTES + 1];
    utf8_to_line(bytes_of(text), MAX_COMMENT, line);
    buffer_format(out, "# %s%s\n", start, line);
}

static void save(void *user, int value) {
    (void)value;
    Shell *shell = user;
    const Game *game = shell->game;
    Replay report = game->log;
    report.report = true;
    Buffer text = {0};
    replay_format(&report, &text);
    add_comment("A player's report of ", shell_title(shell), &text);
    if (game->state == GAME_FAILED) add_comment("It stopped with ", game->fault.message, &text);
    add_comment("To debug it: ", "cairn edit CART --replay THIS_FILE", &text);
    shell->hooks.save_replay(shell->hooks.user, buffer_bytes(&text));
    buffer_free(&text);
}

static void ask(void *user) {
    Question *question = user;
    Shell *shell = question->shell;
    const Replay *log = &shell->game->log;
    shell_show(shell, PAGE_GAME);
    question_ask(question, NOTICE_PLAIN, "Report a bug",
                 "This saves a file for the game's author, who can play it back. It holds all that "
                 "you pressed, pointed at and typed since the game started%s%s%s, and nothing else "
                 "of yours. It is not sent anywhere.",
                 log->save.size > 0 ? ", your saved game" : "",
                 holds_cards(log) ? ", the players' names and data" : "",
                 shell->game->state == GAME_FAILED ? ", the error" : "");
    question_add(question, (Answer){"Save the report", NULL, save});
    question_add(question, (Answer){"Cancel"});
}

static void add_to_menu(void *user, Menu *menu) {
    const Shell *shell = ((Question *)user)->shell;
    if (shell->hooks.save_replay && shell->game->boots > 0)
        menu_add(menu, (MenuItem){.label = "Report a bug", .user = user, .choose = ask});
}

void bug_report_offer(Question *question, Shell *shell) {
    question_init(question, shell, shell);
    shell_add_part(
        shell, &(ShellPart){.user = question, .add_to_menu = add_to_menu, .takes_reports = true});
}
