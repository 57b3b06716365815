#include "formats/frames_file.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/json.h"

#include <stdlib.h>

enum { MAX_FRAMES_FILE_MIB = 4, USUAL_MS = 100, MAX_WORD = 65535, MAX_PLACE = 1 << 24 };

/* In the order of Aseprite's numbers for them. */
static const char *const DIRECTIONS[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};

/* Reading goes on after a fault, with harmless values. Only the first is told. */
typedef struct {
    const char *name;
    Animation *animation;
    const char *part; /* the kind of thing being read */
    int number;       /* and which of them, from 1 */
    Error *error;
    bool failed;
} Parser;

static void PRINTF_LIKE(2, 3) fail(Parser *parser, const char *format, ...) {
    if (parser->failed) return;
    parser->failed = true;
    va_list arguments;
    va_start(arguments, format);
    error_vset(parser->error, format, arguments);
    va_end(arguments);
    error_set(parser->error, "%s: %s %d: %s", parser->name, parser->part, parser->number,
              parser->error->message);
}

static const cJSON *first_of(const cJSON *list) {
    return list ? list->child : NULL;
}

/* Aseprite writes some numbers as text. */
static int whole(Parser *parser, const cJSON *node, const char *name, int low, int high) {
    const cJSON *found = json_field(node, name);
    double number = cJSON_IsNumber(found) ? found->valuedouble : 0;
    bool is_number = cJSON_IsString(found) ? text_to_number(bytes_of(found->valuestring), &number)
                                           : cJSON_IsNumber(found);
    if (is_number && number >= low && number <= high && number == (int)number) return (int)number;
    fail(parser, "\"%s\" must be a whole number from %d to %d", name, low, high);
    return low;
}

static Bytes keep_name(Parser *parser, const char *name) {
    if (!name) fail(parser, "it needs a \"name\"");
    char *copy = memory_copy_text(name ? name : "");
    buffer_append(&parser->animation->names, (const void *)&copy, sizeof copy);
    return bytes_of(copy);
}

static FrameCut read_cut(Parser *parser, const cJSON *frame, int width, int height) {
    const cJSON *box = json_field(frame, "frame"), *part = json_field(frame, "spriteSourceSize"),
                *size = json_field(frame, "sourceSize");
    if (!box) fail(parser, "it needs a \"frame\", with x, y, w and h");
    if (cJSON_IsTrue(json_field(frame, "rotated")))
        fail(parser, "it is rotated: export the sheet without rotation");
    FrameCut cut = {0};
    cut.x = whole(parser, box, "x", 0, MAX_IMAGE_SIDE);
    cut.y = whole(parser, box, "y", 0, MAX_IMAGE_SIDE);
    cut.width = whole(parser, box, "w", 1, MAX_IMAGE_SIDE);
    cut.height = whole(parser, box, "h", 1, MAX_IMAGE_SIDE);
    if (cut.x + cut.width > width || cut.y + cut.height > height)
        fail(parser, "it reaches outside the picture, which is %d x %d", width, height);
    cut.left = part ? whole(parser, part, "x", 0, MAX_IMAGE_SIDE - cut.width) : 0;
    cut.top = part ? whole(parser, part, "y", 0, MAX_IMAGE_SIDE - cut.height) : 0;
    /* Aseprite counts inner padding in the rectangle, but not in the whole. */
    cut.whole_width =
        int_max(cut.left + cut.width, size ? whole(parser, size, "w", 1, MAX_IMAGE_SIDE) : 0);
    cut.whole_height =
        int_max(cut.top + cut.height, size ? whole(parser, size, "h", 1, MAX_IMAGE_SIDE) : 0);
    if (frame->string) cut.key = keep_name(parser, frame->string);
    return cut;
}

static void read_tag(Parser *parser, const cJSON *node) {
    int last = parser->animation->frame_count - 1;
    AnimationTag tag = {keep_name(parser, cJSON_GetStringValue(json_field(node, "name")))};
    tag.first = whole(parser, node, "from", 0, last);
    tag.last = whole(parser, node, "to", tag.first, last);
    tag.passes = json_field(node, "repeat") ? whole(parser, node, "repeat", 0, MAX_WORD) : 0;
    const cJSON *direction = json_field(node, "direction");
    Bytes word = bytes_of(cJSON_IsString(direction) ? direction->valuestring : "");
    size_t way = 0;
    while (direction && way < COUNT_OF(DIRECTIONS) && !text_is_word(word, DIRECTIONS[way])) way++;
    if (way == COUNT_OF(DIRECTIONS))
        fail(parser, "\"direction\" must be forward, reverse, pingpong or pingpong_reverse");
    tag.backwards = way & 1;
    tag.bounces = way & 2;
    buffer_append(&parser->animation->tags, &tag, sizeof tag);
}

