/* What `pack` and every kind of `export` start from: a cart's chosen files, shown to boot. */
#pragma once

#include "console/info.h"
#include "gfx/shot.h"
#include "storage/cart_source.h"

typedef struct {
    Archive archive; /* the files to ship */
    Cart *cart;      /* built from those that it plays with */
    CartInfo info;
    Shot picture;      /* the screen after a short run with no input */
    const char *relay; /* that the game goes online through; NULL for none */
    Buffer label;      /* the cart's label.png, which exports leave out of their files */
} Shipment;

/* Reads the cart that `argument` names and tries it out, having checked that `output` can be
 * written and is no part of it. The cart's warnings and errors are added to `remarks`. Free the
 * shipment whatever the result. */
bool shipment_prepare(Shipment *shipment, const char *argument, Selection selection,
                      const char *output, Buffer *remarks, Error *error);
void shipment_free(Shipment *shipment);

/* The cart's icon.png, or else its label, or else a frame. The caller frees the pixels. */
Picture shipment_icon(const Shipment *shipment);
