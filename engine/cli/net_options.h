/* The options of the commands that can go online. */
#pragma once

#include "app/invitation.h"
#include "cli/command.h"

/* Where an online host listens, and what its invite says. `run` takes these too, for its menu. */
extern const Option HOSTING_OPTIONS[];
extern const Option PLAYER_OPTIONS[];

/* Reads those that the command has. False, once it has said why, on wrong usage. */
bool place_option_read(const Arguments *arguments, const char *name, const char **text);
bool bind_option_read(const Arguments *arguments, const char **text);
bool net_options_read(const Arguments *arguments, NetOptions *options);

/* The whole of `host` or `join`. */
ExitStatus play_online(const Arguments *arguments, const NetOptions *net);