static bool read_numbers(Parser *parser, const cJSON *node, int32_t *numbers, int count) {
    static const char *const NAMES[] = {"x", "y", "w", "h"};
    for (int i = 0; node && i < count; i++)
        numbers[i] = whole(parser, node, NAMES[i], -MAX_PLACE, MAX_PLACE);
    return node != NULL;
}

static void read_slice(Parser *parser, const cJSON *node) {
    Bytes name = keep_name(parser, cJSON_GetStringValue(json_field(node, "name")));
    Buffer *keys = &parser->animation->slice_keys;
    for (node = first_of(json_field(node, "keys")); node && !parser->failed; node = node->next) {
        SliceKey key = {name, parser->number, whole(parser, node, "frame", 0, MAX_WORD)};
        if (!read_numbers(parser, json_field(node, "bounds"), key.box, 4))
            fail(parser, "each key needs \"bounds\"");
        key.has_center = read_numbers(parser, json_field(node, "center"), key.center, 4);
        key.has_pivot = read_numbers(parser, json_field(node, "pivot"), key.pivot, 2);
        buffer_append(keys, &key, sizeof key);
        if (ITEM_COUNT(*keys, SliceKey) > MAX_ANIMATION_PARTS)
            fail(parser, "the slices are over the limit of %d keys", MAX_ANIMATION_PARTS);
    }
}

static void read_each(Parser *parser, const cJSON *list, const char *part,
                      void (*read)(Parser *, const cJSON *)) {
    parser->part = part;
    parser->number = 1;
    if (list && !cJSON_IsArray(list)) fail(parser, "it must be in a list");
    for (const cJSON *node = first_of(list); node && !parser->failed; node = node->next) {
        if (parser->number > MAX_ANIMATION_PARTS)
            fail(parser, "that is over the limit of %d", MAX_ANIMATION_PARTS);
        read(parser, node);
        parser->number++;
    }
}

static bool read_tree(Parser *parser, const cJSON *tree, int width, int height, FramesFile *file) {
    const cJSON *frames = json_field(tree, "frames"), *meta = json_field(tree, "meta");
    int count = cJSON_GetArraySize(frames);
    if (count == 0) {
        return error_set(parser->error, "%s: it has no \"frames\", so it is no sprite sheet's data",
                         parser->name);
    }
    if (count > MAX_ANIMATION_PARTS) {
        return error_set(parser->error, "%s: it is over the limit of %d frames", parser->name,
                         MAX_ANIMATION_PARTS);
    }
    file->animation.frame_count = count;
    file->animation.durations = memory_alloc((size_t)count, sizeof(int));
    file->cuts = memory_alloc((size_t)count, sizeof(FrameCut));
    for (const cJSON *frame = first_of(frames); frame; frame = frame->next) {
        int i = parser->number++;
        file->cuts[i] = read_cut(parser, frame, width, height);
        file->animation.durations[i] = animation_duration(
            json_field(frame, "duration") ? whole(parser, frame, "duration", 0, MAX_WORD)
                                          : USUAL_MS);
    }
    read_each(parser, json_field(meta, "frameTags"), "tag", read_tag);
    read_each(parser, json_field(meta, "slices"), "slice", read_slice);
    return !parser->failed;
}

bool frames_file_parse(const char *name, Bytes text, int width, int height, FramesFile *file,
                       Error *error) {
    *file = (FramesFile){0};
    if (text.size == 0) return error_set(error, "%s: the file is empty", name);
    if (text.size > MAX_FRAMES_FILE_MIB * MIB)
        return error_set(error, "%s: it is over the limit of %d MiB", name, MAX_FRAMES_FILE_MIB);
    cJSON *tree = json_parse(name, text, error);
    Parser parser = {name, &file->animation, "frame", .error = error};
    bool read = tree && read_tree(&parser, tree, width, height, file);
    cJSON_Delete(tree);
    return read;
}

void frames_file_free(FramesFile *file) {
    animation_free(&file->animation);
    free(file->cuts);
}
