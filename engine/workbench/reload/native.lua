---@meta
-- What natives.c gives these modules, described for the language server.

native = {}

-- Keys of Lua's registry, which script/registry.h describes.
native.GLOBALS, native.MODULES, native.ORDER, native.BUILTINS = 0, "", "", ""
native.ASSIGNED, native.TYPES, native.IMAGES = "", "", ""

---The cart's metatable for strings; ours is in its place meanwhile.
---@type table
native.cartStrings = {}

---@param edition Edition
---@param module string
---@return string? file nil for a library
function native.fileOf(edition, module) end

---@param edition Edition
---@param file string
---@return string
function native.source(edition, file) end

---@param edition Edition
---@param file string
---@return Prototype
function native.compile(edition, file) end

---Where a closure was written; nothing for a C function.
---@param closure function
---@return string? source
---@return integer? firstLine
---@return integer? lastLine
function native.origin(closure) end

---@param closure function
---@return string
function native.body(closure) end

---@param body string
---@return function
function native.load(body) end

---Its place among the tables and closures that the top level made; 0 for anything else.
---@param value any
---@return integer
function native.birth(value) end

---@param value any
---@param birth integer
function native.setBirth(value, birth) end

---Ignores __metatable, and __gc.
---@param object table
---@param metatable? table
function native.setMetatable(object, metatable) end

---The function that a coroutine will start with. Sets it, if one is given.
---@param thread thread
---@param body? function
---@return function
function native.threadBody(thread, body) end

---@return userdata
function native.saveMachine() end

---@param saved userdata
function native.restoreMachine(saved) end

---Powers on as at boot, into the registry as it is, and runs the main file.
---@param edition Edition
function native.runTopLevel(edition) end

---Puts the random numbers back to their state at boot.
function native.reseed() end
