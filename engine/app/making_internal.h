/* What making.c, making_carts.c and making_exports.c share. */
#pragma once

#include "app/making.h"

/* ---- making.c ---- */

/* Shows the error in a dialog. */
void making_complain(Making *self, const char *title, const Error *error);
void making_leave_for(Making *self, const char *cart, bool to_edit);
void making_show_folder(Making *self, const char *folder);

/* A cart's name, without the ending of its file. Release it with free(). */
char *making_stem_of(const CatalogEntry *entry);

/* ---- making_carts.c ---- */

/* Leaves for the editors. For a bundled game or a cartridge, it first asks to make a copy. */
void making_edit(Making *self, const CatalogEntry *entry);

/* ---- making_exports.c ---- */

void making_ask_for_export(Making *self, const CatalogEntry *entry);

/* Writes an export once it is due. False if none was waiting. */
bool making_tick_export(Making *self);
