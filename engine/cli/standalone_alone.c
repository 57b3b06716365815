/* The export player that links no online play. */
#include "app/plain.h"
#include "cli/standalone.h"

const Option STANDALONE_OPTIONS[] = {{0}};

ExitStatus standalone_play(const Arguments *arguments, const Cart *cart, const CartSource *source,
                           const SessionOptions *options) {
    (void)arguments;
    Error error;
    Session *session = plain_session_open(options, source, cart, &error);
    return session ? play(session, (Guide){0}, options) : report_error(&error);
}
