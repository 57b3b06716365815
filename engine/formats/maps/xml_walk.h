/* The tags of an XML text and where they are, for whoever must write it back unchanged. */
#pragma once

#include "base/buffer.h"

enum { MAX_XML_DEPTH = 200 };

typedef struct {
    void *user;
    /* `tag` is a part of the text. The attributes are names and values in turn, which NULL ends. */
    void (*start)(void *user, Bytes tag, const char *element, const char **attributes);
    void (*end)(void *user, Bytes tag); /* which is empty if the start tag closes the element */
} XmlVisitor;

/* The text is UTF-8, whatever it declares. False if it is damaged or too deep, or declares
 * entities, whose elements would have no place in it. */
bool xml_walk(Bytes text, const XmlVisitor *visitor);
