/* What the code editor reads of any text: all of it, and then its second half as a draft. */
#include "editors/symbols/symbols.h"
#include "fuzz.h"

static void check_names(const SymbolFile *file, Bytes text) {
    for (int i = 0; i < ITEM_COUNT(file->symbols, Symbol); i++) {
        char storage[MAX_SYMBOL_PATH];
        Note path = NOTE_IN(storage);
        symbols_write_path(file, i, &path);
        check(symbol_of(file, i)->link < i && symbol_of(file, i)->spot.col <= (int)text.size);
    }
    for (int i = 0; i < ITEM_COUNT(file->headings, Heading); i++) {
        Bytes label = ITEMS_OF(file->headings, Heading)[i].label;
        check(label.data >= file->text.data &&
              label.data + label.size <= file->text.data + file->text.size);
    }
}

void fuzz_one(Bytes input) {
    Symbols symbols = {0};
    SymbolFile *file = symbols_file(&symbols, "main.lua");
    symbols_read(file, input);
    symbols_read_draft(file, bytes_after(input, input.size / 2), 3);
    check_names(file, input);
    symbols_free(&symbols);
}
