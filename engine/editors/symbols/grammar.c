/* Lua's grammar, with nothing required: what is missing is taken as read, and a word that fits
 * nowhere is passed over. Each function for an expression returns the symbol for its value. */
#include "editors/symbols/reader.h"

#include <lctype.h>

enum { MAX_NESTING = 200, MAX_TARGETS = 32 };

static int expression(Reader *reader);
static void block(Reader *reader, int indent);

static int kind(const Reader *reader) {
    return reader->scanner.word.kind;
}

static Word next(Reader *reader) {
    return scanner_next(&reader->scanner);
}

static bool take(Reader *reader, int wanted) {
    return scanner_take(&reader->scanner, wanted);
}

static bool starts_line(const Reader *reader) {
    return reader->scanner.word.spot.line != reader->scanner.last.spot.line;
}

/* Whether the next word starts a line that is no further in than `indent`. */
static bool is_outside(const Reader *reader, int indent) {
    return starts_line(reader) && reader->scanner.word.indent <= indent;
}

static bool take_closer(Reader *reader, int closer, int indent) {
    bool is_outer = reader->by_indent && reader->scanner.word.indent < indent;
    return !is_outer && take(reader, closer);
}

static void finish_block(Reader *reader, int locals, int indent) {
    reader_close(reader, locals);
    if (!take_closer(reader, WORD_END, indent)) reader->unbalanced = true;
}

static void scoped_block(Reader *reader, int indent) {
    int locals = reader->local_count;
    block(reader, indent);
    finish_block(reader, locals, indent);
}

/* ---- Expressions ---- */

/* From its parameters on. `owner` is the table that it is defined in, which `self` stands for. */
static void function_body(Reader *reader, int function, int owner, int indent) {
    int locals = reader->local_count, outer_result = reader->result;
    if (symbol_of(reader->file, function)->is_method) {
        reader_declare(reader, (Word){.text = bytes_of("self")}, owner);
    }
    if (take(reader, '(')) {
        Bytes list = {reader->scanner.word.text.data, 0};
        for (bool more = true; more && (kind(reader) == WORD_NAME || kind(reader) == WORD_VALUE);) {
            Word name = next(reader);
            list.size = (size_t)(name.text.data - list.data) + name.text.size;
            int value = bytes_is(name.text, "self") ? owner : NO_SYMBOL;
            if (name.kind == WORD_NAME) reader_declare(reader, name, value);
            more = take(reader, ',');
        }
        symbol_of(reader->file, function)->name = list;
        take(reader, ')');
    }
    reader->result = reader_part(reader, function, "()");
    reader->functions++;
    block(reader, indent);
    reader->functions--;
    reader->result = outer_result;
    finish_block(reader, locals, indent);
}

static int add_function(Reader *reader) {
    return reader_add(reader, SYMBOL_FUNCTION, NO_SYMBOL, (Word){0});
}

/* A function with a name starts a statement, so the expression before it was left unfinished. */
static bool starts_value(const Reader *reader) {
    if (kind(reader) == WORD_FUNCTION) return !lislalpha(scanner_peek(&reader->scanner));
    return kind(reader) == '{' || kind(reader) == '(' ||
           (kind(reader) >= WORD_NAME && kind(reader) <= WORD_OPERATOR);
}

static int owner_of(const Reader *reader, int target) {
    bool is_member = target != NO_SYMBOL && symbol_of(reader->file, target)->kind == SYMBOL_MEMBER;
    int owner = is_member ? symbol_of(reader->file, target)->link : NO_SYMBOL;
    return owner == GLOBALS ? NO_SYMBOL : owner;
}

/* An expression that is to be stored in `target`. */
static int value_for(Reader *reader, int target) {
    if (kind(reader) != WORD_FUNCTION || !starts_value(reader)) return expression(reader);
    int function = add_function(reader);
    function_body(reader, function, owner_of(reader, target), next(reader).indent);
    return function;
}

