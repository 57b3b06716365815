/* Stands in for the readers that need large libraries, so that the plain web player links none of
 * them. app/ship/web_page.c gives the full player to a cart that has files for those. */
#include "base/error.h"
