/* Runs a cart's tests. Each file gets a freshly booted cart, and each test in it starts from a
 * snapshot taken after the file's top level. */
#pragma once

#include "console/console.h"

typedef struct {
    void *user;
    /* `fault` is NULL for a pass. `name` is NULL for a file that stands as one test. */
    void (*result)(void *user, const char *file, const char *name, const Fault *fault);
    void (*said)(void *user, Bytes lines); /* what the cart printed, and warnings */
    const char *only;                      /* if set, tests with this in their file or name */
    int limit_ms;                          /* for each test */
    Limits limits;

    /* Any of these may be NULL. */
    const char *file, *test; /* only the file, and only the test, of exactly this name */
    void (*begins)(void *user, const char *file, const char *name); /* or with no name, loads */
    const atomic_bool *unwanted; /* another thread sets it to end the run */
    const char *limit_option;    /* what raises `limit_ms`, which the error then suggests */
} TestPlan;

/* False if no test could run: cart.lua is bad, or no console could be made. */
bool testing_run(const Cart *cart, const TestPlan *plan, Error *error);
