#include "editors/symbols/symbols.h"

#include "base/memory.h"

#include <stdlib.h>

void symbols_free(Symbols *symbols) {
    for (int i = 0; i < ITEM_COUNT(symbols->files, SymbolFile); i++) {
        SymbolFile *file = &ITEMS_OF(symbols->files, SymbolFile)[i];
        Buffer *buffers[] = {&file->text,   &file->draft,       &file->symbols,
                             &file->scopes, &file->definitions, &file->headings};
        for (size_t each = 0; each < COUNT_OF(buffers); each++) buffer_free(buffers[each]);
        free(file->name);
    }
    buffer_free(&symbols->files);
}

SymbolFile *symbols_file(Symbols *symbols, const char *name) {
    int count = ITEM_COUNT(symbols->files, SymbolFile), index = 0;
    while (index < count && strcmp(ITEMS_OF(symbols->files, SymbolFile)[index].name, name) != 0) {
        index++;
    }
    if (index == count) {
        SymbolFile file = {.number = count, .name = memory_copy_text(name)};
        buffer_append(&symbols->files, &file, sizeof file);
    }
    return &ITEMS_OF(symbols->files, SymbolFile)[index];
}

static bool is_drafted(const SymbolFile *file, Spot spot) {
    return file->draft_line > 0 && spot.line >= file->draft_line;
}

int symbols_at(const SymbolFile *file, Spot spot) {
    int whole = (int)(file->whole.symbols / sizeof(Symbol));
    int end = is_drafted(file, spot) ? ITEM_COUNT(file->symbols, Symbol) : whole;
    for (int i = end - 1; i >= (is_drafted(file, spot) ? whole : 0); i--) {
        const Symbol *symbol = symbol_of(file, i);
        int into = spot.col - symbol->spot.col;
        if (symbol->spot.line == spot.line && into >= 0 && into <= (int)symbol->name.size) return i;
    }
    return NO_SYMBOL;
}

static bool is_before(Spot a, Spot b) {
    return a.line < b.line || (a.line == b.line && a.col < b.col);
}

bool symbols_in_scope(const SymbolFile *file, const LocalScope *scope, Spot spot) {
    bool of_whole = (size_t)((const uint8_t *)scope - file->scopes.data) < file->whole.scopes;
    if (of_whole && is_drafted(file, spot)) spot = (Spot){file->draft_line, 0};
    return is_before(scope->from, spot) && !is_before(scope->to, spot);
}

int symbols_meant(const SymbolFile *file, int index) {
    if (index != NO_SYMBOL && symbol_of(file, index)->kind == SYMBOL_USE) {
        index = symbol_of(file, index)->link;
    }
    bool is_local = index != NO_SYMBOL && symbol_of(file, index)->kind == SYMBOL_LOCAL;
    return is_local ? symbol_of(file, index)->link : index;
}

/* Most definitions have a number in their path, and this is far quicker than printf. */
static void write_number(int number, Note *path) {
    if (number >= 10) write_number(number / 10, path);
    note_append(path, &"0123456789"[number % 10], 1);
}

void symbols_write_path(const SymbolFile *file, int index, Note *path) {
    index = symbols_meant(file, index);
    if (index == NO_SYMBOL) return;
    const Symbol *symbol = symbol_of(file, index);
    if (symbol->kind == SYMBOL_MADE || symbol->kind == SYMBOL_FUNCTION) {
        note_append(path, "#", 1);
        write_number(file->number, path);
        note_append(path, ":", 1);
        write_number(index, path);
    } else if (symbol->kind == SYMBOL_ROOT) {
        note_append(path, symbol->name.data, symbol->name.size);
        if (bytes_is(symbol->name, "M.")) write_number(file->number, path);
    } else if (symbol->link != NO_SYMBOL) {
        symbols_write_path(file, symbol->link, path);
        note_append(path, ".", 1);
        for (size_t i = 0; i < symbol->name.size; i++) {
            const uint8_t *byte = &symbol->name.data[i];
            note_append(path, *byte == '.' ? (const uint8_t *)"/" : byte, 1);
        }
    }
}
