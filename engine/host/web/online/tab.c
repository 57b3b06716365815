/* What a tab keeps of its online game, so that a reload takes the same seat. */
#include "host/web/online/online.h"

#include "app/online.h"

/* A host's mark grows with the game, and the guests give back what it lacks. */
#define MARK_EVERY (10 * NS_PER_SECOND)

void web_keep_mark(void) {
    static bool marked;
    static uint64_t stamp, due;
    const App *app = web_app();
    const char *link = app->phase == APP_PLAYING ? online_session_link(app->session) : NULL;
    bool up_to_date =
        link ? marked && stamp == online_session_stamp(app->session) && os_now() < due : !marked;
    if (up_to_date) return;
    Buffer mark = {0};
    marked = link != NULL;
    if (link) {
        stamp = online_session_stamp(app->session);
        due = os_now() + MARK_EVERY;
        buffer_format(&mark, "%s\n", link);
        online_session_mark(app->session, &mark);
    }
    web_tell("mark", buffer_bytes(&mark));
    buffer_free(&mark);
}
