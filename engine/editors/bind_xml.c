/* XML as a tree that keeps every byte of its text. documents/xml.lua describes the tree. */
#include "editors/bindings.h"
#include "formats/maps/xml_walk.h"

/* The stack has each open element, with its list of children on top of it. */
typedef struct {
    lua_State *L;
    const uint8_t *taken; /* the end of what is in the tree */
    int in_data; /* the elements open from a layer's <data> inwards, which stays plain text */
} Parse;

/* Adds the text that comes before a tag to the children, and passes the tag. */
static void advance(Parse *parse, Bytes tag) {
    if (tag.data > parse->taken) {
        push_bytes(parse->L, (Bytes){parse->taken, (size_t)(tag.data - parse->taken)});
        append_item(parse->L);
    }
    parse->taken = tag.data + tag.size;
}

static void on_start(void *user, Bytes tag, const char *element, const char **attributes) {
    Parse *parse = user;
    lua_State *L = parse->L;
    if (parse->in_data > 0 || strcmp(element, "data") == 0) parse->in_data++;
    if (parse->in_data > 1) return;
    advance(parse, tag);
    lua_createtable(L, 0, 7);
    push_bytes(L, tag);
    lua_setfield(L, -2, "open");
    set_string(L, "tag", element);
    lua_newtable(L);
    for (; *attributes; attributes += 2) set_string(L, attributes[0], attributes[1]);
    lua_setfield(L, -2, "attributes");
    lua_newtable(L);
}

static void on_end(void *user, Bytes tag) {
    Parse *parse = user;
    if (parse->in_data > 0 && --parse->in_data > 0) return;
    if (tag.size > 0) advance(parse, tag);
    lua_setfield(parse->L, -2, "children");
    push_bytes(parse->L, tag);
    lua_setfield(parse->L, -2, "close");
    append_item(parse->L);
}

static int api_formats_read_xml(lua_State *L) {
    Bytes text = arg_string(L, 1);
    luaL_checkstack(L, 2 * MAX_XML_DEPTH + LUA_MINSTACK, NULL);
    Parse parse = {L, text.data};
    lua_newtable(L);
    if (!xml_walk(text, &(XmlVisitor){&parse, on_start, on_end})) return 0;
    advance(&parse, bytes_after(text, text.size));
    return 1;
}

const ApiEntry XML_ENTRIES[] = {
    {"formats.readXml", api_formats_read_xml, "text: string", "table?",
     "A list of the root element and the text around it. Nil if the XML is damaged."},
    {0},
};
