/* Shell completions. What an operand or an option's value may be is told by its placeholder. */
#include "cli/commands/commands.h"
#include "cli/help/generate.h"
#include "storage/cart_source.h"

#include <stdlib.h>
#include <string.h>

static bool wants_cart(const char *placeholder) {
    return strstr(placeholder, "CART") != NULL;
}

static bool wants_path(const char *placeholder) {
    return wants_cart(placeholder) || strstr(placeholder, "FILE") || strstr(placeholder, "DIR");
}

static void print_bundled_names(void) {
    Names names = cart_bundled_names();
    for (size_t i = 0; i < names.count; i++) printf(i ? " %s" : "%s", names.items[i]);
    names_free(&names);
}

/* For use between apostrophes, with a backslash before each of `special`. */
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text)) putchar('\\');
        printf(*text == '\'' ? "'\\''" : "%c", *text);
    }
}

/* The options that `keep` accepts, by their placeholders, as one list of words. */
static void print_bash_options(const Command *command, bool (*keep)(const char *value)) {
    const Option *option;
    for (int i = 0; (option = command_option(command, i)); i++) {
        if (!keep(option->value)) continue;
        printf(" --%s", option->name);
        if (option->letter) printf(" -%c", option->letter);
    }
}

static bool any_value(const char *value) {
    (void)value;
    return true;
}

static bool path_value(const char *value) {
    return value && wants_path(value);
}

static bool other_value(const char *value) {
    return value && !wants_path(value);
}

static void print_bash_case(const Command *command) {
    printf("    %s)\n        options='--help", command == &COMMAND_RUN ? "*" : command->name);
    print_bash_options(command, any_value);
    printf("'\n        before_path='");
    print_bash_options(command, path_value);
    printf(" '\n        before_other='");
    print_bash_options(command, other_value);
    printf(" '\n        paths=%s\n", wants_path(command->operands) ? "yes" : "no");
    printf("%s        ;;\n", wants_cart(command->operands) ? "        names=$carts\n" : "");
}

void generate_bash_completion(void) {
    printf("_cairn() {\n"
           "    local word=$2 options before_path before_other paths names='' carts='");
    print_bundled_names();
    printf("'\n    case ${COMP_WORDS[1]} in\n");
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (*command != &COMMAND_RUN) print_bash_case(*command);
    }
    print_bash_case(&COMMAND_RUN); /* last, since `cairn CART` takes its options too */
    printf("    esac\n    ((COMP_CWORD > 1)) || names=\"$carts");
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf(" %s", (*command)->name);
    }
    printf("\"\n"
           "    if [[ $before_path == *\" $3 \"* ]]; then\n"
           "        names='' paths=yes\n"
           "    elif [[ $before_other == *\" $3 \"* ]]; then\n"
           "        names='' paths=no\n"
           "    elif [[ $word == -* ]]; then\n"
           "        names=$options paths=no\n"
           "    fi\n"
           "    mapfile -t COMPREPLY < <(\n"
           "        compgen -W \"$names\" -- \"$word\"\n"
           "        [[ $paths == no ]] || compgen -f -- \"$word\"\n"
           "    )\n"
           "}\n"
           "complete -o filenames -F _cairn cairn\n");
}

static void print_zsh_option(const Option *option, const char *dashes, const char *name) {
    printf(" \\\n        '%s%s[", dashes, name);
    print_quoted(option->help, "[]\\");
    putchar(']');
    if (option->value) {
        putchar(':');
        print_quoted(option->value, ":");
        printf(wants_path(option->value) ? ":_files" : ": ");
    }
    putchar('\'');
}

static void print_zsh_case(const Command *command) {
    printf("%s)\n    _arguments", command->name);
    const Option *option;
    for (int i = 0; (option = command_option(command, i)); i++) {
        print_zsh_option(option, "--", option->name);
        if (option->letter) print_zsh_option(option, "-", (char[]){option->letter, '\0'});
    }
    print_zsh_option(&(Option){.help = "Lists the options."}, "--", "help");
    if (wants_path(command->operands)) {
        printf(" \\\n        '*: :%s'", wants_cart(command->operands) ? "_cairn_carts" : "_files");
    }
    printf("\n    ;;\n");
}

void generate_zsh_completion(void) {
    printf("#compdef cairn\n\n_cairn_carts() {\n    _alternative 'carts:bundled cart:(");
    print_bundled_names();
    printf(")' 'files:file:_files'\n}\n\nlocal -a subcommands=(\n");
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf("    '%s:", (*command)->name);
        print_quoted((*command)->summary, "");
        printf("'\n");
    }
    printf(")\n"
           "if ((CURRENT == 2)); then\n"
           "    _describe command subcommands\n"
           "    _cairn_carts\n"
           "    return\n"
           "fi\n\n"
           "local subcommand=run\n"
           "if ((${subcommands[(I)${(b)words[2]}:*]})); then\n"
           "    subcommand=$words[2]\n"
           "    shift words\n"
           "    ((CURRENT--))\n"
           "fi\n"
           "case $subcommand in\n");
    for (const Command *const *command = COMMANDS; *command; command++) print_zsh_case(*command);
    printf("esac\n");
}

static void start_fish_rule(const Command *command) {
    printf("complete -c cairn -n '__fish_seen_subcommand_from %s'", command->name);
}

static void end_fish_rule(const char *description) {
    printf(" -d '");
    print_quoted(description, "\\");
    printf("'\n");
}

static void print_fish_rules(const Command *command) {
    printf("\ncomplete -c cairn -n __fish_use_subcommand -a %s", command->name);
    end_fish_rule(command->summary);
    if (wants_cart(command->operands) || !wants_path(command->operands)) {
        start_fish_rule(command);
        printf(wants_cart(command->operands) ? " -a \"$carts\" -d 'bundled cart'\n" : " -f\n");
    }
    const Option *option;
    for (int i = 0; (option = command_option(command, i)); i++) {
        start_fish_rule(command);
        printf(" -l %s", option->name);
        if (option->letter) printf(" -s %c", option->letter);
        if (option->value) printf(wants_path(option->value) ? " -r -F" : " -x");
        end_fish_rule(option->help);
    }
}

void generate_fish_completion(void) {
    printf("set -l carts ");
    print_bundled_names();
    printf("\ncomplete -c cairn -n __fish_use_subcommand -a \"$carts\" -d 'bundled cart'\n"
           "complete -c cairn -s h -l help -d 'Lists the commands or options.'\n");
    for (const Command *const *command = COMMANDS; *command; command++) print_fish_rules(*command);
}
