/* The values that all parts of Tiled's files hold: properties, colours and pictures. */
#include "formats/maps/tiled.h"

#include "base/text.h"
#include "formats/fields.h"

void tiled_expect(Reader *reader, Node *tree, const char *type) {
    const char *found = node_text(reader, tree, "type", NULL);
    /* The oldest JSON files do not say what they are. */
    if (found ? strcmp(found, type) != 0 : !json_field(tree, "tilewidth"))
        reader_fail(reader, "it is not a Tiled %s", type);
}

static Property *read_members(Reader *reader, Node *first, bool named, int depth);

static void add_property(Reader *reader, Properties *list, const char *name, Node *node,
                         int depth) {
    const char *type = node_text(reader, node, "type", "string");
    Node *value = json_field(node, "value");
    if (!strcmp(type, "bool")) {
        properties_add(reader, list, name, PROPERTY_BOOLEAN)->number =
            node_flag(reader, node, "value", false);
    } else if (!strcmp(type, "int") || !strcmp(type, "object") || !strcmp(type, "float")) {
        Quote what = field_quote(bytes_of(name ? name : type));
        properties_add_number(reader, list, name, value ? node_value(reader, value, what.text) : 0);
        if (!strcmp(type, "float")) list->last->kind = PROPERTY_NUMBER;
    } else if (!strcmp(type, "list")) {
        Node *first = cJSON_IsArray(value) ? value->child : NULL;
        Property *items = read_members(reader, first, false, depth + 1);
        properties_add(reader, list, name, PROPERTY_LIST)->members = items;
    } else if (!strcmp(type, "class") && !cJSON_IsObject(value)) {
        Node *first = node_first(reader, node, "properties");
        Property *members = read_members(reader, first, true, depth + 1);
        properties_add(reader, list, name, PROPERTY_TABLE)->members = members;
    } else {
        properties_add_node(reader, list, name, value, depth);
    }
}

static Property *read_members(Reader *reader, Node *first, bool named, int depth) {
    reader_check_limit(reader, depth, MAX_NESTING, "properties inside one another");
    Properties list = {0};
    for (Node *node = first; node; node = node->next)
        add_property(reader, &list, named ? node_text(reader, node, "name", "") : NULL, node,
                     depth);
    return list.first;
}

Property *tiled_properties(Reader *reader, Node *node) {
    Node *field = json_field(node, "properties");
    if (cJSON_IsObject(field)) /* as before Tiled 1.2 */
        return properties_add_node(reader, &(Properties){0}, NULL, field, 0)->members;
    return read_members(reader, node_first(reader, node, "properties"), true, 1);
}

const char *tiled_class(Reader *reader, Node *node) {
    const char *name = node_text(reader, node, "class", node_text(reader, node, "type", ""));
    return *name ? reader_text(reader, name) : NULL;
}

bool tiled_color(Reader *reader, Node *node, const char *name, Rgba *color) {
    const char *text = node_text(reader, node, name, "");
    if (!*text) return false;
    const char *digits = text + (*text == '#');
    size_t count = strlen(digits);
    if ((count != 6 && count != 8) || strspn(digits, "0123456789abcdefABCDEF") != count)
        reader_fail(reader, "%s must be a colour, not %s", name, field_quote(bytes_of(text)).text);
    uint32_t argb = count == 6 ? ALPHA_FULL : 0;
    for (; *digits; digits++) argb = argb << 4 | (uint32_t)text_hex_digit(*digits);
    *color = (Rgba){argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff, argb >> 24};
    return true;
}

/* In XML the picture is an element, and in JSON its fields are its owner's. */
int tiled_picture(Reader *reader, Node *node) {
    Node *element = cJSON_IsObject(json_field(node, "image")) ? json_field(node, "image") : NULL;
    const char *path =
        node_text(reader, element ? element : node, element ? "source" : "image", "");
    if (!*path && json_field(element, "format"))
        reader_fail(reader,
                    "it has a picture inside it: save that as a PNG file, and use the file");
    if (!*path) return NO_PICTURE;
    MapPicture picture = reader_picture(reader, path);
    Rgba key = {0};
    picture.keyed = tiled_color(reader, element, "trans", &key) ||
                    tiled_color(reader, node, "transparentcolor", &key);
    picture.key = (Rgb){key.r, key.g, key.b};
    return reader_add_picture(reader, picture);
}

int tiled_choice(Reader *reader, Node *node, const char *name, const char *const choices[]) {
    const char *word = node_text(reader, node, name, choices[0]);
    for (int i = 0; choices[i]; i++) {
        if (strcmp(word, choices[i]) == 0) return i;
    }
    reader_fail(reader, "Cairn does not know the %s %s", name, field_quote(bytes_of(word)).text);
}
