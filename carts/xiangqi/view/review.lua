-- The review of a finished game: arrows on the board, and under it the buttons, a graph of who was
-- ahead, and a remark on the ply in question.
local Label = require "cairn.label"
local board = require "rules.board"
local browser = require "seat.browser"
local colors = require "view.colors"
local layout = require "layout"
local review = require "review"
local tabletop = require "view.tabletop"

local BOXES = layout.BOXES

local reviewView = {}

local function drawButton(name, caption, live)
  local box = BOXES[name]
  rectFill(box.x, box.y + 1, box.w, box.h - 1, colors.SLATE, 2)
  Label.center(caption, box.x + box.w // 2 + 1, box.y + 3, live and colors.GOLD or colors.ASH)
end

local function xOf(index, count)
  return BOXES.graph.x + math.round((index - 1) / count * (BOXES.graph.w - 1))
end

-- The side at the bottom of the board fills the graph from the bottom as its prospects rise.
local function drawGraph(r, index, bottom)
  local box, count = BOXES.graph, #r.game.plies
  local fills = { [board.RED] = colors.SILVER, [board.BLACK] = colors.ASH }
  rectFill(box.x, box.y, box.w, box.h, colors.INK)
  for column = 0, box.w - 1 do
    local at = 1 + column / (box.w - 1) * count
    local before, after = r.findings[math.floor(at)], r.findings[math.ceil(at)]
    if not after then break end
    local prospects = math.lerp(before.prospects, after.prospects, at % 1)
    local split = math.round((1 - prospects * bottom) / 2 * box.h)
    rectFill(box.x + column, box.y, 1, split, fills[-bottom])
    rectFill(box.x + column, box.y + split, 1, box.h - split, fills[bottom])
    if column % 2 == 0 then setPixel(box.x + column, box.y + box.h // 2, colors.GREY) end
  end
  for ply = 1, count do
    if review.fault(r, ply) then
      local y = r.findings[ply].side == bottom and box.y + box.h - 4 or box.y
      rectFill(xOf(ply, count), y, 2, 4, colors.CORAL)
    end
  end
  rectFill(xOf(index, count), box.y - 1, 1, box.h + 2, colors.BLUE)
end

local function remarkOn(r, index)
  local ply, finding, fault = r.game.plies[index], r.findings[index], review.fault(r, index)
  if not ply then return "The end: " .. r.game.result.reason, "↑ last mistake" end
  local move = ("%d. %s"):format((index + 1) // 2, ply.text)
  if fault then
    return ("%s%s  %s"):format(move, fault.sign, fault.name), "Better: " .. finding.bestText
  end
  local verdict = not r.findings[index + 1] and "Looking…"
    or finding.best == ply.move and "The best move"
    or "Playable"
  return move .. "  " .. verdict, "←→ step   ↓ next mistake"
end

local function drawArrows(r, b, bottom)
  local ply, fault = r.game.plies[b.index], review.fault(r, b.index)
  if not ply or #b.shown.plies ~= b.index - 1 then return end
  if fault then tabletop.drawArrow(r.findings[b.index].best, bottom, colors.MINT) end
  tabletop.drawArrow(ply.move, bottom, fault and colors.RED or colors.BLUE)
  if not fault then return end
  local x, y = layout.pointOf(select(2, board.ends(ply.move)), bottom)
  Label.center(fault.sign, math.min(x + 7, layout.WIDTH - 5), y - 9, colors.YELLOW, colors.INK)
end

---@param m Match
---@param seat Seat
function reviewView.draw(m, seat)
  local r, b = assert(m.review), assert(seat.browser)
  drawArrows(r, b, seat.bottom)
  drawButton("done", "Ⓑ Done", true)
  drawButton("back", "◀", b.index > 1)
  drawButton("forward", "▶", b.index <= #m.game.plies)
  if browser.canRetry(b, m) then drawButton("retry", "Ⓐ Retry", true) end
  drawGraph(r, b.index, seat.bottom)
  local first, second = remarkOn(r, b.index)
  local fault = review.fault(r, b.index)
  text(first, 3, BOXES.remark.y + 1, fault and colors.CORAL or colors.CREAM)
  text(second, 3, BOXES.remark.y + 10, fault and colors.MINT or colors.GREY)
end

return reviewView
