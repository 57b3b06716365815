/* Sequences of API calls with wild arguments. The input chooses functions from the API's own
 * tables, and arguments that mostly fit their signatures; option names and keywords come from each
 * area's help. That makes a cart, which CAIRN_FUZZ_SHOW=1 prints. Between its two frames, its
 * assets may be edited. */
#include "fuzz.h"

#include "base/hash.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_CALLS = 40, MAX_DEPTH = 2, MAX_WORDS = 128, FRAMES = 2, WILD_ONE_IN = 16 };

/* Objects that calls return are kept by type, for later calls to use. Each frame lets go of all but
 * the newest, which may leave the draw state holding the only reference to one. */
static const char PRELUDE[] =
    "local kept = {}\n"
    "local function keep(value, ...)\n"
    "  local kind = type(value) == 'userdata' and getmetatable(value)\n"
    "  if kind then kept[kind] = kept[kind] or {} table.insert(kept[kind], 1, value) end\n"
    "  if ... ~= nil then keep(...) end\n"
    "end\n"
    "local function get(kind, n) return kept[kind][n % #kept[kind] + 1] end\n"
    "local function try(f) keep(pcall(f)) end\n"
    "local function odd(n) return setmetatable({}, {__len = function() return n end,\n"
    "  __index = function() drawTo() newMap(1, 1) font() return n end}) end\n"
    "function draw() for kind, list in pairs(kept) do kept[kind] = { list[1] } end end\n"
    "local cycle = {} cycle[1] = cycle\n"
    "keep(image('sprites'), image('pic'), newImage(9, 5), newFont(image('sprites'), 4, 6), "
    "newParticles(40),\n"
    "  terrain.new(), grid.parse('11 .1'), grid.parse('.1.2 3#12 3112 3221'))\n";

static const char *const NUMBERS[] = {"0/0",
                                      "1/0",
                                      "-1/0",
                                      "-0.0",
                                      "0.5",
                                      "-0.5",
                                      "1e-9",
                                      "1e-300",
                                      "1e300",
                                      "-1e300",
                                      "1e10",
                                      "-1e10",
                                      "4e15",
                                      "-4e15",
                                      "2^53",
                                      "2^63",
                                      "-2^63",
                                      "math.maxinteger",
                                      "math.mininteger",
                                      "2147483647",
                                      "2147483648",
                                      "-2147483648",
                                      "-2147483649",
                                      "4294967296",
                                      "1073741824",
                                      "16777216",
                                      "65535",
                                      "65536",
                                      "32767",
                                      "32768",
                                      "-32767",
                                      "-32768",
                                      "4096",
                                      "4097",
                                      "1024",
                                      "1025",
                                      "255",
                                      "256",
                                      "127",
                                      "128",
                                      "64",
                                      "100",
                                      "1e38",
                                      "3.14159"};

static const char *const STRINGS[] = {"''",
                                      "'sprites'",
                                      "'map'",
                                      "'cave'",
                                      "'world'",
                                      "'world:top'",
                                      "'pic'",
                                      "'solid'",
                                      "'data/stats.csv'",
                                      "'Ζω日'",
                                      "'blip'",
                                      "'tune'",
                                      "'left'",
                                      "'up'",
                                      "'down'",
                                      "'right'",
                                      "'C#4'",
                                      "'saw'",
                                      "'noise'",
                                      "'a b\\n\\ncd  efg'",
                                      "'\\xff\\xe2\\x82\\0é♥'",
                                      "'12 .# a3'",
                                      "('x'):rep(300)",
                                      "('1 '):rep(1025)",
                                      "('\\n'):rep(5000)",
                                      "'%s%n'",
                                      "'12'"};

static const char *const OTHERS[] = {
    "nil", "true", "false", "print", "cycle", "_G", "coroutine.create(print)"};
static const char *const OBJECTS[] = {"Image", "Font", "Particles", "Terrain", "Grid"};

typedef struct {
    Bytes input;
    Buffer code;
    Bytes words[MAX_WORDS]; /* that the help of the function being called mentions */
    size_t word_count;
} Writer;

