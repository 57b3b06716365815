/* What must hold for any edit, tried on generated carts. CAIRN_SEEDS sets how many. */
#include "live_rig.h"

#include <stdio.h>

enum { SEEDS = 60, GROUPS = 9, MOST_ITEMS = 8, NAMED = 4 };

/* Its game changes, adds and removes things at random. describe() writes out all that there is. */
static const char GAME[] =
    "function describe(inPairsOrder)\n"
    "  local out, ids, count = {}, {}, 0\n"
    "  local function label(v) return type(v) == 'table' and '@' .. v.name or tostring(v) end\n"
    "  local function write(v)\n"
    "    if type(v) == 'function' then out[#out + 1] = 'f' return write(v()) end\n"
    "    if type(v) ~= 'table' or ids[v] then out[#out + 1] = ids[v] or tostring(v) return end\n"
    "    count += 1 ids[v] = '#' .. count out[#out + 1] = '{'\n"
    "    local keys = {} for k in pairs(v) do keys[#keys + 1] = k end\n"
    "    if not inPairsOrder then table.sort(keys, function(a, b) return label(a) < label(b) end) "
    "end\n"
    "    for _, k in ipairs(keys) do write(k) write(v[k]) end\n"
    "    write(getmetatable(v)) out[#out + 1] = '}'\n"
    "  end\n"
    "  write(data) write(named())\n"
    "  return table.concat(out, ' ')\n"
    "end\n"
    "added = {}\n"
    "function update()\n"
    "  local list = data[({'a', 'b', 'c', 'words'})[math.random(4)]]\n"
    "  local roll, at = math.random(12), math.random(#list + 1)\n"
    "  local item = list[at]\n"
    "  if roll == 1 and item and not added[item] then table.remove(list, at)\n"
    "  elseif roll == 2 then\n"
    "    local new = list == data.words and 's' .. frame() or {name = 's' .. frame()}\n"
    "    table.insert(list, at, new) added[new] = list\n"
    "  elseif roll == 3 and item then list[at], list[1] = list[1], item\n"
    "  elseif type(item) == 'table' and item.name then item.hits = (item.hits or 0) + 1 held = "
    "item\n"
    "  end\n"
    "end\n"
    "function isWhole()\n"
    "  for _, list in ipairs {data.a, data.b, data.c, data.words} do\n"
    "    local count = 0 for _ in pairs(list) do count += 1 end\n"
    "    for i = 1, count do assert(list[i] ~= nil, 'a hole') end\n"
    "  end\n"
    "  for item, list in pairs(added) do\n"
    "    local found for _, other in ipairs(list) do found = found or other == item end\n"
    "    assert(found, 'lost what the game added')\n"
    "  end\n"
    "  return true\n"
    "end\n";

typedef enum { THINGS, WORDS, NUMBERS, FIELDS, KEYED } Kind;

static const struct {
    const char *head, *tail;
    Kind kind;
} SHAPES[GROUPS] = {
    {"a = {", "}", THINGS},
    {"b = {", "}", THINGS},
    {"c = {", "}", THINGS},
    {"words = {", "}", WORDS},
    {"board = {", "}", NUMBERS},
    {"config = {", "}", FIELDS},
    {"hp = {", "}", KEYED},
    {"deep = {{inner = {", "}}}", THINGS},
    {"weak = setmetatable({", "}, {__mode = 'k'})", KEYED},
};

typedef struct {
    char items[GROUPS][MOST_ITEMS][96];
    int counts[GROUPS], powers[NAMED], serial;
} Model;

static int below(Random *random, int count) {
    return (int)random_between(random, 0, count - 1);
}

