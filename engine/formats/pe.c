#include "formats/pe.h"

#include "base/wire.h"

/* Where fields lie: in the file, from the PE signature, and in a section's header. */
enum {
    AT_SIGNATURE_PLACE = 60,

    AT_SECTION_COUNT = 6,
    AT_OPTIONAL_SIZE = 20,
    AT_OPTIONAL = 24, /* the "optional" header, which starts with its kind */
    AT_MEMORY_ALIGNMENT = AT_OPTIONAL + 32,
    AT_FILE_ALIGNMENT = AT_OPTIONAL + 36,
    AT_IMAGE_SIZE = AT_OPTIONAL + 56,
    AT_HEADERS_SIZE = AT_OPTIONAL + 60,
    AT_CHECKSUM = AT_OPTIONAL + 64,
    AT_RESOURCES = AT_OPTIONAL + 128, /* their address, then their size */

    AT_MEMORY_SIZE = 8,
    AT_ADDRESS = 12,
    AT_FILE_SIZE = 16,
    AT_FILE_PLACE = 20,
    AT_FLAGS = 36,
};

enum {
    SIGNATURE = 'P' | 'E' << 8,
    KIND_64_BIT = 0x20b,
    MAX_ALIGNMENT = 65536,
    READABLE_DATA = 0x40000040,
    US_ENGLISH = 0x409,
    SECTION_BYTES = 40,
    TABLE_BYTES = 16,
    ENTRY_BYTES = 8,
    LEAF_BYTES = 16,
    DATA_ALIGNMENT = 8,
};

#define LEADS_TO_TABLE 0x80000000u

/* 0 beyond the end of the file. */
static size_t get(const Buffer *file, size_t at, size_t size) {
    return (size_t)wire_at(buffer_bytes(file), at, size);
}

static size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

/* Each adds at the end, and returns where what it added starts. */
static size_t add_zeros(Buffer *out, size_t size) {
    wire_put_zeros(out, size);
    return out->size - size;
}

static size_t add_table(Buffer *out, size_t entries) {
    size_t table = add_zeros(out, TABLE_BYTES + entries * ENTRY_BYTES);
    wire_set(out, table + TABLE_BYTES - 2, entries, 2);
    return table;
}

static void set_entry(Buffer *out, size_t table, size_t index, size_t id, size_t target) {
    wire_set(out, table + TABLE_BYTES + index * ENTRY_BYTES, id, 4);
    wire_set(out, table + TABLE_BYTES + index * ENTRY_BYTES + 4, target, 4);
}

/* Adds a resource's table of languages, which leads to a leaf, which leads to its data. */
static size_t add_resource(Buffer *out, const PeResource *resource, size_t address) {
    size_t languages = add_table(out, 1), leaf = add_zeros(out, LEAF_BYTES);
    set_entry(out, languages, 0, US_ENGLISH, leaf);
    wire_set(out, leaf, address + out->size, 4);
    wire_set(out, leaf + 4, resource->data.size, 4);
    buffer_append(out, resource->data.data, resource->data.size);
    add_zeros(out, round_up(out->size, DATA_ALIGNMENT) - out->size);
    return languages;
}

/* A table of types, each of which leads to a table of ids. */
static Buffer resource_tree(const PeResource *resources, size_t count, size_t address) {
    size_t type_count = 0;
    for (size_t i = 0; i < count; i++) {
        type_count += i == 0 || resources[i].type != resources[i - 1].type;
    }
    Buffer out = {0};
    size_t types = add_table(&out, type_count);
    for (size_t type = 0, first = 0, end = 0; type < type_count; type++, first = end) {
        while (end < count && resources[end].type == resources[first].type) end++;
        size_t ids = add_table(&out, end - first);
        set_entry(&out, types, type, resources[first].type, ids | LEADS_TO_TABLE);
        for (size_t i = first; i < end; i++) {
            size_t languages = add_resource(&out, &resources[i], address);
            set_entry(&out, ids, i - first, resources[i].id, languages | LEADS_TO_TABLE);
        }
    }
    return out;
}

bool pe_add_resources(Buffer *program, const PeResource *resources, size_t count, Error *error) {
    size_t header = get(program, AT_SIGNATURE_PLACE, 4);
    size_t sections = get(program, header + AT_SECTION_COUNT, 2);
    size_t first_section = header + AT_OPTIONAL + get(program, header + AT_OPTIONAL_SIZE, 2);
    size_t section = first_section + sections * SECTION_BYTES, last = section - SECTION_BYTES;
    size_t in_memory = get(program, header + AT_MEMORY_ALIGNMENT, 4);
    size_t in_file = get(program, header + AT_FILE_ALIGNMENT, 4);
    size_t headers_size = get(program, header + AT_HEADERS_SIZE, 4);
    size_t end = get(program, last + AT_FILE_PLACE, 4) + get(program, last + AT_FILE_SIZE, 4);
    if (get(program, header, 4) != SIGNATURE ||
        get(program, header + AT_OPTIONAL, 2) != KIND_64_BIT || in_memory == 0 || in_file == 0 ||
        in_file > MAX_ALIGNMENT || first_section < header + AT_RESOURCES + 8 ||
        headers_size > program->size || end > program->size) {
        return error_set(error, "not a whole 64-bit Windows program");
    }
    if (section + SECTION_BYTES > headers_size) {
        return error_set(error, "the program's header has no room for another section");
    }

    size_t address = round_up(get(program, header + AT_IMAGE_SIZE, 4), in_memory);
    Buffer tree = resource_tree(resources, count, address);
    size_t place = round_up(program->size, in_file), stored = round_up(tree.size, in_file);
    add_zeros(program, place + stored - program->size);
    memcpy(program->data + place, tree.data, tree.size);

    memset(program->data + section, 0, SECTION_BYTES);
    memcpy(program->data + section, ".rsrc", sizeof ".rsrc");
    wire_set(program, section + AT_MEMORY_SIZE, tree.size, 4);
    wire_set(program, section + AT_ADDRESS, address, 4);
    wire_set(program, section + AT_FILE_SIZE, stored, 4);
    wire_set(program, section + AT_FILE_PLACE, place, 4);
    wire_set(program, section + AT_FLAGS, READABLE_DATA, 4);
    wire_set(program, header + AT_SECTION_COUNT, sections + 1, 2);
    wire_set(program, header + AT_IMAGE_SIZE, address + round_up(tree.size, in_memory), 4);
    wire_set(program, header + AT_CHECKSUM, 0, 4); /* which means that there is none */
    wire_set(program, header + AT_RESOURCES, address, 4);
    wire_set(program, header + AT_RESOURCES + 4, tree.size, 4);
    buffer_free(&tree);
    return true;
}
