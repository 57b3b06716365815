-- An image's frames and tags, which are NAME.json beside NAME.png, in the form that Aseprite exports.
-- That file is a text document. An edit writes it anew, with every field that is not used here.

local Json = require "cairn.json"
local Rect = require "ui.rect"
local files = require "project.files"

local FRAME_MS = 1000 / 60

---@class Frame
---@field x integer its rectangle of the image
---@field y integer
---@field w integer
---@field h integer
---@field left integer where that lies in the whole frame, which may have been trimmed to it
---@field top integer
---@field width integer of the whole frame
---@field height integer
---@field duration integer in the game's frames
---@field key string? its name in the file
---@field node table? its object in the file, while it is being edited

---@class Tag
---@field name string
---@field first integer from 1
---@field last integer
---@field backwards boolean
---@field bounces boolean
---@field passes integer 0 for no end
---@field node table?

---@class Animation
---@field frames Frame[]
---@field tags Tag[]
---@field leftOut integer? frames of an Aseprite file for which there is no room
---@field tree table? the whole file, while it is being edited
---@field hashed boolean? its frames are in a hash

local frames = { MOST = 4096 }

---@param frame Frame
---@return Rect
function frames.rect(frame)
  return Rect.new(frame.x, frame.y, frame.w, frame.h)
end

---@param image Document
---@return TextDocument? data unless an image of that name can have no frames
function frames.document(image)
  local name, found = image.name:gsub("%.png$", ".json")
  return found == 1 and files.role(name) == "frames" and files.open(name) or nil
end

local function parse(image, data)
  return formats.readFrames(data.name, data:text(), image.content.cells:size())
end

local last = {}

---An image's animation, if it has one. It is shared, so `open` one to make changes.
---@param image ImageDocument
---@return Animation? animation
---@return string? problem
function frames.of(image)
  if image.readOnly then
    return (image --[[@as AsepriteDocument]]):animation()
  end
  local data = frames.document(image)
  if not data or data:isAbsent() then return nil end
  if last.content ~= image.content or last.stamp ~= data.stamp then
    last = { content = image.content, stamp = data.stamp, parse(image, data) }
  end
  return last[1], last[2]
end

---A copy to change and then `write`, which is empty if the image has no frames yet.
---@param image ImageDocument
---@return Animation? animation
---@return string? problem
function frames.open(image)
  local data = frames.document(image)
  if not data then return nil, image.readOnly or "Only a .png outside data/ can have frames." end
  if data:isAbsent() then
    local meta = { app = "Cairn", version = "1", format = "RGBA8888", scale = "1" }
    return { frames = {}, tags = {}, tree = { meta = meta } }
  end
  local animation, problem = parse(image, data)
  if not animation then return nil, problem end
  local ok, tree = pcall(Json.decode, data:text(), { null = Json.null })
  if not ok then return nil, data.name .. ": " .. tostring(tree):match("line .*") end
  if type(tree.meta) ~= "table" or tree.meta == Json.null or tree.meta[1] then tree.meta = {} end
  animation.tree, animation.hashed = tree, animation.frames[1].key ~= nil
  for i, frame in ipairs(animation.frames) do
    frame.node = tree.frames[frame.key or i]
    frame.key = frame.key or type(frame.node.filename) == "string" and frame.node.filename or nil
  end
  for i, tag in ipairs(animation.tags) do
    tag.node = tree.meta.frameTags[i]
  end
  return animation
end

-- Frames are named "0", "1" and so on, as some readers need, unless the file has other names for
-- them.
local function nameFrames(list)
  local taken, named, number = {}, false, 0
  for _, frame in ipairs(list) do
    taken[frame.key or ""], named = true, named or (frame.key or ""):find("%D") ~= nil
  end
  for i, frame in ipairs(list) do
    while named and not frame.key do
      frame.key, number = not taken[tostring(number)] and tostring(number) or nil, number + 1
    end
    if not named then frame.key = tostring(i - 1) end
  end
end

local function frameText(frame, hashed)
  local node = frame.node or {}
  if
    math.max(math.round((tonumber(node.duration) or math.huge) / FRAME_MS), 1) ~= frame.duration
  then
    node.duration = math.round(frame.duration * FRAME_MS)
  end
  node.frame = { x = frame.x, y = frame.y, w = frame.w, h = frame.h }
  node.spriteSourceSize = { x = frame.left, y = frame.top, w = frame.w, h = frame.h }
  node.sourceSize = { w = frame.width, h = frame.height }
  node.rotated, node.trimmed = false, frame.w < frame.width or frame.h < frame.height
  if hashed then return Json.encode(frame.key) .. ": " .. Json.encode(node) end
  node.filename = frame.key
  return Json.encode(node)
end

local function tagNode(tag)
  local node, way = tag.node or {}, tag.backwards and "reverse" or "forward"
  node.name, node.from, node.to = tag.name, tag.first - 1, tag.last - 1
  node.direction = tag.bounces and "pingpong" .. (tag.backwards and "_reverse" or "") or way
  node["repeat"] = tag.passes > 0 and tostring(tag.passes) or nil
  return node
end

-- A frame to a line, in their order, which a hash would otherwise lose.
local function encode(image, animation)
  local tree, lines, bounds = assert(animation.tree), {}, image:bounds()
  nameFrames(animation.frames)
  for i, frame in ipairs(animation.frames) do
    lines[i] = "  " .. frameText(frame, animation.hashed)
  end
  tree.frames, tree.meta.frameTags = nil, {}
  tree.meta.image, tree.meta.size = image.name:match("[^/]*$"), { w = bounds.w, h = bounds.h }
  for i, tag in ipairs(animation.tags) do
    tree.meta.frameTags[i] = tagNode(tag)
  end
  local list = (animation.hashed and "{\n%s\n }" or "[\n%s\n ]"):format(table.concat(lines, ",\n"))
  return '{\n "frames": ' .. list .. "," .. Json.encode(tree, { indent = 1 }):sub(2) .. "\n"
end

---Writes the .json, or removes it if there are no frames. The step of undo is left open.
---@param image ImageDocument
---@param animation Animation from `open`, of this image or another
function frames.write(image, animation)
  local data = assert(frames.document(image))
  if #animation.frames == 0 then return not data:isAbsent() and data:swap(nil) or nil end
  local text = encode(image, animation)
  if data:isAbsent() then return data:create(text) end
  if text == data:text():gsub("\r\n", "\n") then return end
  data:replaceAll(text)
end

return frames
