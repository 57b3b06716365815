/* What the engine keeps in Lua's registry. The keys are strings, never pointers, so that a snapshot
 * and a reload can carry them. */
#pragma once

#define MODULES_LOADED "modules"          /* name -> what it returned */
#define MODULES_ORDER "module order"      /* their names, as they began to load */
#define MODULES_LOADING "modules loading" /* name -> true, while its top level runs */
/* The globals as they were before the cart ran. The cairn.* libraries use these, so they work
 * whatever names the cart takes. */
#define MODULES_BUILTINS "builtins"
#define MODULES_TEST_GLOBALS "test globals" /* while testing: what files under tests/ see */

#define ASSIGNED_GLOBALS "assigned globals" /* name -> true, if some loaded code assigns it */

#define API_TYPES "types"             /* a type's name -> the metatable of its objects */
#define NAMED_IMAGES "cairn.images"   /* name -> the image that `image` gave */
#define NAMED_MAPS "cairn.maps"       /* name -> the map, once it has been used */
#define CURRENT_FONT "cairn.font"     /* what font() was last given; keeps a cart's font alive */
#define MENU_ITEMS "cairn.menu items" /* see api/menu_items.c */

/* What reloads keep for later ones. These are numbers, so that looking for them makes no string. */
enum { RELOAD_NOTICES = 16, RELOAD_RETIRED };

enum { INSPECTOR_CHANGES = 20 }; /* see workbench/inspector/change.h */

/* What the debugger keeps in a state that it will throw away. */
enum {
    DEBUGGER_THREAD = 24,
    DEBUGGER_CHUNKS,
    DEBUGGER_TOP_LOCALS,
    DEBUGGER_TOP_BIRTHS,
    DEBUGGER_WATCHED
};
