-- Going to where a name is defined.

local Rect = require "ui.rect"
local completion = require "code.completion"
local files = require "project.files"
local lexer = require "code.lexer"
local meaning = require "code.meaning"
local menu = require "ui.menu"
local openFiles = require "code.open_files"
local reference = require "code.reference"
local sources = require "code.sources"
local status = require "ui.status"

local MENU_ANCHOR = Rect.new(20, 34, 0, 0)
local LONGEST_NOTE = 48

local definition = {}

local function show(symbol)
  openFiles.jump(symbol, #symbol.text)
end

local function offer(found)
  local items = {}
  for i, symbol in ipairs(found) do
    local line = files.open(symbol.name).content.lines[symbol.line]
    items[i] = menu.entry(("%s:%d"):format(symbol.name, symbol.line), nil, show, symbol)
    items[i].note = line:match("%S.*"):sub(1, LONGEST_NOTE)
  end
  menu.show(MENU_ANCHOR, items)
end

---If there are several, it asks which. For a name of the API, it says what that does.
---@param document TextDocument
---@param place Place
function definition.goTo(document, place)
  sources.refresh()
  local symbol = lexer.isLua(document) and meaning.at(document, place)
  if not symbol or symbol.text == "" then return status.complain("Put the caret on a name") end
  local found, guessed = meaning.definitions(symbol)
  local builtIn = completion.builtInAt(document, symbol)
    or symbol.afterColon and reference.entries["string." .. symbol.text]
  if builtIn and (#found == 0 or guessed and not symbol.afterColon) then
    return status.say(("%s is built in. %s"):format(builtIn.name, builtIn.help or ""))
  elseif #found == 0 then
    local kind = symbol.owner == "R" and "There is no module " or "The cart does not define "
    return status.complain(kind .. symbol.text)
  end
  if guessed then status.say("Found by its name alone, since its owner is not known") end
  if #found > 1 then return offer(found) end
  show(found[1])
end

return definition