#define PICK(writer, list) (list)[fuzz_byte(&(writer)->input) % COUNT_OF(list)]

static void write_any(Writer *writer, int depth);

/* Those that follow a backtick or a quote, or that come before "?:". */
static void gather_words(Writer *writer, const char *text) {
    for (const char *at = text; at && *at && writer->word_count < MAX_WORDS; at++) {
        size_t size = 0;
        while (isalpha((unsigned char)at[size])) size++;
        if (size == 0) continue;
        if ((at > text && strchr("`\"", at[-1])) || at[size] == '?' || at[size] == '=') {
            writer->words[writer->word_count++] = (Bytes){(const uint8_t *)at, size};
        }
        at += size - 1;
    }
}

static void write_word(Writer *writer) {
    Bytes word = writer->words[fuzz_byte(&writer->input) % writer->word_count];
    buffer_format(&writer->code, "'%.*s'", BYTES_ARGS(word));
}

static void write_number(Writer *writer) {
    unsigned kind = fuzz_byte(&writer->input);
    if (kind < 128) {
        buffer_format(&writer->code, "%u", kind % 8);
    } else if (kind < 160) {
        buffer_format(&writer->code, "%d", (int)fuzz_byte(&writer->input) - 64);
    } else if (kind < 192) {
        buffer_format(&writer->code, "%d/7", (int)fuzz_byte(&writer->input) - 64);
    } else {
        buffer_format(&writer->code, "%s", NUMBERS[(kind - 192) % COUNT_OF(NUMBERS)]);
    }
}

static void write_string(Writer *writer) {
    unsigned kind = fuzz_byte(&writer->input);
    if (kind < 128) {
        buffer_format(&writer->code, "%s", STRINGS[kind % COUNT_OF(STRINGS)]);
    } else if (kind < 224) {
        write_word(writer);
    } else {
        buffer_format(&writer->code, "'");
        for (; kind > 224; kind--)
            buffer_format(&writer->code, "\\%03u", fuzz_byte(&writer->input));
        buffer_format(&writer->code, "'");
    }
}

static void write_table(Writer *writer, int depth, bool numbers) {
    buffer_format(&writer->code, "{");
    for (unsigned count = fuzz_byte(&writer->input) % (numbers ? 13 : 6); count > 0; count--) {
        if (!numbers && fuzz_byte(&writer->input) < 192) {
            buffer_format(&writer->code, "[");
            write_word(writer);
            buffer_format(&writer->code, "]=");
        }
        numbers ? write_number(writer) : write_any(writer, depth + 1);
        buffer_format(&writer->code, ",");
    }
    buffer_format(&writer->code, "}");
}

static void write_object(Writer *writer, Bytes type) {
    buffer_format(&writer->code, "get('%.*s',%u)", BYTES_ARGS(type), fuzz_byte(&writer->input));
}

