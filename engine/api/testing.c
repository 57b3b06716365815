/* What a cart's test files can call, described for the reference. */
#include "api/api.h"

static const ApiEntry ENTRIES[] = {
    {"test", NULL, "name: string, body: fun()", "",
     "Adds a test. Each starts from the state after init and its file's top level."},
    {"step", NULL, "frames?: integer", "boolean",
     "Runs frames, one by default. False once the cart has quit."},
    {"hold", NULL, "buttons: string, player?: integer", "",
     "Holds buttons, such as \"right a\", from the next frame on; \"\" lets go."},
    {"press", NULL, "buttons: string, player?: integer", "",
     "Runs a frame with the buttons held, then one with none."},
    {"point", NULL, "x: number, y: number, down?: boolean, player?: integer", "",
     "Puts the pointer there from the next frame on."},
    {"tiltStick", NULL, "x: number, y: number, player?: integer, side?: string", "",
     "Leans a stick from the next frame on, to the nearest hundredth."},
    {"turnWheel", NULL, "steps: integer, player?: integer", "", "Turns it in the next frame."},
    {"chooseMenuItem", NULL, "label: string, player?: integer", "",
     "Chooses one of the cart's items in the next frame."},
    {"enter", NULL, "text: string, player?: integer", "", "Types in the next frame."},
    {"playReplay", NULL, "name: string", "",
     "Runs the input of a file such as \"tests/win.replay\"."},
    {"expect", NULL, "actual: any, expected: any, why?: string", "",
     "Fails unless they are equal, through nested tables, and says where they differ."},
    {"expectError", NULL, "body: fun(), text?: string", "",
     "Fails unless the function raises an error with that text in it."},
    {"screenHash", NULL, "player?: integer", "string",
     "Equal for equal screens. With a player, it is of their picture after drawFor."},
    {0},
};

const ApiArea API_TESTING = {
    .title = "Tests",
    .introduction =
        "Only in the files under `tests/`, which `cairn test` runs. They also see the "
        "cart's globals, can `require` its modules, and can `readFile` any of its files.",
    .entries = ENTRIES,
};
