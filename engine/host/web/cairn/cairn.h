/* What the page of the whole console calls, besides what web.h lists. A cart is named by its path
 * among the files of worker/files.js. */
#pragma once

#include "app/launcher.h"
#include "app/ship/ship.h"
#include "host/web/web.h"
#include "os/task.h"

/* ---- cairn.c, which tells the page "whereabouts" whenever they change ---- */

EXPORTED void web_start_console(const char *relay); /* empty for none */
EXPORTED void web_go(Whereabouts goal, const char *cart);

/* Takes up an online game again. online/online.h tells what a mark is. */
EXPORTED void web_resume(const char *cart, const uint8_t *mark, size_t size);

/* Has the editors take up a file, as if it were dropped on their window. */
EXPORTED void web_drop(const char *path);

/* Is called before each batch of ticks. */
EXPORTED void web_keep_up(void);

/* ---- errands.c. Each ends by telling the page "done" or "refused", with some text. ---- */

/* Gives the folder for a new cart of this name, if the name is a good one and free. */
EXPORTED void web_claim(const char *name);

/* Gives `wish`, or a name like it that is free. */
EXPORTED void web_free_name(const char *wish);

/* `model` is a starter's name, or a cart. */
EXPORTED void web_new_cart(const char *folder, const char *model);

/* Writes a cartridge or a bare package as a folder within `parent`, and gives that folder. It gives
 * nothing for any other PNG. */
EXPORTED void web_unpack(const uint8_t *file, size_t size, const char *parent);

/* Makes a cart of a PICO-8 one, and gives a line for each thing that it left behind. */
EXPORTED void web_import(const char *name, const uint8_t *file, size_t size, const char *folder);

/* Gives the cart's package, as bytes. */
EXPORTED void web_package(const char *cart);

/* Gives any warnings. */
EXPORTED void web_ship(const char *cart, ShipForm form, const char *output);

/* ---- tasks.c ---- */

EXPORTED void web_task_news(uint32_t number, const uint8_t *news, size_t size, bool ended);

/* In the task's own Worker. It tells the page "told" as it goes, and then "ended". */
EXPORTED void web_task_work(OsWork work, const uint8_t *request, size_t size);
