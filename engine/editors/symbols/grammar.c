/* Lua's grammar, with nothing required: what is missing is taken as read, and a word that fits
 * nowhere is passed over. Each function for an expression returns the symbol for its value. */
#include "editors/symbols/survey.h"

enum { MAX_NESTING = 200, MAX_TARGETS = 32 };

static int expression(Survey *survey);
static void block(Survey *survey, int indent);

static int kind(const Survey *survey) {
    return survey->scanner.word.kind;
}

static Word next(Survey *survey) {
    return scanner_next(&survey->scanner);
}

static bool take(Survey *survey, int wanted) {
    return scanner_take(&survey->scanner, wanted);
}

static bool starts_line(const Survey *survey) {
    return survey->scanner.word.spot.line != survey->scanner.last.spot.line;
}

/* Whether the next word starts a line that is no further in than `indent`. */
static bool is_outside(const Survey *survey, int indent) {
    return starts_line(survey) && survey->scanner.word.indent <= indent;
}

static bool take_closer(Survey *survey, int closer, int indent) {
    bool is_outer = survey->by_indent && survey->scanner.word.indent < indent;
    return !is_outer && take(survey, closer);
}

static void finish_block(Survey *survey, int locals, int indent) {
    survey_close(survey, locals);
    if (!take_closer(survey, WORD_END, indent)) survey->unbalanced = true;
}

static void scoped_block(Survey *survey, int indent) {
    int locals = survey->local_count;
    block(survey, indent);
    finish_block(survey, locals, indent);
}

/* ---- Expressions ---- */

static int owner_of(const Survey *survey, int target) {
    bool is_member = target != NO_SYMBOL && symbol_of(survey->file, target)->kind == SYMBOL_MEMBER;
    int owner = is_member ? symbol_of(survey->file, target)->link : NO_SYMBOL;
    return owner == GLOBALS ? NO_SYMBOL : owner;
}

/* What calls pass in that place, from 0. A method's object is the first. */
static int argument(Survey *survey, int function, int index) {
    static const char *const PARTS[] = {"(1)", "(2)", "(3)", "(4)"};
    return index < (int)COUNT_OF(PARTS) ? survey_part(survey, function, PARTS[index]) : NO_SYMBOL;
}

/* Reads from the parameters to the `end`. `target` is where the function is stored, and `self`
 * stands for the owner of that. */
static void function_body(Survey *survey, int function, int target, int indent) {
    int locals = survey->local_count, outer_result = survey->result;
    int owner = owner_of(survey, target), index = symbol_of(survey->file, function)->is_method;
    if (index > 0) {
        survey_declare(survey, (Word){.text = bytes_of("self")}, owner);
    }
    if (take(survey, '(')) {
        Bytes list = {survey->scanner.word.text.data, 0};
        for (bool more = true; more && (kind(survey) == WORD_NAME || kind(survey) == WORD_VALUE);) {
            Word name = next(survey);
            list.size = (size_t)(name.text.data - list.data) + name.text.size;
            int value = argument(survey, target, index++);
            if (owner != NO_SYMBOL && bytes_is(name.text, "self")) value = owner;
            if (name.kind == WORD_NAME) survey_declare(survey, name, value);
            more = take(survey, ',');
        }
        symbol_of(survey->file, function)->name = list;
        take(survey, ')');
    }
    survey->result = survey_part(survey, function, "()");
    survey->functions++;
    block(survey, indent);
    survey->functions--;
    survey->result = outer_result;
    finish_block(survey, locals, indent);
}

static int add_function(Survey *survey) {
    return survey_add(survey, SYMBOL_FUNCTION, NO_SYMBOL, (Word){0});
}

/* A function with a name starts a statement, so the expression before it was left unfinished. */
static bool starts_value(const Survey *survey) {
    if (kind(survey) == WORD_FUNCTION) return !is_letter(scanner_peek(&survey->scanner));
    return kind(survey) == '{' || kind(survey) == '(' ||
           (kind(survey) >= WORD_NAME && kind(survey) <= WORD_OPERATOR);
}

/* An expression that is to be stored in `target`. */
static int value_for(Survey *survey, int target) {
    if (kind(survey) != WORD_FUNCTION || !starts_value(survey)) return expression(survey);
    int function = add_function(survey);
    function_body(survey, function, target, next(survey).indent);
    return function;
}

