/* A packed cart. A package is a version (4 bytes), the size (4) and hash (8) of an archive, and
 * that archive compressed by zlib. It travels in a "caRt" chunk of a cartridge picture, or at the
 * end of an exported executable, followed there by its size (8) and a mark. */
#pragma once

#include "formats/archive.h"

/* An exported executable may have a PNG of this name among its files: the icon of its window. */
#define PACKAGE_ICON_FILE "window.icon"

/* One that goes online has this too: the address of its relay. */
#define PACKAGE_RELAY_FILE "relay.address"

/* A package by itself. Decoding checks everything, and its error names no file. */
void package_encode(const Archive *archive, Buffer *out);
bool package_decode(Bytes package, Archive *archive, Error *error);

/* Each appends to what `file` holds: an encoded PNG, or the export player. */
void package_add_to_png(Buffer *file, const Archive *archive);
void package_add_to_program(Buffer *file, const Archive *archive);

/* On success, release the files with cart_files_free. */
bool package_from_png(Bytes file, Archive *archive, Error *error);
bool package_from_program(Bytes file, Archive *archive, Error *error);

/* Whether the file is a cartridge picture or an exported executable. */
bool package_is_in(Bytes file);
