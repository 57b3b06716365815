/* Which of a cart's optional files it may use, judged by the words in its code and maps.
 *
 * Code can put a name together, as in image("hero_" .. pose), so the test is generous: the first
 * word of the file's name, or the start of that word, must be a word somewhere. A file that gives
 * way to another is used only by its full name, so its ending must be a word too. A PNG's frames
 * also need code that asks for some, since a .json may lie there for other reasons. Every file
 * under data/ counts if the code has `readFile` in it. */
#pragma once

#include "formats/cart_files.h"

/* An answer for each file, which is true for those that are not optional. Release with free(). */
bool *cart_files_mentioned(const CartFiles *files);
