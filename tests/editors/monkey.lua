-- Works every editor at random, through keys and the mouse. Then all of it is undone, which must
-- give the original files, and redone, which must give the edited ones. The argument is
-- "SEED ACTIONS", and it ends with the edits saved. With no argument it only prints what it reads.

local user, argument = ...

local Document = require "documents.document"
local browser = require "frame.browser"
local dropPalette = require "paint.palette_drop"
local files = require "project.files"
local overlay = require "ui.overlay"
local tabs = require "frame.tabs"

local random, pick = math.random, math.pick

local function list(text)
  local items = {}
  for item in text:gmatch("%S+") do
    items[#items + 1] = item
  end
  return items
end

local COMMON =
  "Ctrl+Z Ctrl+Y Ctrl+C Ctrl+V Ctrl+X Delete Backspace Left Right Up Down Shift+Down Shift+Right Enter Tab "
local PAINT = COMMON .. "B B E G L R O I M M F H V T P Q W 1 2 3 Ctrl+A - = 0"
local KEYS = {
  code = list(
    COMMON
      .. "Home End PageDown Ctrl+Left Ctrl+Backspace Ctrl+D Ctrl+/ Alt+Up Alt+Down Shift+Tab Ctrl+H Ctrl+Enter Ctrl+Space Ctrl+G Esc"
      .. " Ctrl+Shift+F Ctrl+Shift+H Ctrl+Enter Alt+A Alt+C Alt+X Alt+G Alt+O Alt+Shift+O Alt+Left"
      .. " Ctrl+6 Ctrl+B Alt+B Alt+E Alt+S Alt+P F5 F6 F7 Shift+F6 Shift+F7 Ctrl+F5"
      .. " F3 Ctrl+7 Ctrl+8 Ctrl+8 Ctrl+9 Alt+T Ctrl+E Shift+Enter"
  ),
  sprites = list(
    PAINT
      .. " 4 C S A D U J X Y Shift+T K N N N Shift+N Shift+Delete PageUp PageDown Shift+PageUp Shift+PageDown Shift+A Shift+E"
  ),
  map = list(
    PAINT
      .. " D N N P P S Ctrl+D PageUp PageDown Shift+PageUp Shift+PageDown Shift+D Shift+H Shift+L"
  ),
  sound = list(COMMON .. "1 2 3 4 5 6 7 Space L"),
  music = list(
    COMMON
      .. "Z X C V S Q 2 7 A 1 Insert Ctrl+Up Ctrl+Right Ctrl+D Ctrl+Delete Ctrl+L Ctrl+Enter Alt+Up Alt+Down Alt+Right Space Shift+Space Ctrl+A"
  ),
}
local WORDS = list('end x 12 3.5 é→ [[ ]] -- " ( sprite( 9x7 ff8800 solid C4:9*2 lead+5 tune')

local function place()
  return random(0, 433), random(22, 335)
end

local function drag()
  local path =
    { button = pick { 1, 1, 1, 1, 2, 3 }, shift = random(6) == 1, ctrl = random(6) == 1, place() }
  for i = 3, 2 * random(4), 2 do
    path[i], path[i + 1] = path[1] + random(-60, 60), path[2] + random(-60, 60)
  end
  user.drag(path)
end

local function chooseFromFileMenu()
  local item = pick(browser.items(false))
  if item.label ~= "Edit as text" then item.run() end
end

local function answer()
  if random(2) == 1 then user.type(pick(WORDS)) end
  if random(3) == 1 then drag() end
  user.keys(pick { "Enter", "Down Enter", "Down Down Enter" })
  if random(2) == 1 then overlay.close() end
end

local function act(tab)
  local roll = random(100)
  if overlay.current() then
    answer()
  elseif roll <= 3 then
    chooseFromFileMenu()
    user.wait()
  elseif roll == 4 and tab.id == "sprites" then
    dropPalette("dropped.hex", ("%06x\n%06x\nff0000"):format(random(0xffffff), random(0xffffff)))
    user.keys(pick { "Enter", "Right Enter", "Right Right Enter" })
  elseif roll <= 6 then
    local x, y = place()
    user.wheel(x, y, pick { -1, 1 })
  elseif roll <= 50 then
    drag()
  elseif roll <= 70 and tab.id == "code" then
    user.type(pick(WORDS))
  else
    user.keys(pick(KEYS[tab.id]))
  end
  tabs.show(tab)
  if random(8) == 1 then user.wait() end
end

-- What the editors show of each file, whatever its bytes.
local function printContents()
  print("palette " .. formats.hash(files.palette()))
  for _, name in ipairs(files.names()) do
    local document, pieces = files.open(name), {}
    if document.animation then document:animation() end -- which brings its colours up to date
    local cells = document.content.cells
    if cells then
      local width, height = cells:size()
      for i = 0, width * height - 1 do
        local cell = cells:get(i % width, i // width)
        local isColor = files.role(name) == "image" and cell >= 0
        pieces[i + 1] = isColor and files.shownPalette():sub(3 * cell + 1, 3 * cell + 3) or cell
      end
      pieces[#pieces + 1] = width
    end
    if document:bytes() then
      print(
        name,
        formats.hash(
          table.concat(cells and pieces or document.content.lines or { document:bytes() }, "\n")
        )
      )
    end
  end
end

local function expectFiles(expected, when)
  local actual = files.all()
  for _, set in ipairs { actual, expected } do
    for name in pairs(set) do
      assert(actual[name] == expected[name], ("%s differs %s"):format(name, when))
    end
  end
end

if not argument then return printContents() end

local seed, actions = argument:match("(%d+) (%d+)")
math.randomseed(tonumber(seed))
local original, documents, open = files.all(), {}, files.open
function files.open(name)
  local known = files.opened(name)
  if not known then table.insert(documents, (open(name))) end
  return open(name)
end
for _, name in ipairs(files.names()) do
  documents[#documents + 1] = files.opened(name)
end

for _, tab in ipairs(tabs.list) do
  tabs.show(tab)
  user.wait()
  for _ = 1, tonumber(actions) do
    act(tab)
  end
  overlay.close()
  for done = 0, tab == tabs.MAP and tonumber(actions) or -1 do
    if done % 50 == 0 then user.open("world.tmx") end
    act(tab)
  end
  overlay.close()
end

local edited = files.all()
for _, document in ipairs(documents) do
  document:seal()
  document.redos = {}
end

local function exhaust(action)
  while Document.latest(documents, action) do
    local document = Document.latest(documents, action)
    document[action](document)
  end
end

exhaust("undo")
expectFiles(original, "once all is undone")
assert(#files.modified() == 0, "something is unsaved once all is undone")
exhaust("redo")
expectFiles(edited, "once all is redone")
assert(select(2, files.save()) == nil)
exhaust("undo")
expectFiles(original, "once all is undone after a save")
exhaust("redo")
printContents()
