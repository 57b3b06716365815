/* The export player of a game that was exported with a relay. */
#include "app/exported.h"
#include "app/online.h"
#include "app/plain.h"
#include "cli/standalone.h"
#include "formats/package.h"

const Option STANDALONE_OPTIONS[] = {
    {"host", NULL, "Hosts an online game at once, and prints its link.", 0},
    {"join", "LINK", "Joins an online game at once.", 0},
    {0},
};

static Session *open_alone(void *user, Error *error) {
    const Exported *self = user;
    return plain_session_open(&self->options, self->net.source, self->net.own, error);
}

ExitStatus standalone_play(const Arguments *arguments, const Cart *cart, const CartSource *source,
                           const SessionOptions *options) {
    const CartFile *relay = cart_file(cart, PACKAGE_RELAY_FILE);
    Exported self = {open_alone, .user = &self, .options = *options,
                     .net = {.own = cart,
                             .source = source,
                             .relay = relay ? buffer_text(&relay->data) : NULL,
                             .port = -1}};
    NetOptions net = self.net;
    net.invite = argument_text(arguments, "join");
    bool hosts = argument_flag(arguments, "host");
    if (hosts && net.invite) return usage_error(arguments, "give only one of --host and --join");
    Error error;
    Session *first = hosts || net.invite ? online_session_open(options, &net, true, &error)
                                         : exported_open_alone(&self, &error);
    self.options = session_options_later(options);
    self.options.save = options->save;
    return first ? play(first, exported_guide(&self), options) : report_error(&error);
}
