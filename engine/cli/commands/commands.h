/* The commands of the full program. */
#pragma once

#include "cli/command.h"

extern const Command COMMAND_RUN;
extern const Command COMMAND_NEW;
extern const Command COMMAND_IMPORT;
extern const Command COMMAND_EDIT;
extern const Command COMMAND_DEBUG;
extern const Command COMMAND_TEST;
extern const Command COMMAND_PACK;
extern const Command COMMAND_UNPACK;
extern const Command COMMAND_EXPORT;
extern const Command COMMAND_HOST;
extern const Command COMMAND_JOIN;
extern const Command COMMAND_RELAY;
extern const Command COMMAND_API;
extern const Command COMMAND_GENERATE; /* not listed: installing is its use */

/* What the program does when no command is named. */
extern const Command COMMAND_DEFAULT;

/* In the order of --help, ended by NULL. */
extern const Command *const COMMANDS[];
