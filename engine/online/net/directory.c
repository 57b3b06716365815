#include "online/net/directory.h"

#include "base/memory.h"

#include <cJSON.h>
#include <stdlib.h>

struct Listed {
    Listing listing;
    Listed *next;
};

void directory_free(Directory *directory) {
    for (Listed *listed; (listed = directory->first); free(listed)) directory->first = listed->next;
    buffer_free(&directory->json);
}

void directory_list(Directory *directory, Connection *connection, const Listing *listing) {
    if (!connection->owner) {
        Listed listed = {.next = directory->first};
        connection->owner = directory->first = memory_copy(&listed, sizeof listed);
        directory->count++;
    }
    ((Listed *)connection->owner)->listing = *listing;
    buffer_truncate(&directory->json, 0);
}

void directory_remove(Directory *directory, Connection *connection) {
    Listed **place = &directory->first;
    while (*place != connection->owner) place = &(*place)->next;
    *place = (*place)->next;
    free(connection->owner);
    directory->count--;
    buffer_truncate(&directory->json, 0);
}

static cJSON *describe(const Listing *listing) {
    Buffer code = {0};
    code_format(&listing->code, &code);
    cJSON *room = cJSON_CreateObject();
    cJSON_AddStringToObject(room, "name", listing->name);
    cJSON_AddStringToObject(room, "game", listing->game);
    cJSON_AddStringToObject(room, "code", buffer_text(&code));
    cJSON_AddNumberToObject(room, "players", listing->players);
    cJSON_AddNumberToObject(room, "seats", listing->seats);
    cJSON_AddNumberToObject(room, "spectators", listing->spectators);
    cJSON_AddBoolToObject(room, "playing", listing->playing);
    buffer_free(&code);
    return room;
}

Bytes directory_json(Directory *directory) {
    if (directory->json.size > 0) return buffer_bytes(&directory->json);
    cJSON *rooms = cJSON_CreateArray();
    for (const Listed *listed = directory->first; listed; listed = listed->next) {
        cJSON_AddItemToArray(rooms, describe(&listed->listing));
    }
    char *text = cJSON_PrintUnformatted(rooms);
    buffer_format(&directory->json, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(rooms);
    return buffer_bytes(&directory->json);
}
