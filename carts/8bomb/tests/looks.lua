local app = require "main"
local art = require "view.art"
local bombs = require "rules.bombs"
local console = require "tests.helpers.console"
local layers = require "rules.layers"
local rings = require "view.rings"

local function pixels(left, top, width, height, read)
  local list = {}
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      list[#list + 1] = (read or tostring)(getPixel(x, y))
    end
  end
  return list
end

local function differences(a, b)
  local count = 0
  for i = 1, #a do
    if a[i] ~= b[i] then count = count + 1 end
  end
  return count
end

test("no words hide the warning of a bomb", function()
  press("a")
  for _ = 1, 40 do
    step()
    for x = 10, 118, 27 do
      app.run.game.bombs = { bombs.new("bomb", x, -40) }
      draw()
      local shown, words = pixels(x - 4, 2, 9, 10), app.run.coach.words
      app.run.coach.words = nil
      draw()
      app.run.coach.words = words
      expect(
        { words ~= nil, pixels(x - 4, 2, 9, 10), getPixel(x - 2, 5) },
        { true, shown, art.RED }
      )
    end
  end
end)

test("no words hide a racer, however far apart the two are", function()
  console.choose("2 players")
  step(20)
  local racers = app.run.game.players
  local function bodies()
    draw()
    local count = 0
    for _, x in ipairs { racers[1].x, racers[2].x } do
      for _, color in ipairs(pixels(x, 0, 1, 116, tonumber)) do
        if color == art.HERO.colors[1] or color == art.FRIEND.colors[1] then count = count + 1 end
      end
    end
    return count
  end
  for gap = 0, 200, 4 do
    racers[2].y = racers[1].y + gap
    racers[2].camera = racers[2].y - 76
    app.run.coach.words = "Two lines\nof words"
    local shown = bodies()
    app.run.coach.words = nil
    expect({ shown > 0, shown }, { true, bodies() }, gap .. " rows apart")
  end
end)

test("a fireball shows against the ground of every layer, at every age", function()
  press("a")
  for _, layer in ipairs(layers.LIST) do
    console.sink(layer.depth + 150)
    step(30)
    local x, y = (console.player().x + 64) % 128, console.player().camera + 50
    app.run.fx.fireballs = {}
    draw()
    local bare = pixels(x - 2, 48, 5, 5)
    for stage = 1, #art.COOLING do
      app.run.fx.fireballs = { { x = x, y = y, radius = 7, reach = 30, stage = stage, age = 31 } }
      draw()
      expect(differences(bare, pixels(x - 2, 48, 5, 5)) > 12, true, layer.name .. stage)
    end
  end
end)

test("rings that overlap have one outline, with no lines inside it", function()
  local game = { bombs = { bombs.new("bomb", 56, 64), bombs.new("bomb", 72, 64) } }
  game.bombs[1].lit, game.bombs[2].lit = true, true
  clear(art.NAVY)
  rings.draw(game, true)
  local edges = {}
  for x = 0, 127 do
    if getPixel(x, 64) == art.YELLOW then edges[#edges + 1] = x end
  end
  expect(edges, { 56 - 18, 72 + 18 })
end)

-- Fails unless every two of the drawings differ in outline.
local function expectOwnShapes(things, drawOne)
  local shapes = {}
  for i, thing in ipairs(things) do
    clear(254)
    drawOne(thing)
    shapes[i] = pixels(0, 0, 24, 24, function(color)
      return color == 254
    end)
    for j = 1, i - 1 do
      expect(differences(shapes[i], shapes[j]) >= 4, true, i .. " and " .. j)
    end
  end
end

test("bombs, pickups and racers can be told apart without colour", function()
  local names = { "gem", "shield", "wings", "drills", "rock", "burr", "pufferLit" }
  for kind in pairs(bombs.KINDS) do
    names[#names + 1] = kind .. "Lit"
  end
  expectOwnShapes(names, function(name)
    art.draw(name, 12, 12)
  end)
  expectOwnShapes({ art.HERO, art.FRIEND, table.unpack(art.RIVALS) }, function(outfit)
    art.figure(outfit, "stand", 12, 12)
  end)
end)
