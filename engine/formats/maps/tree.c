/* Reading a parsed file's fields, each checked for its type, and making properties of them. */
#include "formats/maps/internal.h"

#include "base/text.h"
#include "formats/fields.h"

#include <math.h>

Node *node_first(Reader *reader, Node *node, const char *name) {
    Node *field = json_field(node, name);
    if (field && !cJSON_IsArray(field)) reader_fail(reader, "%s must be a list", name);
    return field ? field->child : NULL;
}

const char *node_text(Reader *reader, Node *node, const char *name, const char *fallback) {
    Node *field = json_field(node, name);
    if (field && !cJSON_IsString(field)) reader_fail(reader, "%s must be text", name);
    return field ? field->valuestring : fallback;
}

double node_value(Reader *reader, Node *node, const char *what) {
    double number = cJSON_IsNumber(node) ? node->valuedouble : NAN;
    if (cJSON_IsString(node) && !text_to_number(text_trim(bytes_of(node->valuestring)), &number)) {
        reader_fail(reader, "%s must be a number, not %s", what,
                    field_quote(bytes_of(node->valuestring)).text);
    }
    if (!isfinite(number)) reader_fail(reader, "%s must be a number", what);
    return number;
}

bool node_flag(Reader *reader, Node *node, const char *name, bool fallback) {
    Node *field = json_field(node, name);
    if (!field || cJSON_IsBool(field)) return field ? cJSON_IsTrue(field) : fallback;
    Bytes word = cJSON_IsString(field) ? bytes_of(field->valuestring) : (Bytes){0};
    if (text_is_word(word, "true") || text_is_word(word, "false")) return word.size == 4;
    return node_value(reader, field, name) != 0;
}

double node_number(Reader *reader, Node *node, const char *name, double fallback) {
    Node *field = json_field(node, name);
    if (!field) return fallback;
    double number = node_value(reader, field, name);
    if (fabs(number) > MAX_MAP_PLACE)
        reader_fail(reader, "%s is %g, over the limit of %d", name, number, MAX_MAP_PLACE);
    return number;
}

int node_int(Reader *reader, Node *node, const char *name, int fallback) {
    double number = node_number(reader, node, name, fallback);
    if (number != floor(number)) reader_fail(reader, "%s must be whole, not %g", name, number);
    return (int)number;
}

int node_side(Reader *reader, Node *node, const char *name) {
    int side = node_int(reader, node, name, 0);
    if (side < 1 || side > MAX_IMAGE_SIDE)
        reader_fail(reader, "%s must be from 1 to the limit of %d", name, MAX_IMAGE_SIDE);
    return side;
}

Property *properties_add(Reader *reader, Properties *list, const char *name, PropertyKind kind) {
    Property *property = reader_alloc(reader, 1, sizeof *property);
    property->name = name ? reader_text(reader, name) : NULL;
    property->kind = kind;
    *(list->last ? &list->last->next : &list->first) = property;
    return list->last = property;
}

void properties_add_number(Reader *reader, Properties *list, const char *name, double number) {
    bool whole = number == floor(number) && fabs(number) < 0x1p53;
    properties_add(reader, list, name, whole ? PROPERTY_INTEGER : PROPERTY_NUMBER)->number = number;
}

void properties_add_text(Reader *reader, Properties *list, const char *name, const char *text) {
    if (text) properties_add(reader, list, name, PROPERTY_TEXT)->text = reader_text(reader, text);
}

Property *properties_add_node(Reader *reader, Properties *list, const char *name, Node *node,
                              int depth) {
    reader_check_limit(reader, depth, MAX_NESTING, "properties inside one another");
    if (cJSON_IsBool(node)) {
        properties_add(reader, list, name, PROPERTY_BOOLEAN)->number = cJSON_IsTrue(node);
    } else if (cJSON_IsNumber(node)) {
        properties_add_number(reader, list, name, node_value(reader, node, "a property"));
    } else if (cJSON_IsString(node)) {
        properties_add_text(reader, list, name, node->valuestring);
    } else if (cJSON_IsArray(node) || cJSON_IsObject(node)) {
        Properties members = {0};
        for (Node *member = node->child; member; member = member->next)
            properties_add_node(reader, &members, member->string, member, depth + 1);
        PropertyKind kind = cJSON_IsArray(node) ? PROPERTY_LIST : PROPERTY_TABLE;
        properties_add(reader, list, name, kind)->members = members.first;
    } else {
        properties_add(reader, list, name, PROPERTY_NONE);
    }
    return list->last;
}
