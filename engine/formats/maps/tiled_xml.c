/* Tiled's XML as the tree that its JSON would give, so that one reader serves both. Attributes
 * become fields of the same names, and a table says where each element goes. */
#include "formats/maps/internal.h"

#include "base/memory.h"
#include "base/text.h"

#include <expat.h>
#include <stdlib.h>

/* The newest Expat prefers a call for the line's number that those of most systems lack. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum { MAX_ELEMENT_DEPTH = 3 * MAX_NESTING + 8 };

typedef enum {
    AS_ITEM,   /* an object at the end of its parent's array `key` */
    AS_OBJECT, /* its parent's object `key` */
    AS_PARENT, /* its attributes and children are its parent's */
    AS_CELL,   /* one more number in its parent's text, which is then as CSV */
} Placing;

typedef struct {
    const char *element;
    const char *parent; /* or NULL for any */
    Placing placing;
    const char *key;
    const char *type;     /* if not NULL, its field "type" */
    const char *text_key; /* if not NULL, the field that takes its text */
} Rule;

/* The first that fits is taken. Other elements are passed over, with all that is in them. */
static const Rule RULES[] = {
    {"tile", "data", AS_CELL},
    {"tile", "chunk", AS_CELL},
    {"map", "", AS_PARENT, .type = "map"},
    {"tileset", "", AS_PARENT, .type = "tileset"},
    {"template", "", AS_PARENT, .type = "template"},
    {"tileset", "map", AS_ITEM, "tilesets"},
    {"tileset", "template", AS_OBJECT, "tileset"},
    {"tileoffset", "tileset", AS_OBJECT, "tileoffset"},
    {"tile", "tileset", AS_ITEM, "tiles"},
    {"animation", "tile", AS_PARENT},
    {"frame", "animation", AS_ITEM, "animation"},
    {"image", NULL, AS_OBJECT, "image"},
    {"layer", NULL, AS_ITEM, "layers", "tilelayer"},
    {"objectgroup", NULL, AS_ITEM, "layers", "objectgroup"},
    {"imagelayer", NULL, AS_ITEM, "layers", "imagelayer"},
    {"group", NULL, AS_ITEM, "layers", "group"},
    {"data", "layer", AS_PARENT, .text_key = "data"},
    {"chunk", "data", AS_ITEM, "chunks", .text_key = "data"},
    {"object", "objectgroup", AS_ITEM, "objects"},
    {"object", "template", AS_OBJECT, "object"},
    {"ellipse", "object", AS_OBJECT, "ellipse"},
    {"capsule", "object", AS_OBJECT, "capsule"},
    {"point", "object", AS_OBJECT, "point"},
    {"polygon", "object", AS_OBJECT, "polygon"},
    {"polyline", "object", AS_OBJECT, "polyline"},
    {"text", "object", AS_OBJECT, "text", .text_key = "text"},
    {"properties", NULL, AS_PARENT},
    {"property", "properties", AS_ITEM, "properties", .text_key = "value"},
    {"item", NULL, AS_ITEM, "value", .text_key = "value"},
};

typedef struct {
    const Rule *rule; /* NULL if the element is passed over */
    cJSON *node;
    cJSON *array; /* the one that its last child went into */
    int fields;   /* that its children have given it */
} Open;

typedef struct {
    XML_Parser parser;
    Open open[MAX_ELEMENT_DEPTH + 1];
    int depth;
    XML_Index fed;     /* the bytes given to Expat */
    XML_Index tag_end; /* those up to the end of the last start tag */
    Buffer text;
    Error refusal; /* empty unless we stopped the parser */
} Conversion;

static void refuse(Conversion *conversion, const char *limit, int number) {
    if (!conversion->refusal.message[0])
        error_set(&conversion->refusal, "it is over the limit of %d %s", number, limit);
    XML_StopParser(conversion->parser, XML_FALSE);
}

static const Rule *rule_for(const char *element, const Rule *parent) {
    for (const Rule *rule = RULES; parent && rule < RULES + COUNT_OF(RULES); rule++) {
        if (strcmp(rule->element, element) != 0) continue;
        if (!rule->parent || strcmp(rule->parent, parent->element) == 0) return rule;
    }
    return NULL;
}

static cJSON *add_item(Open *parent, const char *key) {
    if (!parent->array || strcmp(parent->array->string, key) != 0) {
        parent->array = cJSON_GetObjectItemCaseSensitive(parent->node, key);
        if (!cJSON_IsArray(parent->array)) {
            cJSON_DeleteItemFromObjectCaseSensitive(parent->node, key);
            parent->array = cJSON_AddArrayToObject(parent->node, key);
        }
    }
    cJSON *item = cJSON_CreateObject();
    if (!cJSON_AddItemToArray(parent->array, item)) abort();
    return item;
}

static void add_cell(Conversion *conversion, const char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0) attributes += 2;
    const char *gid = *attributes ? attributes[1] : "0";
    buffer_append(&conversion->text, gid, strlen(gid));
    buffer_append(&conversion->text, ",", 1);
}

