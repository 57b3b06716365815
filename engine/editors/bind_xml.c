/* XML as a tree that keeps every byte of its text. documents/xml.lua describes the tree. */
#include "editors/bindings.h"

#include <expat.h>
#include <stdlib.h>

enum { MAX_DEPTH = 200 };

/* The stack has each open element, with its list of children on top of it. */
typedef struct {
    lua_State *L;
    XML_Parser parser;
    Bytes text;
    size_t taken;
    int depth;
    int in_data; /* the elements open from a layer's <data> inwards, which stays plain text */
} Parse;

static void append(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static void push_until(Parse *parse, size_t end) {
    push_bytes(parse->L, (Bytes){parse->text.data + parse->taken, end - parse->taken});
    parse->taken = end;
}

static void add_text_until(Parse *parse, size_t end) {
    if (end <= parse->taken) return;
    push_until(parse, end);
    append(parse->L);
}

/* Adds what came before the parser's tag to the children, and pushes the tag. */
static void push_tag(Parse *parse) {
    size_t size = (size_t)XML_GetCurrentByteCount(parse->parser);
    if (size > 0) add_text_until(parse, (size_t)XML_GetCurrentByteIndex(parse->parser));
    push_until(parse, parse->taken + size);
}

static void on_start(void *user, const char *element, const char **attributes) {
    Parse *parse = user;
    lua_State *L = parse->L;
    if (parse->depth == MAX_DEPTH) XML_StopParser(parse->parser, XML_FALSE);
    if (parse->in_data > 0 || strcmp(element, "data") == 0) parse->in_data++;
    if (parse->in_data > 1) return;
    parse->depth++;
    push_tag(parse);
    lua_createtable(L, 0, 5);
    lua_insert(L, -2);
    lua_setfield(L, -2, "open");
    set_string(L, "tag", element);
    lua_newtable(L);
    for (; *attributes; attributes += 2) set_string(L, attributes[0], attributes[1]);
    lua_setfield(L, -2, "attributes");
    lua_newtable(L);
}

static void on_end(void *user, const char *element) {
    (void)element;
    Parse *parse = user;
    if (parse->in_data > 0 && --parse->in_data > 0) return;
    parse->depth--;
    push_tag(parse);
    lua_setfield(parse->L, -3, "close");
    lua_setfield(parse->L, -2, "children");
    append(parse->L);
}

/* The elements of an entity have no place of their own in the text. */
static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_declarations) {
    (void)name, (void)system, (void)public;
    if (has_declarations) XML_StopParser(((Parse *)user)->parser, XML_FALSE);
}

static int api_formats_read_xml(lua_State *L) {
    Bytes text = arg_string(L, 1);
    luaL_checkstack(L, 2 * MAX_DEPTH + LUA_MINSTACK, NULL);
    Parse parse = {L, XML_ParserCreate("UTF-8"), text};
    if (!parse.parser) abort();
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
    lua_newtable(L);
    bool ok =
        XML_Parse(parse.parser, (const char *)text.data, (int)text.size, XML_TRUE) == XML_STATUS_OK;
    XML_ParserFree(parse.parser);
    if (ok) add_text_until(&parse, text.size);
    return ok;
}

const ApiEntry XML_ENTRIES[] = {
    {"formats.readXml", api_formats_read_xml, "text: string", "table?",
     "A list of the root element and the text around it. Nil if the XML is damaged."},
    {0},
};