static void invent(Model *model, Random *random, int group, int at) {
    char *out = model->items[group][at];
    size_t size = sizeof model->items[0][0];
    int id = ++model->serial, small = below(random, 3), other = below(random, NAMED);
    switch (SHAPES[group].kind == THINGS ? 5 + below(random, 6) : (int)SHAPES[group].kind) {
    case WORDS: snprintf(out, size, "'w%d'", id); break;
    case NUMBERS: snprintf(out, size, "%d", small); break;
    case FIELDS:
        snprintf(out, size, id % 2 ? "k%d = o%d" : "k%d = %d", below(random, 6), other);
        break;
    case KEYED:
        snprintf(out, size, id % 2 ? "[o%d] = {n = %d}" : "[o%d] = %d", other, small);
        break;
    case 5: snprintf(out, size, "{name = 'i%d', hp = %d}", id, small); break;
    case 6: snprintf(out, size, "{name = 'i%d', hp = %d, target = o%d}", id, small, other); break;
    case 7: snprintf(out, size, "make('i%d', %d)", id, small); break;
    case 8: snprintf(out, size, "o%d", other); break;
    case 9: snprintf(out, size, "function() return %d end", small); break;
    default: snprintf(out, size, "{%d, {}}", small); break;
    }
}

static Model invent_model(Random *random) {
    Model model = {0};
    for (int group = 0; group < GROUPS; group++) {
        model.counts[group] = below(random, MOST_ITEMS - 2);
        for (int at = 0; at < model.counts[group]; at++) invent(&model, random, group, at);
    }
    return model;
}

/* Inserts, deletes, replaces, swaps, or changes a number. */
static void change(Model *model, Random *random) {
    int group = below(random, GROUPS), *count = &model->counts[group], how = below(random, 6);
    char(*items)[96] = model->items[group], spare[96];
    int at = below(random, *count + 1), other = below(random, *count + 1);
    char *number = at < *count ? strstr(items[at], "hp = ") : NULL;
    if (how == 0) {
        model->powers[below(random, NAMED)]++;
    } else if ((how == 1 || at == *count) && *count < MOST_ITEMS) {
        memmove(items + at + 1, items + at, (size_t)((*count)++ - at) * sizeof *items);
        invent(model, random, group, at);
    } else if (at == *count) {
        --*count;
    } else if (how == 2) {
        memmove(items + at, items + at + 1, (size_t)(--*count - at) * sizeof *items);
    } else if (how == 3 && other < *count) {
        memcpy(spare, items[at], sizeof spare);
        memmove(items[at], items[other], sizeof spare);
        memcpy(items[other], spare, sizeof spare);
    } else if (how == 4 && number) {
        number[5] = '7';
    } else {
        invent(model, random, group, at);
    }
}

static Model changed(Model model, Random *random) {
    for (int count = 1 + below(random, 4); count > 0; count--) change(&model, random);
    return model;
}

static void write_model(Live *live, const Model *model, const char *start, const char *end) {
    Buffer text = {0};
    buffer_format(&text, "%s\nlocal Foe = {} Foe.__index = Foe\n", start);
    buffer_format(
        &text,
        "local function make(name, hp) return setmetatable({name = name, hp = hp}, Foe) end\n");
    for (int i = 0; i < NAMED; i++)
        buffer_format(&text, "local o%d = {name = 'o%d', power = %d}\n", i, i, model->powers[i]);
    buffer_format(&text, "function named() return {o0, o1, o2, o3} end\ndata = {\n");
    for (int group = 0; group < GROUPS; group++) {
        buffer_format(&text, "%s", SHAPES[group].head);
        for (int at = 0; at < model->counts[group]; at++)
            buffer_format(&text, "%s,\n", model->items[group][at]);
        buffer_format(&text, "%s,\n", SHAPES[group].tail);
    }
    buffer_format(&text, "}\n%s%s", GAME, end);
    live_write(live, "main.lua", buffer_text(&text));
    buffer_free(&text);
}

static void begin(Live *live, const Model *model) {
    write_model(live, model, "", "");
    live_begin(live, NULL);
}

static void offer(Live *live, const Model *model, const char *start, const char *end) {
    write_model(live, model, start, end);
    if (!live_offer(live, EDIT_SAVED)) fail_msg("%s", live->bench->rejection.message);
}

static int seed;

/* Runs `plain` up to the other's frame, and ends both. */
static void assert_alike(Live *live, Live *plain, const char *question) {
    live_play(plain, live->game->frame - plain->game->frame);
    char *given = live_ask(live, question), *expected = live_ask(plain, question);
    if (strcmp(given, expected) != 0 || given[0] != '{')
        fail_msg("seed %d:\n%s\n%s", seed, given, expected);
    free(given);
    free(expected);
    live_end(live);
    live_end(plain);
}

