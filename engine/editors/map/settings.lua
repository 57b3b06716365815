-- The right end of the map editor's toolbar: the map's size and settings, or a project's levels.

local askToResize = require "paint.resize"
local commands = require "ui.commands"
local fields = require "map.fields"
local menu = require "ui.menu"
local scene = require "map.scene"
local tilesets = require "map.tilesets"
local widgets = require "ui.widgets"

local MAX_SIDE = 1024

-- Tilesets in the map whose tiles were of its size follow it.
local function setTileSize(width, height)
  local model = scene.last()
  scene.change(function(edit, document)
    for _, tileset in ipairs(model.tilesets) do
      local element = not tileset.file and tileset.across and tilesets.element(tileset)
      if
        element
        and tileset.tileWidth == model.tileWidth
        and tileset.tileHeight == model.tileHeight
      then
        tilesets.cut(edit, element, { tilewidth = width, tileheight = height })
      end
    end
    edit:set(document.content.root, "tilewidth", width)
    edit:set(document.content.root, "tileheight", height)
  end)
end

local function mapEntries(model, size, resize)
  local function askForTileSize()
    fields.askForTileSize("The map's tiles", model.tileWidth, model.tileHeight, setTileSize)
  end
  local function changer(change)
    scene.change(function(edit, document)
      change(edit, document.content.root)
    end)
  end
  local entries = {
    { label = "Resize…", icon = "resize", note = size, run = resize },
    {
      label = "Tile size…",
      icon = "grid",
      note = model.tileWidth .. " x " .. model.tileHeight,
      run = askForTileSize,
    },
  }
  return fields.addProperties(entries, model.properties, changer)
end

local function drawSize(bar, model)
  local size = model.bounds.w // model.tileWidth .. " x " .. model.bounds.h // model.tileHeight
  local resize = commands.bind(askToResize, model.document, "tiles", MAX_SIDE)
  local button = { icon = "resize", label = size, hint = "Resize the map", run = resize }
  local place = bar:cutRight(widgets.widthOf(button))
  if model.edit then
    button.hint = "The map's size, tile size and properties"
    function button.run()
      menu.show(place, mapEntries(model, size, resize))
    end
  end
  widgets.button(place, button)
end

local function drawLevels(bar, model)
  local state, place = model.state, bar:cutRight(120)
  menu.chooser(place, model.levels[state.level].name, { hint = "Choose a level" }, function()
    local entries = {}
    for index, level in ipairs(model.levels) do
      local function run()
        state.level, state.camera = index, nil
        scene.refresh()
      end
      entries[index] = { label = level.name, current = index == state.level, run = run }
    end
    return entries
  end)
end

---@param bar Rect
---@param model MapModel
return function(bar, model)
  if #model.levels > 1 then drawLevels(bar, model) end
  if not model.readOnly then drawSize(bar, model) end
end
