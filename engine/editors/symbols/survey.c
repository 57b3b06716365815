#include "editors/symbols/survey.h"

#include "base/hash.h"

enum { MAX_PATH_NAMES = 24 };

int survey_add(Survey *survey, SymbolKind kind, int link, Word word) {
    SymbolFile *file = survey->file;
    Symbol symbol = {.kind = kind, .link = link, .name = word.text, .spot = word.spot};
    if (kind == SYMBOL_MEMBER) {
        link = symbols_meant(file, link);
        symbol.depth = link == NO_SYMBOL ? MAX_PATH_NAMES : symbol_of(file, link)->depth + 1;
        symbol.link = symbol.depth < MAX_PATH_NAMES ? link : NO_SYMBOL;
    }
    buffer_append(&file->symbols, &symbol, sizeof symbol);
    return ITEM_COUNT(file->symbols, Symbol) - 1;
}

int survey_make(Survey *survey) {
    return survey_add(survey, SYMBOL_MADE, NO_SYMBOL, (Word){0});
}

int survey_part(Survey *survey, int owner, const char *part) {
    if (owner == NO_SYMBOL) return NO_SYMBOL;
    return survey_add(survey, SYMBOL_MEMBER, owner, (Word){.text = bytes_of(part)});
}

static LocalScope *open_scope(const Survey *survey, int index) {
    return &ITEMS_OF(survey->file->scopes, LocalScope)[survey->locals[index]];
}

int survey_name(Survey *survey, Word name) {
    for (int i = survey->local_count - 1; i >= 0; i--) {
        int local = open_scope(survey, i)->symbol;
        Bytes other = symbol_of(survey->file, local)->name;
        if (other.size == name.text.size && bytes_equal(other, name.text)) {
            return survey_add(survey, SYMBOL_USE, local, name);
        }
    }
    return survey_add(survey, SYMBOL_MEMBER, GLOBALS, name);
}

int survey_declare(Survey *survey, Word name, int value) {
    SymbolFile *file = survey->file;
    value = symbols_meant(file, value);
    int path = value;
    /* Each call gives a value of its own, so that two classes from one maker stay apart. So
     * does a parameter. */
    if (value == NO_SYMBOL || symbol_of(file, value)->depth == MAX_PATH_NAMES ||
        bytes_start_with(symbol_of(file, value)->name, "(")) {
        path = survey_make(survey);
        survey_define(survey, path, value);
    }
    int local = survey_add(survey, SYMBOL_LOCAL, path, name);
    if (survey->local_count == MAX_LOCALS) return local;
    Word last = survey->scanner.last;
    LocalScope scope = {local, {last.spot.line, last.spot.col + (int)last.text.size}, {INT32_MAX}};
    survey->locals[survey->local_count++] = ITEM_COUNT(file->scopes, LocalScope);
    buffer_append(&file->scopes, &scope, sizeof scope);
    return local;
}

void survey_close(Survey *survey, int count) {
    while (survey->local_count > count) {
        open_scope(survey, --survey->local_count)->to = survey->scanner.word.spot;
    }
}

void survey_define(Survey *survey, int target, int value) {
    SymbolFile *file = survey->file;
    if (target == NO_SYMBOL) return;
    const Symbol *symbol = symbol_of(file, target);
    bool is_written = symbol->kind == SYMBOL_MEMBER && symbol->spot.line > 0;
    if (is_written ? symbol->name.size == 0 : value == NO_SYMBOL) return;
    char text[MAX_SYMBOL_PATH];
    Note path = NOTE_IN(text);
    symbols_write_path(file, target, &path);
    Definition definition = {hash_bytes(HASH_START, text, path.size), 0, target, value};
    if (is_written && path.size > symbol->name.size) {
        definition.owner = hash_bytes(HASH_START, text, path.size - symbol->name.size - 1);
    }
    buffer_append(&file->definitions, &definition, sizeof definition);
    file->may_define[symbols_slot(definition.path)] = true;
}

void survey_head(Survey *survey, const uint8_t *start, int symbol, int value, bool is_variable) {
    SymbolFile *file = survey->file;
    if (symbol == NO_SYMBOL || file->draft_line > 0) return;
    const Symbol *named = symbol_of(file, symbol);
    SymbolKind kind = value == NO_SYMBOL ? SYMBOL_MADE : symbol_of(file, value)->kind;
    bool of_top = is_variable && survey->blocks == 0 && named->kind != SYMBOL_USE;
    bool belongs = kind == SYMBOL_FUNCTION || (of_top && kind != SYMBOL_MODULE);
    if (!belongs || named->spot.line == 0 || named->name.size == 0) return;
    Bytes label = {start, (size_t)(named->name.data - start) + named->name.size};
    Heading heading = {label, symbol, value, survey->functions};
    buffer_append(&file->headings, &heading, sizeof heading);
}

/* Returns whether its blocks were balanced. */
static bool read_whole(SymbolFile *file, bool by_indent) {
    Buffer *lists[] = {&file->symbols, &file->scopes, &file->definitions, &file->headings};
    for (size_t i = 0; i < COUNT_OF(lists); i++) buffer_truncate(lists[i], 0);
    memset(file->may_define, false, sizeof file->may_define);
    Survey survey = {file, scanner_start(buffer_bytes(&file->text), 1), FILE_RESULT,
                     .by_indent = by_indent};
    const char *const roots[] = {[GLOBALS] = "G", [MODULES] = "R", [FILE_RESULT] = "M."};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        survey_add(&survey, SYMBOL_ROOT, NO_SYMBOL, (Word){.text = bytes_of(roots[i])});
    }
    survey_read_all(&survey);
    return !survey.unbalanced;
}

void symbols_read(SymbolFile *file, Bytes text) {
    buffer_set(&file->text, text);
    file->draft_line = 0;
    if (!read_whole(file, false)) read_whole(file, true);
    file->whole.symbols = file->symbols.size;
    file->whole.scopes = file->scopes.size;
    file->whole.definitions = file->definitions.size;
}

void symbols_read_draft(SymbolFile *file, Bytes text, int first_line) {
    if (file->symbols.size == 0) symbols_read(file, bytes_of(""));
    buffer_truncate(&file->symbols, file->whole.symbols);
    buffer_truncate(&file->scopes, file->whole.scopes);
    buffer_truncate(&file->definitions, file->whole.definitions);
    buffer_set(&file->draft, text);
    file->draft_line = first_line;
    Survey survey = {file, scanner_start(buffer_bytes(&file->draft), first_line), NO_SYMBOL};
    const LocalScope *scopes = ITEMS_OF(file->scopes, LocalScope);
    for (int i = 0; i < ITEM_COUNT(file->scopes, LocalScope); i++) {
        bool open = symbols_in_scope(file, &scopes[i], (Spot){first_line, 0});
        if (open && survey.local_count < MAX_LOCALS) survey.locals[survey.local_count++] = i;
    }
    survey_read_all(&survey);
}
