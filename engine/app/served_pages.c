#include "app/served_pages.h"

#include "app/ship/web_page.h"
#include "online/net/invite.h"

#define OWN_SERVER "/" /* as a page's relay: wherever the page came from */

static bool fill(const ServedPages *pages, WebPage model, Buffer *page) {
    Shipment nothing = {.info.title = "Cairn", .relay = pages->of_relay ? OWN_SERVER : NULL};
    Buffer blank = {0};
    Error error;
    bool filled = web_page_read(model, &blank, &error) &&
                  web_page_fill(buffer_bytes(&blank), &nothing, page, &error);
    buffer_free(&blank);
    return filled;
}

/* What went wrong may name the server's files, so only its operator is told, as it starts. */
static void give(const ServedPages *pages, WebPage model, Buffer *page, Reply *reply) {
    if (page->size > 0 || fill(pages, model, page)) {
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
    ServedPages *pages = user;
    give(pages, WEB_ONLINE_PLAYER, &pages->play, reply);
    return true;
}

Site served_pages_site(ServedPages *pages) {
    return (Site){pages, answer};
}

bool served_pages_can_play(Error *error) {
    return web_page_find(WEB_ONLINE_PLAYER, error);
}

void served_pages_give_console(ServedPages *pages, Reply *reply) {
    give(pages, WEB_CONSOLE, &pages->console, reply);
}

void served_pages_free(ServedPages *pages) {
    buffer_free(&pages->play);
    buffer_free(&pages->console);
}
