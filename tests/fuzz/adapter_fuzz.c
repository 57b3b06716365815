/* The debug adapter. Each line that starts with "{" is framed as a message, and others go as they
 * are. A small game is ticked between them, and all that comes back must be whole messages. */
#include "fuzz.h"

#include "workbench/adapter/adapter.h"
#include "workbench/adapter/channel.h"

#include <stdio.h>

static const char GAME[] = "local ship = {x = 0, [{}] = {1.5}}\n"
                           "local go = coroutine.wrap(function()\n"
                           "  for i = 1, 9 do ship.x = i coroutine.yield() end\n"
                           "end)\n"
                           "function update() go() print(ship.x) end\n"
                           "function drawFor() setPixel(ship.x, 0, 7) end\n";

static void hear(void *client, Bytes bytes) {
    cJSON *message;
    channel_receive(client, bytes);
    check(channel_next(client, &message, &(Error){""}) == PROGRESS_DONE);
    cJSON_Delete(message);
}

static bool launch(void *user, const Launch *wanted, CartSource *source, Error *error) {
    (void)user, (void)wanted, (void)error;
    *source = (CartSource){SOURCE_PACKED};
    return true;
}

static void send_line(Adapter *adapter, Bytes line) {
    char header[40];
    snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", line.size);
    if (bytes_start_with(line, "{")) adapter_receive(adapter, bytes_of(header));
    adapter_receive(adapter, line);
}

void fuzz_one(Bytes input) {
    static Game *game;
    GameOptions options = {.frames = -1, .console.memory_limit = 1 << 22};
    if (!game) game = game_create(&options, &(GameHooks){0}, &(Error){""});
    Cart *cart = fuzz_cart(bytes_of(GAME), ASSETS_NONE);
    game_start(game, cart);
    Workbench *workbench = workbench_create(game, NULL, NULL);
    Channel client = {0};
    Adapter *adapter = adapter_create((AdapterHooks){&client, hear, launch});
    while (input.size > 0) {
        send_line(adapter, fuzz_until(&input, '\n'));
        if (adapter_phase(adapter) == ADAPTER_READY) adapter_attach(adapter, workbench);
        if (adapter_phase(adapter) == ADAPTER_ENDING) adapter_detach(adapter);
        for (int i = 0; i < 4 && adapter_phase(adapter) == ADAPTER_ATTACHED; i++) {
            workbench_poll(workbench);
            workbench_tick(workbench, &(FrameInput){0});
            adapter_tick(adapter);
        }
    }
    adapter_detach(adapter);
    adapter_destroy(adapter);
    channel_free(&client);
    workbench_destroy(workbench);
    cart_release(cart);
}