static void table_field(Survey *survey, int table) {
    Scanner ahead = survey->scanner;
    if (kind(survey) == WORD_NAME && scanner_peek(&ahead) == '=') scanner_next(&ahead);
    if (ahead.word.kind == '=') {
        Word name = next(survey);
        next(survey);
        int field = survey_add(survey, SYMBOL_MEMBER, table, name);
        int value = value_for(survey, field);
        survey_define(survey, field, value);
        survey_head(survey, name.text.data, field, value, false);
        return;
    }
    if (take(survey, '[')) {
        expression(survey);
        take(survey, ']');
        take(survey, '=');
    }
    int value = expression(survey);
    if (value != NO_SYMBOL) survey_define(survey, survey_part(survey, table, "[]"), value);
}

static int table(Survey *survey) {
    int made = survey_make(survey), indent = next(survey).indent;
    while (survey->nesting < MAX_NESTING && (starts_value(survey) || kind(survey) == '[')) {
        if (survey->by_indent && is_outside(survey, indent)) break;
        table_field(survey, made);
        bool separated = take(survey, ',') || take(survey, ';');
        if (!separated && is_outside(survey, indent)) break;
    }
    if (!take(survey, '}')) survey->unbalanced = true;
    return made;
}

/* Reads a dot or a colon and the name after it. A name on the next line counts only if that line is
 * indented further, since otherwise the member has yet to be typed. */
static int member(Survey *survey, int owner) {
    Word joint = next(survey), name = {.text = {joint.text.data + 1, 0}, .spot = joint.spot};
    name.spot.col++;
    bool touches = survey->scanner.word.text.data == name.text.data;
    bool half_typed = touches && kind(survey) > WORD_NONE && is_letter(name.text.data[0]);
    if (half_typed || (kind(survey) == WORD_NAME && !is_outside(survey, joint.indent))) {
        name = next(survey);
    }
    int symbol = survey_add(survey, SYMBOL_MEMBER, owner, name);
    symbol_of(survey->file, symbol)->is_method = joint.kind == ':';
    return symbol;
}

static int module(Survey *survey) {
    Word string = next(survey);
    size_t quote = string.text.data[0] == '[' ? 2 : 1;
    string.text = string.text.size > 2 * quote
                      ? (Bytes){string.text.data + quote, string.text.size - 2 * quote}
                      : bytes_of("");
    string.spot.col += (int)quote;
    return survey_add(survey, SYMBOL_MODULE, MODULES, string);
}

static bool is_member(const Survey *survey, int symbol, const char *name) {
    const Symbol *each = symbol == NO_SYMBOL ? NULL : symbol_of(survey->file, symbol);
    return each && each->kind == SYMBOL_MEMBER && bytes_is(each->name, name);
}

/* It knows what a few of Lua's functions do with tables. `pairs` gives the table itself. */
static int call(Survey *survey, int callee) {
    int first = NO_SYMBOL, last = NO_SYMBOL, count = 0;
    int skipped = callee != NO_SYMBOL && symbol_of(survey->file, callee)->is_method;
    bool listed = take(survey, '(');
    do {
        if (kind(survey) == WORD_STRING && is_member(survey, callee, "require")) {
            last = module(survey);
        } else if (listed) {
            last = expression(survey);
        } else {
            last = take(survey, WORD_STRING) ? NO_SYMBOL : table(survey);
        }
        if (last != NO_SYMBOL)
            survey_define(survey, argument(survey, callee, skipped + count), last);
        if (count++ == 0) first = last;
    } while (listed && take(survey, ','));
    if (listed) take(survey, ')');

    if (is_member(survey, callee, "setmetatable") && count == 2) {
        if (first == NO_SYMBOL) first = survey_make(survey);
        survey_define(survey, survey_part(survey, first, "(meta)"), last);
        return first;
    }
    if (is_member(survey, callee, "insert") && count > 1) {
        survey_define(survey, survey_part(survey, first, "[]"), last);
    }
    const char *const passing[] = {"require", "assert", "pairs", "ipairs"};
    for (size_t i = 0; i < COUNT_OF(passing); i++) {
        if (is_member(survey, callee, passing[i])) return first;
    }
    return survey_part(survey, callee, "()");
}