static void write_any(Writer *writer, int depth) {
    unsigned kind = fuzz_byte(&writer->input) % 12;
    if (kind < 2) {
        write_string(writer);
    } else if (kind < 4 && depth <= MAX_DEPTH) {
        write_table(writer, depth, kind == 2);
    } else if (kind == 4) {
        buffer_format(&writer->code, "%s", PICK(writer, OTHERS));
    } else if (kind == 5) {
        write_object(writer, bytes_of(PICK(writer, OBJECTS)));
    } else if (kind == 6) {
        buffer_format(&writer->code, "odd(%s)", PICK(writer, NUMBERS));
    } else {
        write_number(writer);
    }
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* `type` is the rest of a signature, from one parameter's type on. */
static void write_argument(Writer *writer, const char *type, bool optional) {
    unsigned choice = fuzz_byte(&writer->input);
    size_t size = strcspn(type, "|,");
    if (type[size] == '|' && choice & 0x40) size = strcspn(type += size + 1, "|,");
    if (choice % WILD_ONE_IN == WILD_ONE_IN - 1 || starts_with(type, "any")) {
        write_any(writer, 0);
    } else if (optional && choice & 0x80) {
        buffer_format(&writer->code, "nil");
    } else if (type[size - 1] == ']' || *type == '{' || starts_with(type, "table")) {
        write_table(writer, 0, type[size - 1] == ']');
    } else if (isupper((unsigned char)*type)) {
        write_object(writer, (Bytes){(const uint8_t *)type, size});
    } else if (starts_with(type, "string")) {
        write_string(writer);
    } else if (starts_with(type, "boolean")) {
        buffer_format(&writer->code, choice & 1 ? "true" : "false");
    } else {
        write_number(writer);
    }
}

static void write_arguments(Writer *writer, const char *parameters) {
    int nesting = 0, written = 0;
    for (const char *at = parameters; at && *at; at++) {
        nesting += (*at == '{' || *at == '<') - (*at == '}' || *at == '>');
        if (*at != ':' || nesting > 0) continue;
        if (written++) buffer_format(&writer->code, ", ");
        write_argument(writer, at + 2, at[-1] == '?');
    }
}

/* Counts round and round the functions of every area. */
static const ApiEntry *nth_function(unsigned n, const ApiArea **area) {
    for (size_t i = 0;; i = API_AREAS[i + 1] ? i + 1 : 0) {
        *area = API_AREAS[i];
        for (const ApiEntry *entry = (*area)->entries; entry->name; entry++) {
            if (entry->function && n-- == 0) return entry;
        }
    }
}

static void write_call(Writer *writer) {
    const ApiArea *area;
    const ApiEntry *entry = nth_function(fuzz_byte(&writer->input), &area);
    writer->word_count = 0;
    gather_words(writer, "`x`");
    gather_words(writer, entry->parameters);
    gather_words(writer, entry->help);
    gather_words(writer, area->introduction);

    buffer_format(&writer->code, "try(function() return ");
    const char *method = strchr(entry->name, ':');
    if (method) {
        write_object(writer, (Bytes){(const uint8_t *)entry->name, (size_t)(method - entry->name)});
    }
    buffer_format(&writer->code, "%s(", method ? method : entry->name);
    write_arguments(writer, entry->parameters);
    buffer_format(&writer->code, ") end)\n");
}

/* The part of a reload that takes up assets. */
static int take_up(lua_State *L) {
    api_reload(L, lua_touserdata(L, 1));
    return 0;
}

/* A hash of what was seen and heard. Only a limit may stop it, and then the hash is 0. */
static uint64_t run(Console *console, Cart *const carts[FRAMES]) {
    uint64_t hash = HASH_START;
    check(fuzz_boot(console, carts[0], (Bytes){0}));
    for (int frame = 0; frame < FRAMES; frame++) {
        console_set_cart(console, carts[frame]);
        bool ready = frame == 0 || console_call(console, take_up, carts[frame - 1], 0);
        if (!ready || !fuzz_step(console, STEP_HEARD)) {
            check(strstr(console_fault(console)->message, "limit"));
            return 0;
        }
        hash = hash_bytes(hash, &console_output(console)->sound, sizeof(SoundFrame));
    }
    const Image *screen = &console_machine(console)->screen;
    return hash_bytes(hash, screen->pixels, image_area(*screen));
}

void fuzz_one(Bytes input) {
    Writer writer = {.input = input};
    buffer_format(&writer.code, "%sfunction update()\n", PRELUDE);
    for (int i = 0; i < MAX_CALLS && writer.input.size > 0; i++) write_call(&writer);
    buffer_format(&writer.code, "end\n");
    if (getenv("CAIRN_FUZZ_SHOW")) puts(buffer_text(&writer.code));

    Bytes code = buffer_bytes(&writer.code);
    Cart *carts[FRAMES] = {fuzz_cart(code, ASSETS_USUAL),
                           fuzz_cart(code, (Assets)(input.size % ASSETS_COUNT))};
    /* A second run starts among what the first left in the arena, which must not show. */
    uint64_t first = run(fuzz_console(), carts);
    uint64_t second = first % 8 == 1 ? run(fuzz_console(), carts) : 0;
    check(second == first || second == 0);
    for (int frame = 0; frame < FRAMES; frame++) cart_release(carts[frame]);
    buffer_free(&writer.code);
}