static void table_field(Reader *reader, int table) {
    Scanner ahead = reader->scanner;
    if (kind(reader) == WORD_NAME && scanner_peek(&ahead) == '=') scanner_next(&ahead);
    if (ahead.word.kind == '=') {
        Word name = next(reader);
        next(reader);
        int field = reader_add(reader, SYMBOL_MEMBER, table, name);
        int value = value_for(reader, field);
        reader_define(reader, field, value);
        reader_head(reader, name.text.data, field, value, false);
        return;
    }
    if (take(reader, '[')) {
        expression(reader);
        take(reader, ']');
        take(reader, '=');
    }
    int value = expression(reader);
    if (value != NO_SYMBOL) reader_define(reader, reader_part(reader, table, "[]"), value);
}

static int table(Reader *reader) {
    int made = reader_make(reader), indent = next(reader).indent;
    while (reader->nesting < MAX_NESTING && (starts_value(reader) || kind(reader) == '[')) {
        if (reader->by_indent && is_outside(reader, indent)) break;
        table_field(reader, made);
        bool separated = take(reader, ',') || take(reader, ';');
        if (!separated && is_outside(reader, indent)) break;
    }
    if (!take(reader, '}')) reader->unbalanced = true;
    return made;
}

/* After its dot or colon. The next line's first name is its own, unless that line is further in. */
static int member(Reader *reader, int owner) {
    Word joint = next(reader), name = {.text = {joint.text.data + 1, 0}, .spot = joint.spot};
    name.spot.col++;
    bool touches = reader->scanner.word.text.data == name.text.data;
    bool half_typed = touches && kind(reader) > WORD_NONE && lislalpha(name.text.data[0]);
    if (half_typed || (kind(reader) == WORD_NAME && !is_outside(reader, joint.indent))) {
        name = next(reader);
    }
    int symbol = reader_add(reader, SYMBOL_MEMBER, owner, name);
    symbol_of(reader->file, symbol)->is_method = joint.kind == ':';
    return symbol;
}

static int module(Reader *reader) {
    Word string = next(reader);
    size_t quote = string.text.data[0] == '[' ? 2 : 1;
    string.text = string.text.size > 2 * quote
                      ? (Bytes){string.text.data + quote, string.text.size - 2 * quote}
                      : bytes_of("");
    string.spot.col += (int)quote;
    return reader_add(reader, SYMBOL_MODULE, MODULES, string);
}

static bool is_member(const Reader *reader, int symbol, const char *name) {
    const Symbol *each = symbol == NO_SYMBOL ? NULL : symbol_of(reader->file, symbol);
    return each && each->kind == SYMBOL_MEMBER && bytes_is(each->name, name);
}

/* It knows what a few of Lua's functions do with tables. `pairs` gives the table itself. */
static int call(Reader *reader, int callee) {
    int first = NO_SYMBOL, last = NO_SYMBOL, count = 0;
    bool listed = take(reader, '(');
    do {
        if (kind(reader) == WORD_STRING && is_member(reader, callee, "require")) {
            last = module(reader);
        } else if (listed) {
            last = expression(reader);
        } else {
            last = take(reader, WORD_STRING) ? NO_SYMBOL : table(reader);
        }
        if (count++ == 0) first = last;
    } while (listed && take(reader, ','));
    if (listed) take(reader, ')');

    if (is_member(reader, callee, "setmetatable") && count == 2) {
        if (first == NO_SYMBOL) first = reader_make(reader);
        reader_define(reader, reader_part(reader, first, "(meta)"), last);
        return first;
    }
    if (is_member(reader, callee, "insert") && count > 1) {
        reader_define(reader, reader_part(reader, first, "[]"), last);
    }
    const char *const passing[] = {"require", "assert", "pairs", "ipairs"};
    for (size_t i = 0; i < COUNT_OF(passing); i++) {
        if (is_member(reader, callee, passing[i])) return first;
    }
    return reader_part(reader, callee, "()");
}

static int suffixed(Reader *reader) {
    int value;
    if (take(reader, '(')) {
        value = expression(reader);
        take(reader, ')');
    } else {
        value = reader_name(reader, next(reader));
    }
    while (true) {
        if (kind(reader) == '.' || kind(reader) == ':') {
            value = member(reader, value);
        } else if (take(reader, '[')) {
            expression(reader);
            take(reader, ']');
            value = reader_part(reader, value, "[]");
        } else if (kind(reader) == '(' || kind(reader) == '{' || kind(reader) == WORD_STRING) {
            value = call(reader, value);
        } else {
            return value;
        }
    }
}

