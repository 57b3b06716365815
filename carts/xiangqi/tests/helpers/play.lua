-- Plays moves by name, straight on a game or through the pointer and menus. A move such as "h2e2"
-- gives files a to i from Red's left, and ranks 0 to 9 from Red's side.
local app = require "main"
local board = require "rules.board"
local computer = require "computer.player"
local layout = require "layout"
local match = require "match"
local rules = require "rules"

local play = {}

function play.game(fen, names)
  local game = rules.new(fen)
  for name in names:gmatch("%S+") do
    rules.play(game, board.namedMove(name))
  end
  return game
end

-- The computer's move, and the frames that it took.
function play.decide(game, strength)
  local thought, frames = computer.ponder(game, strength), 1
  while not computer.think(thought) do
    frames = frames + 1
  end
  return thought.move, frames
end

-- Runs a function that yields after each frame's work to its end.
function play.finish(work, ...)
  local routine = coroutine.create(work)
  while true do
    local _, first, second = assert(coroutine.resume(routine, ...))
    if coroutine.status(routine) == "dead" then return first, second end
  end
end

function play.strength(name)
  for level, strength in ipairs(computer.STRENGTHS) do
    if strength.name == name then return strength, level end
  end
end

-- Plays a game out between two strengths, by side, and returns its result.
function play.out(game, strengths)
  while not game.result do
    rules.play(game, (play.decide(game, strengths[game.pos.side])))
  end
  return game.result
end

-- Starts the cart again on the same save.
function play.reopen()
  init()
  step(2)
end

function play.press(names, player)
  for name in names:gmatch("%S+") do
    press(name, player)
  end
end

function play.nameOf(move)
  local name = ""
  for _, square in ipairs({ board.ends(move) }) do
    local col, row = board.place(square)
    name = name .. string.char(("a"):byte() + col) .. 9 - row
  end
  return name
end

function play.clickBox(name, player)
  local box = layout.BOXES[name]
  play.click(box.x + box.w // 2, box.y + box.h // 2, player)
end

function play.click(x, y, player)
  point(x, y, true, player)
  step()
  point(x, y, false, player)
  step()
end

function play.pointOf(name, player)
  return layout.pointOf(board.named(name), app.seats[player or 1].bottom)
end

function play.clickMove(name, player)
  for _, square in ipairs({ name, name:sub(3) }) do
    local x, y = play.pointOf(square, player)
    play.click(x, y, player)
  end
  step(40)
end

-- Goes down the title's or the open dialog's menu to `label`, and presses A `times` times.
function play.choose(label, player, times)
  local seat = app.seats[player or 1]
  local menu = seat and seat.dialog.menu or app.screens.menu
  for _ = 1, #menu.items do
    if menu.items[menu.index].label ~= label then press("down", player) end
  end
  expect(menu.items[menu.index].label, label)
  for _ = 1, times or 1 do
    press("a", player)
  end
end

function play.fromMenu(label, player)
  press("start", player)
  play.choose(label, player)
  step(40)
end

function play.texts()
  local texts = {}
  for i, ply in ipairs(app.match.game.plies) do
    texts[i] = ply.text
  end
  return table.concat(texts, " ")
end

-- In an exercise, Black's moves are the tutor's alone.
local function canMeddle(m)
  return #m.game.legal > 0 and (m.game.pos.side == board.RED or not m.tuition)
end

-- Both players mash buttons, pointers and keys, with legal moves mixed in so that games get far.
-- Returns the most plies that a game reached, and the least KiB in use in each half of the run. A
-- leak raises that floor, whereas the peak depends on which rival happens to be thinking.
function play.atRandom(frames)
  local buttons = { "", "a", "a", "b", "x", "y", "left", "right", "up", "down", "x up", "x left" }
  local keys = { "a", "é", " ", "\b", "\n", "%", "象" }
  local longest, floors = 0, { math.huge, math.huge }
  for n = 1, frames do
    local player = math.random(2)
    hold(math.random(150) == 1 and "start" or math.pick(buttons), player)
    point(math.random(-8, 136), math.random(-8, 240), math.random(2) == 1, player)
    if math.random(4) == 1 then enter(math.pick(keys), player) end
    if app.seats[1] and canMeddle(app.match) and math.random(12) == 1 then
      match.play(app.match, math.pick(app.match.game.legal))
    end
    step()
    if n % 50 == 0 then screenHash(player) end
    if n % 100 == 0 then
      local half = n <= frames // 2 and 1 or 2
      collectgarbage()
      floors[half] = math.min(floors[half], collectgarbage("count"))
    end
    longest = math.max(longest, app.match and #app.match.game.plies or 0)
  end
  return longest, floors[1], floors[2]
end

return play
