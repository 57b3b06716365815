/* Advice for a syntax error, chosen by the text of its line. */
#include <string.h>

#include "script/hints.h"
#include "script/script.h"

/* Advice for a line that holds `text`, when Lua's message holds `near`. The first match wins. */
static const struct {
    const char *text, *near, *advice;
} SYNTAX_SLIPS[] = {
    {"#include", "'#'", "write require \"name\" to load name.lua"},
    {"\u2b05", "<\\226>", "write \"left\" for that button, as in button(\"left\")"},
    {"\u27a1", "<\\226>", "write \"right\" for that button, as in button(\"right\")"},
    {"\u2b06", "<\\226>", "write \"up\" for that button, as in button(\"up\")"},
    {"\u2b07", "<\\226>", "write \"down\" for that button, as in button(\"down\")"},
    {"\U0001f17e", "<\\240>", "write \"a\" for that button, as in button(\"a\")"},
    {"\u274e", "<\\226>", "write \"b\" for that button, as in button(\"b\")"},
    {"0b", "malformed number near '0b",
     "Lua has no binary numbers, so write 5, 0x5 or tonumber(\"101\", 2)"},
    {"0B", "malformed number near '0B",
     "Lua has no binary numbers, so write 5, 0x5 or tonumber(\"101\", 2)"},
    {"^^", "'^'", "write a ~ b instead of a ^^ b"},
    {">>>", "'>'", "write >> instead of >>>"},
    {"<<>", "'>'", "Lua cannot rotate bits: combine << and >>"},
    {">><", "'<'", "Lua cannot rotate bits: combine << and >>"},
    {"@", "'@'", "there is no memory map to peek at: use getPixel or getTile"},
    {"$", "'$'", "there is no memory map to peek at: use getPixel or getTile"},
    {"|=", "'|'", "there is no |=, so write x = x | y"},
    {"&=", "'&'", "there is no &=, so write x = x & y"},
    {"<<=", "'<<'", "there is no <<=, so write x = x << n"},
    {">>=", "'>>'", "there is no >>=, so write x = x >> n"},
    {"pico-8 cartridge", "", "this is a PICO-8 cart: `cairn import` brings over its art and sound"},
    {"++", "'+'", "Lua has no ++, so write x += 1"},
    {"^=", "'^'", "there is no ^=, so write x = x ^ y"},
    {"+=", "'+'", "+= is a statement of its own, with one variable on its left"},
    {"+ =", "'+'", "write += with no space in it"},
    {"- =", "'-'", "write -= with no space in it"},
    {"!=", "'!'", "write ~= instead of !="},
    {"!", "'!'", "write not instead of !"},
    {"&&", "'&'", "write and instead of &&"},
    {"||", "'|'", "write or instead of ||"},
    {"//", "'//'", "start a comment with -- instead of //"},
    {"\\", "'\\'", "write // instead of \\ to divide"},
    {"\u2013", "<\\226>", "write a plain - instead of the en dash"},
    {"\u2014", "<\\226>", "write a plain - or -- instead of the em dash"},
    {"\u2212", "<\\226>", "write a plain - instead of the minus sign"},
    {"\u201c", "<\\226>", "write a straight \" instead of the curly quote"},
    {"\u201d", " near ", "write a straight \" instead of the curly quote"},
    {"\u2018", "<\\226>", "write a straight ' instead of the curly quote"},
    {"\u2019", " near ", "write a straight ' instead of the curly quote"},
    {"\u2026", "<\\226>", "write ... instead of the ellipsis"},
    {"\u00a0", "<\\194>", "write a plain space instead of the no-break space"},
    {"?", "'?'", "write text(s, x, y, c) or print(s) instead of ?"},
    {"if", "'then' expected near '='", "write == to compare"},
    {"if", "'then' expected", "every if needs then and end, even on one line"},
    {"while", "'do' expected", "every while needs do and end, even on one line"},
};

void hints_explain_syntax(lua_State *L, const CartFile *file) {
    if (lua_type(L, -1) != LUA_TSTRING) return;
    Fault fault;
    CartFile alone = *file; /* which need not be in the running cart */
    fault_set(&fault, &(Cart){.files = {.items = &alone, .count = 1}}, lua_tostring(L, -1));
    for (size_t i = 0; i < COUNT_OF(SYNTAX_SLIPS); i++) {
        if (!strstr(fault.source, SYNTAX_SLIPS[i].text)) continue;
        if (!strstr(fault.message, SYNTAX_SLIPS[i].near)) continue;
        lua_pushfstring(L, " (%s)", SYNTAX_SLIPS[i].advice);
        lua_concat(L, 2);
        return;
    }
}
