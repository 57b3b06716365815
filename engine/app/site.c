#include "app/site.h"

#include "app/ship/web_page.h"
#include "online/net/invite.h"

/* What went wrong may name the server's files, so only its operator is told. */
static void give(Buffer *page, bool (*read)(Buffer *, Error *), Reply *reply) {
    Error error;
    if (page->size > 0 || read(page, &error)) {
        *reply = (Reply){HTTP_OK, HTML, buffer_bytes(page)};
        return;
    }
    buffer_free(page);
    *reply = (Reply){HTTP_UNAVAILABLE, PLAIN_TEXT,
                     bytes_of("This Cairn was built without its web pages, so a browser cannot "
                              "play here.\nWith Cairn installed, `cairn join` takes the link.\n")};
}

static bool answer(void *user, const char *path, Reply *reply) {
    if (strcmp(path, PLAY_PATH) != 0 && strcmp(path, "/") != 0) return false;
    give(&((Pages *)user)->play, web_page_read_served, reply);
    return true;
}

Site pages_site(Pages *pages) {
    return (Site){pages, answer};
}

bool pages_can_play(Error *error) {
    return web_page_find(PAGE_ONLINE_PLAYER, error);
}

void pages_give_console(Pages *pages, Reply *reply) {
    give(&pages->console, web_page_read_console, reply);
}

void pages_free(Pages *pages) {
    buffer_free(&pages->play);
    buffer_free(&pages->console);
}
