/* An exported page: one that host/web/ builds, with a cart and its details in its slots. */
#pragma once

#include "app/ship/shipment.h"

typedef enum {
    WEB_PLAYER,
    WEB_FULL_PLAYER,   /* with the readers that need large libraries */
    WEB_ONLINE_PLAYER, /* with those, and online play */
    WEB_CONSOLE,       /* with the shelf, the editors and the workbench */
} WebPage;

/* The smallest player that reads all of these files. */
WebPage web_page_to_play(const CartFiles *files);

/* If it is missing, the error says how to get it. */
bool web_page_find(WebPage page, Error *error);
bool web_page_read(WebPage page, Buffer *text, Error *error);

/* With no cart in the shipment, the page is as a server sends it. */
bool web_page_fill(Bytes player, const Shipment *shipment, Buffer *out, Error *error);
