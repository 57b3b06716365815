/* A command, declared once: parsing, --help, the man page and completions all read it. */
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } ExitStatus;

enum { MAX_OPERANDS = 2, MAX_OPTION_LISTS = 4, MAX_OPTIONS_GIVEN = 64 };

typedef struct {
    const char *name;  /* without its dashes */
    const char *value; /* such as "FILE" or "N"; NULL if it takes none */
    const char *help;
    char letter; /* of its short form, or 0 */
} Option;

typedef struct Arguments Arguments;

typedef struct {
    const char *name;                        /* NULL for a program that has no commands */
    const char *operands;                    /* such as "CART DIR" or "[NAME]" */
    const char *summary;                     /* one line */
    const char *details;                     /* for --help; may be NULL */
    const Option *options[MAX_OPTION_LISTS]; /* lists, each ended by {0} */
    ExitStatus (*run)(const Arguments *arguments);
} Command;

struct Arguments {
    const char *program;
    const Command *command;
    const char *operands[MAX_OPERANDS]; /* NULL where left out */
    struct {
        const Option *option;
        const char *value;
    } given[MAX_OPTIONS_GIVEN];
    int given_count;
};

/* The command's options across its lists; NULL after the last. */
const Option *command_option(const Command *command, int index);

/* Parses the words after the command's name, then runs it or answers --help or --version. */
ExitStatus command_run(const Command *command, const char *program, int count, char **words);

bool argument_flag(const Arguments *arguments, const char *name);

/* NULL if the option was not given. */
const char *argument_text(const Arguments *arguments, const char *name);

/* Leaves `value` alone if the option was not given. False, once it has said why, if it is bad. */
bool argument_integer(const Arguments *arguments, const char *name, int64_t low, int64_t high,
                      int64_t *value);

/* Each prints the problem on stderr, and returns the status that goes with it. */
ExitStatus usage_error(const Arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);
ExitStatus report_error(const Error *error);

/* Says on stderr that a cart was made, and how to open it. `run_to` tells what running does. */
void report_new_cart(const char *folder, const char *run_to);

/* The status to leave with: a failure if stdout could not be written. Call it last. */
ExitStatus finish_output(ExitStatus status);
