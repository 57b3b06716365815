---@meta
-- What engine/editors gives these modules, for the language server. editors-driver writes it.

audition = {}

---Puts a sound or tune on deck 1 or 2. If it is playing, it carries on.
---@param deck integer
---@param name string
---@param text string
---@return boolean?
---@return string?
function audition.load(deck, name, text) end

---Starts a deck; a tune, from any step.
---@param deck integer
---@param from? integer
---@param loop? boolean
function audition.play(deck, from, loop) end

---Stops a deck.
---@param deck integer
function audition.stop(deck) end

---The step that is playing, with a fraction.
---@param deck integer
---@return number?
function audition.position(deck) end

disk = {}

---The cart's path and its name.
---@return string
---@return string
function disk.place() end

---Whether such a file can be saved without moving the cart to a folder.
---@param name string
---@return boolean
function disk.takes(name) end

---Whether files may have changed since it was last asked.
---@return boolean
function disk.stirred() end

---The cart's files by name, or why they cannot be read.
---@return table<string,string>?
---@return string?
function disk.read() end

---Writes or deletes a file, if it is still as expected.
---@param name string
---@param bytes? string
---@param expected? string
---@return boolean?
---@return string?
function disk.write(name, bytes, expected) end

---Writes the cart into a new folder, and edits that from now on.
---@param folder string
---@param files table<string,string>
---@return boolean?
---@return string?
function disk.move(folder, files) end

---Replaces or removes the record of unsaved work.
---@param bytes? string
---@return boolean?
---@return string?
function disk.keep(bytes) end

---That record, if there is one.
---@return string?
function disk.kept() end

---Renames a record that cannot be used, and gives its path.
---@return string?
---@return string?
function disk.setAside() end

formats = {}

---What a file of that name is for, or why a cart cannot have it.
---@param name string
---@return string?
---@return string?
function formats.role(name) end

---A text file as UTF-8 with no byte-order mark.
---@param bytes string
---@return string
function formats.text(bytes) end

---Tells contents apart.
---@param bytes string
---@return integer
function formats.hash(bytes) end

---A palette file's colours, three bytes each, or what is wrong with it.
---@param name string
---@param text string
---@return string?
---@return string?
function formats.readPalette(name, text) end

---The colours of a cart with this sprites.png and no palette file.
---@param png? string
---@return string
function formats.sheetPalette(png) end

---An image, or what is wrong with it.
---@param png string
---@param palette string
---@return Raster?
---@return string?
function formats.readImage(png, palette) end

---A PNG that keeps the old one's unedited pixels.
---@param image Raster
---@param palette string
---@param oldPng string
---@param oldPalette string
---@return string
function formats.writeImage(image, palette, oldPng, oldPalette) end

---A map, or what is wrong with it.
---@param name string
---@param text string
---@return Raster?
---@return string?
function formats.readMap(name, text) end

---Text that keeps the old map's unedited cells.
---@param map Raster
---@param oldMap Raster
---@param oldText string
---@return string
function formats.writeMap(map, oldMap, oldText) end

---The flags' names and a byte for each sprite, or what is wrong with the file.
---@param name string
---@param text string
---@return table<integer,string>?
---@return string
function formats.readFlags(name, text) end

---Whether Lua compiles, or else why not.
---@param name string
---@param text string
---@return boolean?
---@return string?
function formats.checkCode(name, text) end

---Whether a sound or tune compiles, or else why not. Tells what it reads.
---@param name string
---@param text string
---@param listen? function
---@return boolean?
---@return string?
function formats.checkScore(name, text, listen) end

---The sliders for the settings of sounds and tunes, their waves, and their limits.
---@return table
function formats.scoreGrammar() end

---That of a note such as C#4.
---@param name string
---@return integer?
function formats.pitch(name) end

studio = {}

---Builds a cart for the game to take up, or tells why it cannot.
---@param files table<string,string>
---@return boolean?
---@return string?
function studio.play(files) end

---Restarts the game, opens the console's menu, or quits.
---@param request "restart"|"menu"|"quit"
function studio.ask(request) end

---Sets the room for the game and its time bar.
---@param x integer
---@param y integer
---@param w integer
---@param h integer
function studio.placeGame(x, y, w, h) end

---Tells where the keys go.
---@param toGame boolean
function studio.giveKeys(toGame) end

---Silences the game.
---@param hushed boolean
function studio.hush(hushed) end

---How the game is, and what it has printed.
---@return table
function studio.news() end

---The processor time used, in milliseconds.
---@return number
function studio.clock() end

---The text on the system's clipboard.
---@return string
function studio.clipboard() end

---Puts text there.
---@param text string
function studio.setClipboard(text) end

---The entries of the API of carts.
---@return table[]
function studio.reference() end

---Makes a raster of equal cells. -1, the default, is an empty one.
---@param w integer
---@param h integer
---@param value? integer
---@return Raster
function newRaster(w, h, value) end

---@class Raster
local Raster = {}

---The width and height.
---@return integer
---@return integer
function Raster:size() end

---A cell; -1 outside.
---@param x integer
---@param y integer
---@return integer
function Raster:get(x, y) end

---Sets a cell.
---@param x integer
---@param y integer
---@param value integer
function Raster:set(x, y, value) end

---A part, empty where it lies outside.
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@return Raster
function Raster:copy(x, y, w, h) end

---Puts a part in; if sheer, without its empty cells.
---@param part Raster
---@param x integer
---@param y integer
---@param sheer? boolean
function Raster:paste(part, x, y, sheer) end

---Fills a rectangle with a pattern that has a corner at (atX, atY).
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@param pattern Raster
---@param atX integer
---@param atY integer
function Raster:fill(x, y, w, h, pattern, atX, atY) end

---Floods from (atX, atY) within a rectangle, and gives the one around what it painted.
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@param pattern Raster
---@param atX integer
---@param atY integer
---@return integer
---@return integer
---@return integer
---@return integer
function Raster:flood(x, y, w, h, pattern, atX, atY) end

---A flipped or rotated copy.
---@param turn "flipX"|"flipY"|"clockwise"
---@return Raster
function Raster:turned(turn) end

---Whether all cells agree.
---@param other Raster
---@return boolean
function Raster:equals(other) end

surface = {}

---Starts a picture of this size, as the screen.
---@param w integer
---@param h integer
function surface.begin(w, h) end

---Sets the colours of art.
---@param palette string
function surface.palette(palette) end

---Fills a rectangle with one of the cart's colours.
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@param c integer
function surface.fill(x, y, w, h, c) end

---Draws a part of an image in the cart's colours.
---@param image Raster
---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@param toX integer
---@param toY integer
---@param zoom integer
function surface.image(image, x, y, w, h, toX, toY, zoom) end

---Draws a map with tiles of a size that is a power of two.
---@param map Raster
---@param sheet Raster
---@param x integer
---@param y integer
---@param size integer
function surface.tiles(map, sheet, x, y, size) end

---Darkens a rectangle.
---@param x integer
---@param y integer
---@param w integer
---@param h integer
function surface.dim(x, y, w, h) end

---Draws a faint line of a grid.
---@param x integer
---@param y integer
---@param w integer
---@param h integer
function surface.rule(x, y, w, h) end

---The colours and text sizes of the console's own menus.
---@return table<string,integer>
function surface.theme() end