static int operand(Reader *reader) {
    if (!starts_value(reader)) return NO_SYMBOL;
    if (kind(reader) == WORD_FUNCTION) return value_for(reader, NO_SYMBOL);
    if (kind(reader) == '{') return table(reader);
    if (kind(reader) == '(' || kind(reader) == WORD_NAME) return suffixed(reader);
    if (kind(reader) != WORD_OPERATOR) next(reader);
    return NO_SYMBOL;
}

/* Operands and the operators between them, but for `and` and `or`. */
static int arithmetic(Reader *reader) {
    int value = operand(reader);
    for (; take(reader, WORD_OPERATOR); value = NO_SYMBOL) operand(reader);
    return value;
}

static int either(Reader *reader, int one, int other) {
    if (one == NO_SYMBOL || other == NO_SYMBOL) return int_max(one, other);
    int both = reader_make(reader);
    reader_define(reader, both, one);
    reader_define(reader, both, other);
    return both;
}

static int expression(Reader *reader) {
    int value = NO_SYMBOL;
    if (reader->nesting >= MAX_NESTING) return value;
    reader->nesting++;
    do {
        int choice = arithmetic(reader);
        while (take(reader, WORD_AND)) choice = arithmetic(reader);
        value = either(reader, value, choice);
    } while (take(reader, WORD_OR));
    reader->nesting--;
    return value;
}

/* ---- Statements ---- */

static int first_of_list(Reader *reader) {
    int first = expression(reader);
    while (take(reader, ',')) expression(reader);
    return first;
}

/* Names that are to be declared, each perhaps with <const> or <close>. Returns how many. */
static int names(Reader *reader, Word list[MAX_TARGETS]) {
    int count = 0;
    do {
        if (kind(reader) != WORD_NAME) break;
        Word name = next(reader);
        if (count < MAX_TARGETS) list[count++] = name;
        if (!bytes_is(reader->scanner.word.text, "<")) continue;
        next(reader);
        take(reader, WORD_NAME);
        if (bytes_is(reader->scanner.word.text, ">=")) reader->scanner.word.kind = '=';
        take(reader, WORD_OPERATOR);
    } while (take(reader, ','));
    return count;
}

/* Reads what follows `=`, if that is there. `targets` may be NULL. */
static void values(Reader *reader, const int targets[], int count, int list[MAX_TARGETS]) {
    for (int i = 0; i < count; i++) list[i] = NO_SYMBOL;
    for (int i = 0; take(reader, i == 0 ? '=' : ','); i++) {
        int value = value_for(reader, targets && i < count ? targets[i] : NO_SYMBOL);
        if (i < count) list[i] = value;
    }
}

static void local_statement(Reader *reader, int indent) {
    if (take(reader, WORD_FUNCTION)) {
        int function = add_function(reader);
        if (kind(reader) == WORD_NAME && !starts_line(reader)) {
            Word name = next(reader);
            int local = reader_declare(reader, name, function);
            reader_head(reader, name.text.data, local, function, false);
        }
        function_body(reader, function, NO_SYMBOL, indent);
        return;
    }
    Word list[MAX_TARGETS];
    int given[MAX_TARGETS], count = names(reader, list);
    values(reader, NULL, count, given);
    for (int i = 0; i < count; i++) {
        int local = reader_declare(reader, list[i], given[i]);
        reader_head(reader, list[i].text.data, local, given[i], true);
    }
}

static void function_statement(Reader *reader, int indent) {
    int function = add_function(reader), target = NO_SYMBOL;
    const uint8_t *start = reader->scanner.word.text.data;
    if (kind(reader) == WORD_NAME && !starts_line(reader)) {
        target = reader_name(reader, next(reader));
        while (kind(reader) == '.' || kind(reader) == ':') target = member(reader, target);
        symbol_of(reader->file, function)->is_method = symbol_of(reader->file, target)->is_method;
    }
    reader_define(reader, target, function);
    reader_head(reader, start, target, function, false);
    function_body(reader, function, owner_of(reader, target), indent);
}

