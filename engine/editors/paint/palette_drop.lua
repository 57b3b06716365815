-- Taking up a palette file that is dropped on the window.

local Document = require "documents.document"
local colors = require "paint.colors"
local commands = require "ui.commands"
local dialog = require "ui.dialog"
local files = require "project.files"
local palette = require "documents.palette"
local status = require "ui.status"

-- A JASC palette, which Lospec calls PAL, has the lines of a GIMP one after three of its own.
local function read(name, bytes)
  local text = formats.text(bytes)
  if not name:lower():find("%.pal$") then return formats.readPalette(name, text) end
  local lines = text:match("^JASC%-PAL%s+%d+%s+%d+(.*)")
  if not lines then return nil, name .. ": only a JASC .pal can be read" end
  local found, problem = formats.readPalette(".gpl", "\n\n" .. lines)
  return found, problem and name .. problem:sub(#".gpl" + 1)
end

local function setColors(first, new)
  for index = 0, palette.count(new) - 1 do
    palette.set(colors.document(), files.palette(), first + index, palette.color(new, index))
  end
  colors.document():seal()
end

local function append(new)
  local old, known, missing = files.palette(), {}, ""
  for color in old:gmatch("...") do
    known[color] = true
  end
  for color in new:gmatch("...") do
    missing, known[color] = missing .. (known[color] and "" or color), true
  end
  local total = palette.count(old .. missing)
  if total > palette.MAX_COLORS then
    return ("That would make %d colours, and a palette holds %d."):format(total, palette.MAX_COLORS)
  end
  setColors(palette.count(old), missing)
  status.say("Colours added: " .. palette.count(missing))
end

-- Each image is read again from its file's own colours, which the old palette may have lacked.
local function replace(new)
  local documents, pictures = { colors.document() }, {}
  for _, name in ipairs(files.names()) do
    local image = files.role(name) == "image" and files.exists(name) and files.open(name)
    if image and not image.content.problem then
      documents[#documents + 1], pictures[image] = image, image:bytes()
    end
  end
  Document.together(documents, function()
    palette.replace(documents[1], new)
    for image, bytes in pairs(pictures) do
      image:load(formats.writeImage(assert(formats.readImage(bytes, new)), new, bytes))
    end
  end)
end

---Asks how to use a palette.
---@param name string
---@param bytes string
return function(name, bytes)
  local new, problem = read(name, bytes)
  if not new then return status.complain(assert(problem)) end
  if colors.refusesEdits() then return end
  local function add()
    return append(new)
  end
  dialog.ask {
    title = ("%s has %d colours"):format(name, palette.count(new)),
    body = "Match: use it, and give pictures its nearest colours.\n"
      .. "Swap: replace colours by number, in pictures too.\n"
      .. "Add: put its new colours after yours.",
    choices = {
      { label = "Match", run = commands.bind(replace, new) },
      { label = "Swap", run = commands.bind(setColors, 0, new) },
      { label = "Add", run = add },
      { label = "Cancel" },
    },
  }
end
