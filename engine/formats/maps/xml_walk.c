#include "formats/maps/xml_walk.h"

#include <expat.h>
#include <stdlib.h>

/* Debian 12's Expat lacks the 64-bit forms of XML_GetCurrentByteIndex and its kin. No file needs
 * them, but the pinned one asks for them. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

typedef struct {
    XML_Parser parser;
    Bytes text;
    const XmlVisitor *visitor;
    int depth;
} Walk;

static Bytes present_tag(const Walk *walk) {
    return (Bytes){walk->text.data + XML_GetCurrentByteIndex(walk->parser),
                   (size_t)XML_GetCurrentByteCount(walk->parser)};
}

static void on_start(void *user, const char *element, const char **attributes) {
    Walk *walk = user;
    if (++walk->depth == MAX_XML_DEPTH) XML_StopParser(walk->parser, XML_FALSE);
    walk->visitor->start(walk->visitor->user, present_tag(walk), element, attributes);
}

static void on_end(void *user, const char *element) {
    (void)element;
    Walk *walk = user;
    walk->depth--;
    walk->visitor->end(walk->visitor->user, present_tag(walk));
}

static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_declarations) {
    (void)name, (void)system, (void)public;
    if (has_declarations) XML_StopParser(((Walk *)user)->parser, XML_FALSE);
}

bool xml_walk(Bytes text, const XmlVisitor *visitor) {
    Walk walk = {XML_ParserCreate("UTF-8"), text, visitor};
    if (!walk.parser) abort();
    XML_SetUserData(walk.parser, &walk);
    XML_SetElementHandler(walk.parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(walk.parser, on_doctype);
    bool ok =
        XML_Parse(walk.parser, (const char *)text.data, (int)text.size, XML_TRUE) == XML_STATUS_OK;
    XML_ParserFree(walk.parser);
    return ok;
}
