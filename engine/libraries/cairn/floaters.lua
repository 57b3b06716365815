-- Short texts that rise from where something happened, blink and go: "+100", "Chain x3".

local Ease = require "cairn.ease"
local Label = require "cairn.label"

local LIFE = 45 -- frames
local RISE = 12 -- pixels
local BLINK = 10 -- the last frames of a life

---@class Floater
---@field text string|number
---@field x number its middle
---@field y number its top
---@field color integer
---@field age integer
---@field life integer
---@field startY number

---@class Floaters
---@field list Floater[] oldest first; loop over it to draw them your own way
---@field life integer
---@field rise number
local Floaters = {}
Floaters.__index = Floaters

---@param options? { life: integer?, rise: number? }
---@return Floaters
function Floaters.new(options)
  options = options or {}
  local floaters = { list = {}, life = options.life or LIFE, rise = options.rise or RISE }
  return setmetatable(floaters, Floaters)
end

---@param s string|number
---@param x number
---@param y number
---@param color integer
---@return Floater
function Floaters:add(s, x, y, color)
  local floater = { text = s, x = x, y = y, startY = y, color = color, age = 0, life = self.life }
  self.list[#self.list + 1] = floater
  return floater
end

function Floaters:update()
  for i = #self.list, 1, -1 do
    local floater = self.list[i]
    floater.age = floater.age + 1
    floater.y = floater.startY - self.rise * Ease.outCubic(floater.age / floater.life)
    if floater.age >= floater.life then table.remove(self.list, i) end
  end
end

---@param edge? integer an outline's colour
function Floaters:draw(edge)
  for _, floater in ipairs(self.list) do
    local left = floater.life - floater.age
    if left > BLINK or left % 4 < 2 then
      Label.center(floater.text, floater.x, floater.y, floater.color, edge)
    end
  end
end

return Floaters
