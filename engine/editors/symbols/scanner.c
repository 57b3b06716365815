#include "editors/symbols/scanner.h"

#include "script/tokens.h"

#include <ctype.h>

static int kind_of_name(Bytes name) {
    static const struct {
        char text[sizeof "function"];
        int kind;
    } KEYWORDS[] = {
        {"end", WORD_END},       {"local", WORD_LOCAL},   {"function", WORD_FUNCTION},
        {"if", WORD_IF},         {"then", WORD_THEN},     {"return", WORD_RETURN},
        {"and", WORD_AND},       {"or", WORD_OR},         {"not", WORD_OPERATOR},
        {"for", WORD_FOR},       {"in", WORD_IN},         {"do", WORD_DO},
        {"else", WORD_ELSE},     {"elseif", WORD_ELSEIF}, {"nil", WORD_VALUE},
        {"true", WORD_VALUE},    {"false", WORD_VALUE},   {"while", WORD_WHILE},
        {"repeat", WORD_REPEAT}, {"until", WORD_UNTIL},   {"break", WORD_BREAK},
        {"goto", WORD_GOTO},
    };
    for (size_t i = 0; name.size < sizeof KEYWORDS[0].text && i < COUNT_OF(KEYWORDS); i++) {
        const char *keyword = KEYWORDS[i].text;
        if ((uint8_t)keyword[0] == name.data[0] && bytes_is(name, keyword)) return KEYWORDS[i].kind;
    }
    return WORD_NAME;
}

/* A quote that is still open ends with its line, as it does in the colouring. */
static size_t string_size(Bytes string) {
    Bytes line = {string.data, token_line_size(string)};
    bool goes_on = line.data[line.size - 1] == '\\' || bytes_find(line, "\\z");
    return goes_on || string.data[0] == '[' ? string.size : line.size;
}

static size_t run_size(Bytes text, bool of_number) {
    size_t size = 1;
    while (size < text.size &&
           (text.data[size] == '.' ||
            (of_number && (is_letter(text.data[size]) || isdigit(text.data[size])))))
        size++;
    return size;
}

static Word cut_word(Bytes text) {
    uint8_t first = text.data[0], second = text.size > 1 ? text.data[1] : 0;
    Word word = {{text.data, token_size(text)}, first};
    if (is_letter(first)) {
        word.kind = kind_of_name(word.text);
    } else if (isdigit(first) || (first == '.' && isdigit(second))) {
        word.kind = WORD_VALUE, word.text.size = run_size(text, true);
    } else if (first == '"' || first == '\'' || (first == '[' && word.text.size > 1)) {
        word.kind = WORD_STRING, word.text.size = string_size(word.text);
    } else if (first == '.' && second == '.') {
        word.text.size = bytes_start_with(text, "..=") ? 3 : run_size(text, false);
        word.kind = bytes_is(word.text, "...") ? WORD_VALUE : WORD_OPERATOR;
    } else if (first == ':' && second == ':') {
        word.kind = WORD_LABEL, word.text.size = 2;
    } else if (word.text.size > 1 || (first != 0 && strchr("+-*/%^&|~<>#", first))) {
        word.kind = WORD_OPERATOR;
    }
    return word;
}

static void pass(Scanner *scanner, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (scanner->rest.data[i] != '\n') continue;
        scanner->line++;
        scanner->line_start = scanner->rest.data + i + 1;
    }
    scanner->rest = bytes_after(scanner->rest, size);
}

Word scanner_next(Scanner *scanner) {
    Word last = scanner->last = scanner->word;
    while (scanner->rest.size > 0) {
        bool comment = bytes_start_with(scanner->rest, "--");
        if (!comment && !isspace(scanner->rest.data[0])) break;
        pass(scanner, comment ? token_comment_size(scanner->rest) : 1);
    }
    Word word = scanner->rest.size > 0 ? cut_word(scanner->rest) : (Word){scanner->rest, WORD_NONE};
    word.spot = (Spot){scanner->line, (int)(scanner->rest.data - scanner->line_start)};
    word.indent = word.spot.line == last.spot.line ? last.indent : word.spot.col;
    scanner->word = word;
    pass(scanner, word.text.size);
    return last;
}

Scanner scanner_start(Bytes text, int first_line) {
    Scanner scanner = {.rest = text, .line_start = text.data, .line = first_line};
    if (first_line == 1 && bytes_start_with(text, "#!")) pass(&scanner, token_line_size(text));
    scanner_next(&scanner);
    return scanner;
}

bool scanner_take(Scanner *scanner, int kind) {
    if (scanner->word.kind != kind) return false;
    scanner_next(scanner);
    return true;
}

int scanner_peek(const Scanner *scanner) {
    for (size_t i = 0; i < scanner->rest.size; i++) {
        if (!isspace(scanner->rest.data[i])) return scanner->rest.data[i];
    }
    return 0;
}
