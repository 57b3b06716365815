-- The way from screen to screen.

local app = require "main"
local drive = require "tests.helpers.drive"
local games = require "rules.game"

local RANDOM_FRAMES = 600 -- from each page
local BUTTONS = { "left", "right", "up", "down", "a", "b", "x", "y", "start" }
local PAGES = { "Solo", "Versus", "Dig", "Lessons", "Challenge" }

local function awaitDemo()
  while not app.screens.demo do
    step()
  end
end

test("a alone gets into play, whatever was played last", function()
  for _, page in ipairs(PAGES) do
    drive.choose(page)
    press("a")
    init()
    awaitDemo()
    drive.keys("a a a")
    expect({ app.screens.name, app.play.course }, { "play", page })
    init()
  end
end)

test("a pause stops the clock, and the press that ends it turns nothing", function()
  local piece = drive.solo()
  press("start")
  local frames = app.play.games[1].frames
  step(100)
  expect(app.play.games[1].frames, frames)
  press("a")
  expect({ app.screens.name, piece.facing }, { "play", 0 })
end)

test("the tune waits in a pause, and one plays after each way out of it", function()
  for _, page in ipairs({ "Solo", "Lessons" }) do
    init()
    drive.choose(page)
    press("a")
    step(games.READY_FRAMES)
    for _, way in ipairs({ "Resume", "Retry", "Leave" }) do
      press("start")
      local beat = musicPosition()
      step(30)
      expect(musicPosition(), beat)
      drive.choose(way)
      step(games.READY_FRAMES + 5)
      beat = musicPosition()
      step(30)
      expect(musicPosition() > beat, true, way)
    end
  end
end)

test("a lost game saves its score, outlasts mashing, and retries", function()
  drive.solo()
  drive.fillUp()
  expect(loadData().scores.Marathon, { app.play.games[1].score })
  drive.keys(("a "):rep(60))
  expect(app.screens.name, "over")
  drive.choose("Retry")
  expect({ app.screens.name, app.play.games[1].score }, { "play", 0 })
end)

test("the title plays a game and then a match, and saves nothing", function()
  awaitDemo()
  step(600)
  expect({ app.play.games[1].tally.pieces > 5, app.play.match }, { true })
  press("left")
  awaitDemo()
  step(600)
  expect({ app.play.games[2].tally.pieces > 0, loadData() }, { true })
end)

test("a tap or a button on the demo only brings the menu back", function()
  local x, y = app.screens.menu:rect(3)
  awaitDemo()
  drive.click(x + 20, y + 5)
  expect({ app.screens.name, app.screens.demo }, { "title", false })
  local index = app.screens.menu.index
  awaitDemo()
  press("down")
  expect({ app.screens.demo, app.screens.menu.index }, { false, index })
end)

test("a challenge deals the same pieces and stone each time, and another does not", function()
  local function deal(number)
    init()
    drive.choose("Challenge")
    enter(number)
    step()
    press("a")
    local game = app.play.games[1]
    return table.concat(game.queue) .. game.well:format(), game.mode.name
  end
  local first, mode = deal("3141")
  expect({ deal("3141") }, { first, "Dig" })
  expect({ mode, deal("3142") ~= first }, { "Dig", true })
  expect(first:sub(1, 7), "5642173", "a number that is passed round must last")
end)

test("two at one keyboard each have a well, and a rematch follows", function()
  drive.choose("Two players")
  press("a")
  expect(app.screens.name, "Two players")
  press("a", 2)
  drive.fillUp(2)
  expect({ app.play.isPair, app.play.match.wins, app.lobby.wins }, { true, { 2, 0 }, { 1, 0 } })
  drive.choose("Rematch")
  expect({ app.screens.name, app.play.match.wins }, { "play", { 0, 0 } })
end)

test("random input never leaves a piece inside the stack", function()
  for _, page in ipairs(PAGES) do
    init()
    drive.choose(page)
    press("a")
    for _ = 1, RANDOM_FRAMES // 2 do
      hold(math.pick(BUTTONS) .. " " .. math.pick({ "", "", "left", "right", "down" }))
      point(math.random(-9, 137), math.random(-9, 217), math.random(20) == 1)
      step(2)
      for _, game in ipairs(app.play.games) do
        local piece = game.piece
        if piece then expect(game.well:fits(piece.shape.grid, piece.x, piece.y), true) end
      end
    end
    hold("")
    point(-1, -1, false)
    step()
  end
end)