typedef void (*Claim)(Live *live, Live *plain, const Model *model, Random *random);

static void a_comment_changes_nothing(Live *live, Live *plain, const Model *model, Random *random) {
    live_play(live, 1 + below(random, 90));
    offer(live, model, "-- a comment\n", "");
    assert_string_equal(live_notices(live), "");
    live_play(live, 40);
    assert_alike(live, plain, "describe(true)");
}

static void an_edit_and_its_undo_change_nothing(Live *live, Live *plain, const Model *model,
                                                Random *random) {
    live_play(live, 1 + below(random, 90));
    Model other = changed(*model, random);
    offer(live, &other, "", "");
    live_play(live, below(random, TRIAL_FRAMES));
    offer(live, model, "", "");
    assert_string_equal(live_notices(live), "");
    live_play(live, 40);
    assert_alike(live, plain, "describe(true)");
}

static void failing_edits_change_nothing(Live *live, Live *plain, const Model *model,
                                         Random *random) {
    live_play(live, 1 + below(random, 90));
    for (int count = 1 + below(random, 4); count > 0; count--) {
        Model other = changed(*model, random);
        static const char *const FAULTS[] = {
            "function draw() data.words = {} assert(frame() < %d) end", "function update(%d",
            "error(%d)"};
        char fault[96];
        snprintf(fault, sizeof fault, FAULTS[int_max(below(random, 5) - 2, 0)],
                 live->game->frame + below(random, 100));
        write_model(live, &other, "", fault);
        if (live_offer(live, EDIT_SAVED)) assert_false(live_try(live, TRIAL_FRAMES));
    }
    offer(live, model, "-- the same but for this", "");
    live_play(live, 40);
    assert_alike(live, plain, "describe(true)");
}

/* The workbench would simply boot it, so this goes to the reloader itself. */
static void merging_at_the_start_equals_booting(Live *live, Live *plain, const Model *model,
                                                Random *random) {
    Model other = *model;
    for (int round = 0; round < 3; round++) {
        other = changed(other, random);
        write_model(live, &other, "", "");
        Cart *cart = live_cart(live);
        Snapshot before = {0};
        Start start = replay_start(&live->game->log);
        console_snapshot(live->game->console, &before);
        assert_int_equal(
            reloader_apply(live->bench->reloader, &before, cart, &start, 0, &live->said),
            RELOAD_DONE);
        snapshot_free(&before);
        cart_release(cart);
    }
    live_end(plain);
    begin(plain, &other);
    assert_alike(live, plain, "describe()");
}

static void a_list_stays_whole(Live *live, Live *plain, const Model *model, Random *random) {
    Model other = *model;
    for (int round = 0; round < 4; round++) {
        live_play(live, 1 + below(random, 60));
        other = changed(other, random);
        write_model(live, &other, "", "");
        if (!live_offer(live, EDIT_STROKE)) assert_int_equal(live->bench->why, REJECTED_CLASH);
        assert_gives(live, "isWhole()", "true");
    }
    live_end(live);
    live_end(plain);
}

static void check(Claim property) {
    int seeds = rounds_from("CAIRN_SEEDS", SEEDS);
    for (seed = 1; seed <= seeds; seed++) {
        Random random = random_seeded((uint64_t)seed);
        Model model = invent_model(&random);
        Live live = {0}, plain = {0};
        begin(&live, &model);
        begin(&plain, &model);
        property(&live, &plain, &model, &random);
    }
}

static void holds(void **state) {
    check(*(const Claim *)*state);
}

#define PROPERTY(name) ((struct CMUnitTest){#name, holds, .initial_state = &(Claim){name}})

int main(void) {
    const struct CMUnitTest tests[] = {
        PROPERTY(a_comment_changes_nothing),    PROPERTY(an_edit_and_its_undo_change_nothing),
        PROPERTY(failing_edits_change_nothing), PROPERTY(merging_at_the_start_equals_booting),
        PROPERTY(a_list_stays_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
