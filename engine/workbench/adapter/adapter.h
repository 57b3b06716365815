/* The debugger as a server of the Debug Adapter Protocol, for outside editors. It takes bytes and
 * gives bytes, and leaves it to its owner to open the game and to run it. */
#pragma once

#include "storage/cart_source.h"
#include "workbench/workbench.h"

typedef struct Adapter Adapter;

/* The arguments of `launch`. Its strings last as long as the adapter. */
typedef struct {
    const char *program, *replay; /* the second may be NULL */
    bool has_seed, headless;
    int64_t seed;
} Launch;

typedef struct {
    void *user;
    void (*write)(void *user, Bytes bytes);
    /* Opens the game, which is not to start yet, and tells where its files are. */
    bool (*launch)(void *user, const Launch *launch, CartSource *source, Error *error);
} AdapterHooks;

typedef enum {
    ADAPTER_NEW,
    ADAPTER_CONFIGURING,
    ADAPTER_READY, /* the game should start now. Requests wait for adapter_attach. */
    ADAPTER_ATTACHED,
    ADAPTER_ENDING, /* the client wants the game ended */
    ADAPTER_ENDED,  /* it has, and the client has yet to go */
    ADAPTER_GONE,
} AdapterPhase;

Adapter *adapter_create(AdapterHooks hooks);
void adapter_destroy(Adapter *adapter);
AdapterPhase adapter_phase(const Adapter *adapter);

/* Takes some of what the client has sent, and answers each request that is whole. */
void adapter_receive(Adapter *adapter, Bytes bytes);

/* The game has booted, or failed to. */
void adapter_attach(Adapter *adapter, Workbench *workbench);

/* Call it at every tick while attached, after workbench_poll. Returns whether it had work. */
bool adapter_tick(Adapter *adapter);

/* The game is over. Call it before the workbench is destroyed. */
void adapter_detach(Adapter *adapter);

/* Passes on what the cart prints, or the program's warnings. */
void adapter_output(Adapter *adapter, Bytes text, bool is_warning);