static void for_statement(Reader *reader, int indent) {
    Word list[MAX_TARGETS];
    int locals = reader->local_count, count = names(reader, list);
    bool listed = take(reader, '=') || take(reader, WORD_IN);
    int walked = listed ? first_of_list(reader) : NO_SYMBOL;
    take(reader, WORD_DO);
    for (int i = 0; i < count; i++) {
        reader_declare(reader, list[i], i == 1 ? reader_part(reader, walked, "[]") : NO_SYMBOL);
    }
    block(reader, indent);
    finish_block(reader, locals, indent);
}

static void if_statement(Reader *reader, int indent) {
    int locals = reader->local_count;
    for (bool has_condition = true;;) {
        if (has_condition) expression(reader);
        take(reader, WORD_THEN);
        block(reader, indent);
        reader_close(reader, locals);
        has_condition = take_closer(reader, WORD_ELSEIF, indent);
        if (!has_condition && !take_closer(reader, WORD_ELSE, indent)) break;
    }
    finish_block(reader, locals, indent);
}

static void repeat_statement(Reader *reader, int indent) {
    int locals = reader->local_count;
    block(reader, indent);
    if (take_closer(reader, WORD_UNTIL, indent)) {
        expression(reader);
    } else {
        reader->unbalanced = true;
    }
    reader_close(reader, locals);
}

/* An assignment, a call, or any other expression. */
static void expression_statement(Reader *reader) {
    int targets[MAX_TARGETS], given[MAX_TARGETS], count = 0;
    const uint8_t *starts[MAX_TARGETS];
    do {
        starts[count] = reader->scanner.word.text.data;
        targets[count++] = expression(reader);
    } while (count < MAX_TARGETS && take(reader, ','));
    if (kind(reader) != '=') return;
    values(reader, targets, count, given);
    for (int i = 0; i < count; i++) {
        reader_define(reader, targets[i], given[i]);
        reader_head(reader, starts[i], targets[i], given[i], true);
    }
}

static void statement(Reader *reader) {
    bool is_expression = starts_value(reader) && kind(reader) != WORD_FUNCTION;
    if (is_expression && reader->nesting < MAX_NESTING) {
        expression_statement(reader);
        return;
    }
    Word word = next(reader);
    if (reader->nesting >= MAX_NESTING) return;
    switch (word.kind) {
    case WORD_LOCAL: local_statement(reader, word.indent); break;
    case WORD_FUNCTION: function_statement(reader, word.indent); break;
    case WORD_FOR: for_statement(reader, word.indent); break;
    case WORD_IF: if_statement(reader, word.indent); break;
    case WORD_REPEAT: repeat_statement(reader, word.indent); break;
    case WORD_DO: scoped_block(reader, word.indent); break;
    case WORD_WHILE:
        expression(reader);
        take(reader, WORD_DO);
        scoped_block(reader, word.indent);
        break;
    case WORD_RETURN: reader_define(reader, reader->result, first_of_list(reader)); break;
    case WORD_GOTO: take(reader, WORD_NAME); break;
    case WORD_LABEL:
        if (take(reader, WORD_NAME)) take(reader, WORD_LABEL);
        break;
    default: break;
    }
}

static bool closes_block(const Reader *reader) {
    int word = kind(reader);
    return word == WORD_END || word == WORD_ELSE || word == WORD_ELSEIF || word == WORD_UNTIL;
}

/* `indent` is that of the line that opened it. */
static void block(Reader *reader, int indent) {
    reader->nesting++, reader->blocks++;
    while (kind(reader) != WORD_NONE && !(reader->by_indent && is_outside(reader, indent))) {
        bool left_over = reader->by_indent && starts_line(reader);
        if (closes_block(reader) && !left_over) break;
        statement(reader);
    }
    reader->nesting--, reader->blocks--;
}

void reader_read_all(Reader *reader) {
    while (kind(reader) != WORD_NONE) {
        reader->unbalanced |= closes_block(reader);
        statement(reader);
    }
}
