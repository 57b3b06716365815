/* The full program: finds the command, and runs it. */
#include "base/spelling.h"
#include "base/version.h"
#include "cli/commands/commands.h"
#include "storage/cart_source.h"

#include <string.h>

const Command *const COMMANDS[] = {
    &COMMAND_RUN,    //
    &COMMAND_NEW,    //
    &COMMAND_IMPORT, //
    &COMMAND_EDIT,   //
    &COMMAND_DEBUG,  //
    &COMMAND_TEST,   //
    &COMMAND_PACK,   //
    &COMMAND_UNPACK, //
    &COMMAND_EXPORT, //
    &COMMAND_HOST,   //
    &COMMAND_JOIN,   //
    &COMMAND_RELAY,  //
    &COMMAND_API,    //
    NULL,
};

static void print_overview(void) {
    printf("Cairn %s, a fantasy console.\n\n"
           "Usage: cairn                 opens the shelf of carts\n"
           "       cairn CART [OPTIONS]  is short for cairn run\n"
           "       cairn COMMAND ...\n\nCommands:\n",
           CAIRN_VERSION);
    for (const Command *const *command = COMMANDS; *command; command++) {
        int width = printf("  %s %s", (*command)->name, (*command)->operands);
        printf("%*s%s\n", int_max(24 - width, 1), "", (*command)->summary);
    }
    printf(
        "\nCART is a folder, a .lua file, a packed .png, or the name of a bundled cart.\n"
        "'cairn COMMAND --help' lists a command's options; 'cairn --version' gives the version.\n");
}

static const Command *command_named(const char *name) {
    if (strcmp(name, COMMAND_GENERATE.name) == 0) return &COMMAND_GENERATE;
    const Command *const *command = COMMANDS;
    while (*command && strcmp((*command)->name, name) != 0) command++;
    return *command;
}

/* A bare word that is neither a command nor a cart. */
static ExitStatus unknown_word(const char *word) {
    fprintf(stderr, "cairn: '%s' is neither a command nor a cart", word);
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (spelling_is_close(word, (*command)->name)) {
            fprintf(stderr, ": did you mean '%s'?", (*command)->name);
            break;
        }
    }
    fputs("\nSee 'cairn --help'.\n", stderr);
    return EXIT_USAGE;
}

static ExitStatus dispatch(int count, char **words) {
    const char *first = count > 0 ? words[0] : "";
    if (!strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help")) {
        const Command *topic = count > 1 ? command_named(words[1]) : NULL;
        if (topic) return command_run(topic, "cairn", 1, (char *[]){"--help"});
        print_overview();
        return EXIT_DONE;
    }
    const Command *command = command_named(first);
    if (command) return command_run(command, "cairn", count - 1, words + 1);

    CartSource source;
    Error error;
    if (first[0] && first[0] != '-' && !strpbrk(first, "./\\") &&
        !cart_locate(first, &source, &error)) {
        return unknown_word(first);
    }
    return command_run(&COMMAND_DEFAULT, "cairn", count, words);
}

int main(int count, char **words) {
    os_start(&count, &words);
    return (int)finish_output(dispatch(count - 1, words + 1));
}