static int suffixed(Survey *survey) {
    int value;
    if (take(survey, '(')) {
        value = expression(survey);
        take(survey, ')');
    } else {
        value = survey_name(survey, next(survey));
    }
    while (true) {
        if (kind(survey) == '.' || kind(survey) == ':') {
            value = member(survey, value);
        } else if (take(survey, '[')) {
            expression(survey);
            take(survey, ']');
            value = survey_part(survey, value, "[]");
        } else if (kind(survey) == '(' || kind(survey) == '{' || kind(survey) == WORD_STRING) {
            value = call(survey, value);
        } else {
            return value;
        }
    }
}

static int operand(Survey *survey) {
    if (!starts_value(survey)) return NO_SYMBOL;
    if (kind(survey) == WORD_FUNCTION) return value_for(survey, NO_SYMBOL);
    if (kind(survey) == '{') return table(survey);
    if (kind(survey) == '(' || kind(survey) == WORD_NAME) return suffixed(survey);
    if (kind(survey) != WORD_OPERATOR) next(survey);
    return NO_SYMBOL;
}

/* Operands and the operators between them, but for `and` and `or`. */
static int arithmetic(Survey *survey) {
    int value = operand(survey);
    for (; take(survey, WORD_OPERATOR); value = NO_SYMBOL) operand(survey);
    return value;
}

static int either(Survey *survey, int one, int other) {
    if (one == NO_SYMBOL || other == NO_SYMBOL) return int_max(one, other);
    int both = survey_make(survey);
    survey_define(survey, both, one);
    survey_define(survey, both, other);
    return both;
}

static int expression(Survey *survey) {
    int value = NO_SYMBOL;
    if (survey->nesting >= MAX_NESTING) return value;
    survey->nesting++;
    do {
        int choice = arithmetic(survey);
        while (take(survey, WORD_AND)) choice = arithmetic(survey);
        value = either(survey, value, choice);
    } while (take(survey, WORD_OR));
    survey->nesting--;
    return value;
}

/* ---- Statements ---- */

static int first_of_list(Survey *survey) {
    int first = expression(survey);
    while (take(survey, ',')) expression(survey);
    return first;
}

/* Names that are to be declared, each perhaps with <const> or <close>. Returns how many. */
static int names(Survey *survey, Word list[MAX_TARGETS]) {
    int count = 0;
    do {
        if (kind(survey) != WORD_NAME) break;
        Word name = next(survey);
        if (count < MAX_TARGETS) list[count++] = name;
        if (!bytes_is(survey->scanner.word.text, "<")) continue;
        next(survey);
        take(survey, WORD_NAME);
        if (bytes_is(survey->scanner.word.text, ">=")) survey->scanner.word.kind = '=';
        take(survey, WORD_OPERATOR);
    } while (take(survey, ','));
    return count;
}

/* Reads what follows `=`, if that is there. `targets` may be NULL. */
static void values(Survey *survey, const int targets[], int count, int list[MAX_TARGETS]) {
    for (int i = 0; i < count; i++) list[i] = NO_SYMBOL;
    for (int i = 0; take(survey, i == 0 ? '=' : ','); i++) {
        int value = value_for(survey, targets && i < count ? targets[i] : NO_SYMBOL);
        if (i < count) list[i] = value;
    }
}

static void local_statement(Survey *survey, int indent) {
    if (take(survey, WORD_FUNCTION)) {
        int function = add_function(survey);
        if (kind(survey) == WORD_NAME && !starts_line(survey)) {
            Word name = next(survey);
            int local = survey_declare(survey, name, function);
            survey_head(survey, name.text.data, local, function, false);
        }
        function_body(survey, function, function, indent);
        return;
    }
    Word list[MAX_TARGETS];
    int given[MAX_TARGETS], count = names(survey, list);
    values(survey, NULL, count, given);
    for (int i = 0; i < count; i++) {
        int local = survey_declare(survey, list[i], given[i]);
        survey_head(survey, list[i].text.data, local, given[i], true);
    }
}