static void on_start(void *user, const char *element, const char **attributes) {
    Conversion *conversion = user;
    if (conversion->depth == MAX_ELEMENT_DEPTH)
        refuse(conversion, "elements inside one another", MAX_ELEMENT_DEPTH);
    if (conversion->refusal.message[0]) return;
    conversion->tag_end =
        XML_GetCurrentByteIndex(conversion->parser) + XML_GetCurrentByteCount(conversion->parser);
    Open *parent = &conversion->open[conversion->depth++], *open = parent + 1;
    const Rule *rule = rule_for(element, parent->rule);
    *open = (Open){rule, parent->node};
    if (rule && rule->placing == AS_CELL) {
        add_cell(conversion, attributes);
        open->rule = NULL;
    }
    if (!open->rule) return;
    buffer_truncate(&conversion->text, 0);
    if (rule->placing == AS_ITEM) open->node = add_item(parent, rule->key);
    if (rule->placing == AS_OBJECT) open->node = cJSON_AddObjectToObject(parent->node, rule->key);
    if (rule->type) cJSON_AddStringToObject(open->node, "type", rule->type);
    int count = 0;
    for (; attributes[2 * count]; count++)
        cJSON_AddStringToObject(open->node, attributes[2 * count], attributes[2 * count + 1]);

    parent->fields += rule->placing == AS_ITEM ? 0 : 1 + count;
    if (count > MAX_FIELDS || parent->fields > MAX_FIELDS)
        refuse(conversion, "fields in one element", MAX_FIELDS);
}

static void on_text(void *user, const char *text, int size) {
    Conversion *conversion = user;
    const Rule *rule = conversion->open[conversion->depth].rule;
    if (rule && rule->text_key) buffer_append(&conversion->text, text, (size_t)size);
}

/* The text goes after the attributes, so one of the same name is found first. */
static void on_end(void *user, const char *element) {
    (void)element;
    Conversion *conversion = user;
    if (conversion->refusal.message[0]) return;
    const Open *open = &conversion->open[conversion->depth--];
    if (!open->rule || !open->rule->text_key) return;
    cJSON_AddStringToObject(open->node, open->rule->text_key, buffer_text(&conversion->text));
    buffer_truncate(&conversion->text, 0);
}

/* Tiled declares no entities, and they are how a small file is made to fill memory. */
static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_declarations) {
    (void)name, (void)system, (void)public;
    Conversion *conversion = user;
    if (!has_declarations) return;
    error_set(&conversion->refusal, "a DOCTYPE with declarations of its own is not allowed");
    XML_StopParser(conversion->parser, XML_FALSE);
}

/* How much of the text is lines of numbers and commas. */
static size_t measure_numbers(Bytes text, int *lines) {
    size_t size = 0;
    for (;; size++) {
        size += strspn((const char *)text.data + size, "0123456789, ");
        size += bytes_start_with(bytes_after(text, size), "\r\n");
        if (size == text.size || text.data[size] != '\n') return size;
        ++*lines;
    }
}

/* Expat takes far longer over a layer's tiles than all else. So the file is given to it up to each
 * <data> tag, and any numbers after that are taken as they are. A NUL follows the text. */
static bool feed(Conversion *conversion, Bytes text, int *skipped_lines) {
    for (const uint8_t *tag; (tag = bytes_find(text, "<data"));) {
        const uint8_t *end = memchr(tag, '>', text.size - (size_t)(tag - text.data));
        if (!end) break;
        int size = (int)(end + 1 - text.data);
        conversion->tag_end = 0;
        if (XML_Parse(conversion->parser, (const char *)text.data, size, XML_FALSE) !=
            XML_STATUS_OK)
            return false;
        text = bytes_after(text, (size_t)size);
        conversion->fed += size;
        const Rule *rule = conversion->open[conversion->depth].rule;
        if (conversion->tag_end != conversion->fed || !rule || !rule->text_key) continue;
        size_t plain = measure_numbers(text, skipped_lines);
        buffer_append(&conversion->text, text.data, plain);
        text = bytes_after(text, plain);
    }
    return XML_Parse(conversion->parser, (const char *)text.data, (int)text.size, XML_TRUE) ==
           XML_STATUS_OK;
}

cJSON *tiled_xml_parse(const CartFile *file, Error *error) {
    static const Rule DOCUMENT = {""};
    if (!tree_check_size(file->name, cart_file_text(file), "<=", error)) return NULL;
    cJSON *tree = cJSON_CreateObject();
    XML_Parser parser = XML_ParserCreate(file->converted.data ? "UTF-8" : NULL);
    if (!tree || !parser) abort();
    Conversion conversion = {parser, {{&DOCUMENT, tree}}};
    XML_SetUserData(parser, &conversion);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    int skipped_lines = 0;
    if (!feed(&conversion, cart_file_text(file), &skipped_lines)) {
        if (!conversion.refusal.message[0]) {
            error_set(&conversion.refusal, "the XML is damaged or cut short: %s",
                      XML_ErrorString(XML_GetErrorCode(parser)));
        }
        error_set(error, "%s:%d: %s", file->name,
                  (int)XML_GetCurrentLineNumber(parser) + skipped_lines,
                  conversion.refusal.message);
        cJSON_Delete(tree);
        tree = NULL;
    }
    XML_ParserFree(parser);
    buffer_free(&conversion.text);
    return tree;
}
