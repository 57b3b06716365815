/* Stands in for the readers that need large libraries, so that the plain web player links none of
 * them. app/ship/web_page.c gives the full player to a cart that has files for those. */
#include "base/error.h"
#include "formats/maps/read.h"
#include "formats/ogg.h"

Sample *ogg_read(Bytes file, bool streamed, size_t room, Error *error) {
    (void)file, (void)streamed, (void)room;
    error_set(error, "this page has no reader for it");
    return NULL;
}

MapSet *mapset_read(const char *name, const MapSetHooks *hooks, Error *error) {
    (void)hooks;
    error_set(error, "%s: this page has no reader for it", name);
    return NULL;
}
