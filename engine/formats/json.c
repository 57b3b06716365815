#include "formats/json.h"

#include "base/text.h"

bool tree_check_size(const char *name, Bytes text, const char *marks, Error *error) {
    size_t values = 0;
    for (; *marks && text.size > MAX_TREE_VALUES; marks++) {
        for (size_t i = 0; i < text.size; i++) values += text.data[i] == (uint8_t)*marks;
    }
    return values <= MAX_TREE_VALUES ||
           error_set(error, "%s: it is over the limit of %d values", name, MAX_TREE_VALUES);
}

cJSON *json_parse(const char *name, Bytes text, Error *error) {
    if (!tree_check_size(name, text, ",[{", error)) return NULL;
    const char *start = (const char *)text.data, *end = start;
    cJSON *tree = cJSON_ParseWithLengthOpts(start, text.size, &end, false);
    size_t read = (size_t)(end - start);
    while (tree && read < text.size && text.data[read] <= ' ') read++;
    if (tree && read == text.size) return tree;
    cJSON_Delete(tree);
    TextLines lines = text_lines((Bytes){text.data, size_min(read + 1, text.size)});
    for (Bytes line; text_next_line(&lines, &line);) continue;
    error_set(error, "%s:%d: the JSON is damaged, cut short or nested too deeply", name,
              lines.number);
    return NULL;
}

const cJSON *json_field(const cJSON *node, const char *name) {
    const cJSON *field = cJSON_IsObject(node) ? cJSON_GetObjectItemCaseSensitive(node, name) : NULL;
    return cJSON_IsNull(field) ? NULL : field;
}