static void function_statement(Survey *survey, int indent) {
    int function = add_function(survey), target = NO_SYMBOL;
    const uint8_t *start = survey->scanner.word.text.data;
    if (kind(survey) == WORD_NAME && !starts_line(survey)) {
        target = survey_name(survey, next(survey));
        while (kind(survey) == '.' || kind(survey) == ':') target = member(survey, target);
        symbol_of(survey->file, function)->is_method = symbol_of(survey->file, target)->is_method;
    }
    survey_define(survey, target, function);
    survey_head(survey, start, target, function, false);
    function_body(survey, function, target, indent);
}

static void for_statement(Survey *survey, int indent) {
    Word list[MAX_TARGETS];
    int locals = survey->local_count, count = names(survey, list);
    bool listed = take(survey, '=') || take(survey, WORD_IN);
    int walked = listed ? first_of_list(survey) : NO_SYMBOL;
    take(survey, WORD_DO);
    for (int i = 0; i < count; i++) {
        survey_declare(survey, list[i], i == 1 ? survey_part(survey, walked, "[]") : NO_SYMBOL);
    }
    block(survey, indent);
    finish_block(survey, locals, indent);
}

static void if_statement(Survey *survey, int indent) {
    int locals = survey->local_count;
    for (bool has_condition = true;;) {
        if (has_condition) expression(survey);
        take(survey, WORD_THEN);
        block(survey, indent);
        survey_close(survey, locals);
        has_condition = take_closer(survey, WORD_ELSEIF, indent);
        if (!has_condition && !take_closer(survey, WORD_ELSE, indent)) break;
    }
    finish_block(survey, locals, indent);
}

static void repeat_statement(Survey *survey, int indent) {
    int locals = survey->local_count;
    block(survey, indent);
    if (take_closer(survey, WORD_UNTIL, indent)) {
        expression(survey);
    } else {
        survey->unbalanced = true;
    }
    survey_close(survey, locals);
}

/* An assignment, a call, or any other expression. */
static void expression_statement(Survey *survey) {
    int targets[MAX_TARGETS], given[MAX_TARGETS], count = 0;
    const uint8_t *starts[MAX_TARGETS];
    do {
        starts[count] = survey->scanner.word.text.data;
        targets[count++] = expression(survey);
    } while (count < MAX_TARGETS && take(survey, ','));
    if (kind(survey) != '=') return;
    values(survey, targets, count, given);
    for (int i = 0; i < count; i++) {
        survey_define(survey, targets[i], given[i]);
        survey_head(survey, starts[i], targets[i], given[i], true);
    }
}

static void statement(Survey *survey) {
    bool is_expression = starts_value(survey) && kind(survey) != WORD_FUNCTION;
    if (is_expression && survey->nesting < MAX_NESTING) {
        expression_statement(survey);
        return;
    }
    Word word = next(survey);
    if (survey->nesting >= MAX_NESTING) return;
    switch (word.kind) {
    case WORD_LOCAL: local_statement(survey, word.indent); break;
    case WORD_FUNCTION: function_statement(survey, word.indent); break;
    case WORD_FOR: for_statement(survey, word.indent); break;
    case WORD_IF: if_statement(survey, word.indent); break;
    case WORD_REPEAT: repeat_statement(survey, word.indent); break;
    case WORD_DO: scoped_block(survey, word.indent); break;
    case WORD_WHILE:
        expression(survey);
        take(survey, WORD_DO);
        scoped_block(survey, word.indent);
        break;
    case WORD_RETURN: survey_define(survey, survey->result, first_of_list(survey)); break;
    case WORD_GOTO: take(survey, WORD_NAME); break;
    case WORD_LABEL:
        if (take(survey, WORD_NAME)) take(survey, WORD_LABEL);
        break;
    default: break;
    }
}

static bool closes_block(const Survey *survey) {
    int word = kind(survey);
    return word == WORD_END || word == WORD_ELSE || word == WORD_ELSEIF || word == WORD_UNTIL;
}

/* `indent` is that of the line that opened it. */
static void block(Survey *survey, int indent) {
    survey->nesting++, survey->blocks++;
    while (kind(survey) != WORD_NONE && !(survey->by_indent && is_outside(survey, indent))) {
        bool left_over = survey->by_indent && starts_line(survey);
        if (closes_block(survey) && !left_over) break;
        statement(survey);
    }
    survey->nesting--, survey->blocks--;
}

void survey_read_all(Survey *survey) {
    while (kind(survey) != WORD_NONE) {
        survey->unbalanced |= closes_block(survey);
        statement(survey);
    }
}
