/* The list of areas, each of which is a file here. */
#include "api/api.h"

extern const ApiArea API_CALLBACKS;
extern const ApiArea API_TESTING;
extern const ApiArea API_SHAPES;
extern const ApiArea API_SPRITES;
extern const ApiArea API_IMAGES;
extern const ApiArea API_ANIMATIONS;
extern const ApiArea API_MAPS;
extern const ApiArea API_TEXTURES;
extern const ApiArea API_TEXT;
extern const ApiArea API_DRAW_STATE;
extern const ApiArea API_PALETTE;
extern const ApiArea API_PARTICLES;
extern const ApiArea API_INPUT;
extern const ApiArea API_MENU_ITEMS;
extern const ApiArea API_SOUND;
extern const ApiArea API_SYSTEM;
extern const ApiArea API_SAVE;
extern const ApiArea API_DATA;
extern const ApiArea API_MATHS;
extern const ApiArea API_TERRAIN;
extern const ApiArea API_GRID;

/* In the order of the reference. */
const ApiArea *const API_AREAS[] = {
    &API_CALLBACKS,  //
    &API_SHAPES,     //
    &API_SPRITES,    //
    &API_IMAGES,     //
    &API_ANIMATIONS, //
    &API_MAPS,       //
    &API_TEXTURES,   //
    &API_TEXT,       //
    &API_DRAW_STATE, //
    &API_PALETTE,    //
    &API_PARTICLES,  //
    &API_INPUT,      //
    &API_MENU_ITEMS, //
    &API_SOUND,      //
    &API_SYSTEM,     //
    &API_SAVE,       //
    &API_DATA,       //
    &API_MATHS,      //
    &API_TERRAIN,    //
    &API_GRID,       //
    &API_TESTING,    //
    NULL,
};
