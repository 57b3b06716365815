-- The buttons and the pointer, and the settings that change them.

local app = require "main"
local drive = require "tests.helpers.drive"
local layout = require "layout"
local wells = require "rules.well"

local function game()
  return app.play.games[1]
end

local function set(keys)
  drive.choose("Controls")
  drive.keys(keys .. " b")
end

local function rowsLowered(frames)
  local piece = game().piece
  local y = piece.y
  hold("down")
  step(frames)
  return piece.y - y
end

test("for a newcomer up turns, and only y drops", function()
  local piece = drive.solo()
  press("up")
  expect({ piece.facing, game().tally.pieces }, { 1, 0 })
  press("y")
  expect(game().tally.pieces, 1)
end)

test("a held direction repeats after 10 frames, then every 2; down is 20 times as fast", function()
  drive.solo()
  expect({ drive.repeats(14), rowsLowered(12) }, { { 0, 10, 12, 14 }, 4 })
end)

for _, case in ipairs({
  { "delay", "left left left", { 0, 7, 9, 11, 13 }, 4 },
  { "rate", "down right right", { 0, 10, 14 }, 4 },
  { "soft drop", "down down right right", { 0, 10, 12, 14 }, 12 },
}) do
  test(("the %s is set by itself, and kept"):format(case[1]), function()
    set(case[2])
    init()
    drive.solo()
    expect({ drive.repeats(14), rowsLowered(12) }, { case[3], case[4] })
  end)
end

test("instant settings reach the wall and the floor in one frame, and lock nothing", function()
  set("down left left down left left left")
  local piece = drive.solo()
  expect(drive.repeats(14), { 0, 10 })
  rowsLowered(1)
  expect({ wells.canMove(game().well, piece, 1, 0), wells.depth(game().well, piece) }, { false, 0 })
  expect(game().piece == piece, true)
end)

test("up can be a half turn, or the drop, and then y is the half turn", function()
  set("up up right")
  local piece = drive.solo()
  press("up")
  expect(piece.facing, 2)
  press("start")
  set("right")
  drive.choose("Resume")
  press("y")
  expect({ piece.facing, game().tally.pieces }, { 0, 0 })
  press("up")
  expect(game().tally.pieces, 1)
end)

test("a and b within three frames are a half turn, and later they are two turns", function()
  local piece = drive.solo()
  for gap, turned in ipairs({ 2, 2, 2, 0 }) do
    for _, first in ipairs({ "a", "b" }) do
      local facing = piece.facing
      hold(first)
      step(gap)
      press("a b")
      step(4)
      expect((piece.facing - facing) % 4, turned, first .. " first by " .. gap)
    end
  end
end)

test("the later of two held directions wins", function()
  local piece = drive.solo()
  local x = piece.x
  hold("right")
  step(2)
  hold("right left")
  step(11)
  expect(piece.x, x - 1)
end)

test("the pointer shifts, turns, half turns, holds, drops one piece and pauses", function()
  local piece = drive.solo()
  local x = piece.x
  drive.stroke(50, 100, 2 * layout.WHOLE.cell, 0, 8)
  drive.click(80, 100)
  expect({ piece.x, piece.facing }, { x + 2, 1 })
  drive.click(layout.RIGHT, 50)
  expect(piece.facing, 3)
  drive.click(layout.LEFT, 50)
  expect(game().held, piece.kind)
  drive.stroke(60, 60, 2, 90, 9)
  expect(game().tally.pieces, 1)
  drive.click(layout.MIDDLE, layout.SILL + 8)
  expect(app.screens.name, "paused")
end)

test("the clicks that start and resume a game turn nothing", function()
  drive.choose("Lessons")
  drive.stroke(34, 40, 0, 0, 5)
  local piece = game().piece
  press("start")
  local x, y = app.screens.menu:rect(1)
  drive.stroke(x + 5, y + 5, 0, 0, 5)
  expect({ app.screens.name, piece.facing }, { "play", 0 })
end)
