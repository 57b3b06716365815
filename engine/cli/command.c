#include "cli/command.h"

#include "base/spelling.h"
#include "base/text.h"
#include "base/version.h"
#include "os/os.h"
#include "os/terminal.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <string.h>

static void print_invocation(FILE *out, const Arguments *arguments) {
    const char *name = arguments->command->name;
    fprintf(out, "%s%s%s", arguments->program, name ? " " : "", name ? name : "");
}

ExitStatus usage_error(const Arguments *arguments, const char *format, ...) {
    print_invocation(stderr, arguments);
    fputs(": ", stderr);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputs("\nSee '", stderr);
    print_invocation(stderr, arguments);
    fputs(" --help'.\n", stderr);
    return EXIT_USAGE;
}

ExitStatus report_error(const Error *error) {
    terminal_report(error);
    return EXIT_FAILED;
}

/* A path as a shell takes it, so that a command can be pasted. No name on Windows holds a '"'. */
static Buffer shell_word(const char *path) {
    bool plain = true;
    for (const char *at = path; *at; at++)
        plain &=
            (uint8_t)*at > 0x7f || isalnum(*at) || strchr(OS_IS_WINDOWS ? "_-./:\\" : "_-./", *at);
    const char *quote = plain ? "" : OS_IS_WINDOWS ? "\"" : "'";
    Buffer word = {0};
    buffer_format(&word, "%s%s", quote, *path == '-' ? "./" : "");
    for (; *path; path++) buffer_format(&word, *path == *quote ? "'\\'%c" : "%c", *path);
    buffer_format(&word, "%s", quote);
    return word;
}

void report_new_cart(const char *folder, const char *run_to) {
    Buffer word = shell_word(folder);
    fprintf(stderr, "Made %s. %s with `cairn run %s`, or open it with `cairn edit %s`.\n", folder,
            run_to, buffer_text(&word), buffer_text(&word));
    buffer_free(&word);
}

ExitStatus finish_output(ExitStatus status) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        if (status == EXIT_DONE) fprintf(stderr, "cairn: standard output: %s\n", strerror(errno));
        status = EXIT_FAILED;
    }
    if (status != EXIT_DONE) os_show_failure();
    return status;
}

const Option *command_option(const Command *command, int index) {
    for (int list = 0; list < MAX_OPTION_LISTS && command->options[list]; list++) {
        for (const Option *option = command->options[list]; option->name; option++) {
            if (index-- == 0) return option;
        }
    }
    return NULL;
}

static void print_option(const Option *option) {
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    width += printf("--%s %s", option->name, option->value ? option->value : "");
    printf("%*s%s\n", int_max(24 - width, 1), "", option->help);
}

static void print_help(const Arguments *arguments) {
    const Command *command = arguments->command;
    printf("Usage: ");
    print_invocation(stdout, arguments);
    printf("%s%s [OPTIONS]\n\n", command->operands[0] ? " " : "", command->operands);
    printf("%s\n", command->summary);
    if (command->details) printf("\n%s\n", command->details);
    printf("\nOptions:\n");
    const Option *option;
    for (int i = 0; (option = command_option(command, i)); i++) print_option(option);
    print_option(&(Option){"help", NULL, "Shows this.", 'h'});
}

/* Takes the option at words[*at], and its value. */
static ExitStatus take_option(Arguments *arguments, int count, char **words, int *at) {
    char *word = words[*at], *equals = word[1] == '-' ? strchr(word, '=') : NULL;
    char name[64];
    snprintf(name, sizeof name, "%.*s", equals ? (int)(equals - word) : (int)sizeof name - 1, word);
    const Option *option, *close = NULL;
    for (int i = 0; (option = command_option(arguments->command, i)); i++) {
        if (name[1] == '-' ? strcmp(name + 2, option->name) == 0
                           : name[1] == option->letter && !name[2]) {
            break;
        }
        if (spelling_is_close(name + strspn(name, "-"), option->name)) close = option;
    }
    if (!option && close) {
        return usage_error(arguments, "unknown option %s: did you mean --%s?", name, close->name);
    }
    if (!option) return usage_error(arguments, "unknown option %s", name);
    if (equals && !option->value) return usage_error(arguments, "%s takes no value", name);

    char *value = "";
    if (option->value) {
        bool follows = *at + 1 < count && !text_starts_with(words[*at + 1], "--");
        value = equals ? equals + 1 : follows ? words[++*at] : "";
        if (!value[0]) return usage_error(arguments, "%s needs %s after it", name, option->value);
        if (text_starts_with(option->value, "FILE")) os_tidy_path(value);
    }
    if (arguments->given_count == MAX_OPTIONS_GIVEN) {
        return usage_error(arguments, "too many options");
    }
    arguments->given[arguments->given_count].option = option;
    arguments->given[arguments->given_count++].value = value;
    return EXIT_DONE;
}

ExitStatus command_run(const Command *command, const char *program, int count, char **words) {
    Arguments arguments = {.program = program, .command = command};
    Bytes wanted = bytes_of(command->operands), operand;
    int operand_count = 0;
    bool only_operands = false;
    for (int at = 0; at < count; at++) {
        char *word = words[at];
        if (only_operands || word[0] != '-' || !word[1]) {
            if (!text_next_word(&wanted, &operand)) {
                return usage_error(&arguments, "did not expect '%s'", word);
            }
            os_tidy_path(word);
            arguments.operands[operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(&arguments);
            return EXIT_DONE;
        } else if (strcmp(word, "--version") == 0) {
            printf("cairn %s\n", CAIRN_VERSION);
            return EXIT_DONE;
        } else if (take_option(&arguments, count, words, &at) != EXIT_DONE) {
            return EXIT_USAGE;
        }
    }
    if (text_next_word(&wanted, &operand) && operand.data[0] != '[') {
        return usage_error(&arguments, "%.*s is missing", BYTES_ARGS(operand));
    }
    return command->run(&arguments);
}

const char *argument_text(const Arguments *arguments, const char *name) {
    for (int i = arguments->given_count - 1; i >= 0; i--) {
        if (strcmp(arguments->given[i].option->name, name) == 0) return arguments->given[i].value;
    }
    return NULL;
}

bool argument_flag(const Arguments *arguments, const char *name) {
    return argument_text(arguments, name) != NULL;
}

bool argument_integer(const Arguments *arguments, const char *name, int64_t low, int64_t high,
                      int64_t *value) {
    const char *text = argument_text(arguments, name);
    if (!text || (text_to_integer(bytes_of(text), value) && *value >= low && *value <= high)) {
        return true;
    }
    if (low == INT64_MIN) {
        usage_error(arguments, "--%s takes a whole number, not '%s'", name, text);
    } else {
        usage_error(arguments, "--%s takes a whole number from %lld to %lld, not '%s'", name,
                    (long long)low, (long long)high, text);
    }
    return false;
}
