/* `cairn debug`. */
#include "app/debugging.h"
#include "cli/commands/commands.h"
#include "cli/play.h"

static ExitStatus debug(const Arguments *arguments) {
    (void)arguments;
    if (os_is_terminal(stdin)) {
        fputs("cairn debug is for an editor to start, and is waiting for one. To debug in Cairn's "
              "own editors, use cairn edit.\n",
              stderr);
    }
    Debugging *debugging = debugging_create(window_connect);
    SessionOptions options;
    Session *session = debugging_await_launch(debugging, &options);
    if (session) play(session, (Guide){0}, &options); /* the editor is told how that went */
    debugging_destroy(debugging);
    return EXIT_DONE;
}

const Command COMMAND_DEBUG = {
    .name = "debug",
    .operands = "",
    .summary = "Is the debugger for an editor such as VS Code or Neovim.",
    .details = "It speaks the Debug Adapter Protocol on standard input and output. The launch "
               "request takes program, and may take replay, seed, headless and stopOnEntry.",
    .run = debug,
};
