-- What particular keys and strokes do, to the text of the file. Runs on rig.py's awkward cart.

local user = ...

local files = require "project.files"
local flags = require "documents.flags"
local live = require "project.live"
local model = require "score.model"
local overlay = require "ui.overlay"
local shapes = require "paint.shapes"
local soundEdits = require "score.sound_edits"
local steps = require "score.steps"
local tabs = require "frame.tabs"
local tune = require "score.tune"

local expect, tests = user.expect, {}

local COMPOUND = { "+=", "-=", "*=", "/=", "//=", "%=", "..=" }

local function begin(name, text)
  local document = user.create(name, text)
  user.keys("Ctrl+Home")
  return document
end

local function afterKeys(text, keys)
  local document = begin("scratch.lua", text)
  user.keys(keys)
  return document:bytes()
end

tests["code: typing indents itself, and is never completed unasked"] = function()
  local document = begin("scratch.lua", "")
  user.type(
    "function go()\nif x then\nending = {\n1,\n}\nelseif y then\nspr\nelse\nz()\nend\nend\n"
  )
  expect(
    document:bytes(),
    "function go()\n  if x then\n    ending = {\n      1,\n    }\n  elseif y then\n    spr\n  else\n    z()\n  end\nend\n"
  )
end

tests["code: completion"] = function()
  local document = begin("scratch.lua", "")
  for _, typed in ipairs { "circF", " math.cla", ' playSound("bo' } do
    user.type(typed)
    user.keys("Tab")
  end
  expect(document:bytes(), 'circFill math.clamp playSound("boom')
end

tests["code: compound assignments are coloured, indented and completed like any other"] = function()
  for _, operator in ipairs(COMPOUND) do
    local document, signs, others = begin("scratch.lua", ""), "", ""
    user.type("x1" .. operator .. "1\nif x then\nending " .. operator .. " f(\n2\n)\nend\n")
    user.type("x" .. operator .. "math.cla")
    user.keys("Tab")
    local expected = "x1?1\nif x then\n  ending ? f(\n    2\n  )\nend\nx?math.clamp"
    expect(document:bytes(), (expected:gsub("%?", { ["?"] = operator })))
    for _, token in ipairs(require("code.lexer").tokens(document, 1)) do
      signs = signs .. (token.kind == "sign" and token.text or "")
      others = others .. (token.kind ~= "sign" and token.kind .. " " or "")
    end
    expect(others .. signs, "name number " .. operator)
  end
end

tests["code: every name that `math` has is completed"] = function()
  for name in pairs(math) do
    local document = begin("scratch.lua", "")
    user.type("math." .. name:sub(1, -2))
    local offered = false
    local cursor = require("code.cursor").new(document)
    cursor:moveTo(document:endOf(1))
    for _, offer in ipairs(require("code.completion").at(cursor).offers) do
      offered = offered or offer.text == name
    end
    assert(offered, name)
  end
end

tests["code: commands on lines keep each line's ending"] = function()
  expect(afterKeys("a\r\n  b\nc", "Shift+Down Shift+End Ctrl+/"), "-- a\r\n--   b\nc")
  expect(afterKeys("  -- a\n", "Ctrl+/"), "  a\n")
  expect(afterKeys("a", "Ctrl+Shift+7"), "-- a")
  expect(afterKeys("a\r\n\tb\r\n", "Ctrl+A Tab"), "\ta\r\n\t\tb\r\n")
  expect(afterKeys("a\nb\nc", "Alt+Down Ctrl+D"), "b\na\na\nc")
  expect(afterKeys("a\r\nb", "Ctrl+X Down Ctrl+V Ctrl+V"), "a\r\na\r\nb")
  expect(afterKeys("é→x", "Right Delete Backspace"), "x")
  expect(afterKeys("f({})", "Right Right Right Enter"), "f({\n  \n})")
end

tests["code: find, replace and go to line"] = function()
  local document = begin("scratch.lua", "one\nTwo two\nthree")
  user.keys("Ctrl+F")
  user.type("two\n")
  user.keys("Esc Delete Ctrl+G")
  user.type("3\n_")
  expect(document:bytes(), "one\nTwo \n_three")
  user.keys("Ctrl+H")
  user.type("e")
  user.keys("Tab")
  user.type("EE")
  user.keys("Ctrl+Enter Esc")
  expect(document:bytes(), "onEE\nTwo \n_thrEEEE")
  user.keys("Ctrl+Z")
  expect(document:bytes(), "one\nTwo \n_three")
end

tests["code: a dragged number keeps its decimals, and never makes a comment"] = function()
  local function dragged(text, column, by)
    local document = begin("scratch.lua", text)
    local x, y, pixel = user.placeOf(1, column)
    user.drag { x, y, x + by * pixel, y, ctrl = true }
    return document:bytes()
  end
  expect(dragged("x = 0.50", 5, 30), "x = 0.60")
  expect(dragged("x = -2", 5, 15), "x = 3")
  expect(dragged("x = y-1", 6, -9), "x = y- -2")
  for _, operator in ipairs(COMPOUND) do
    expect(dragged("x" .. operator .. "1", #operator + 1, -9), "x" .. operator .. "-2")
    expect(dragged("x " .. operator .. " -1", #operator + 4, 9), "x " .. operator .. " 2")
  end
end

tests["code: a file that does not compile is held back, and Ctrl+E goes to its error"] = function()
  local document = begin("scratch.lua", "\n\nx = x != 1")
  live.flush()
  user.keys("Ctrl+2 Ctrl+E")
  assert(live.problem().message:find("scratch.lua:3:.*~="), live.problem().message)
  user.type("--")
  expect(document:bytes(), "\n\n--x = x != 1")
  user.wait(40)
  expect(live.problem(), nil)
end

tests["paint: ellipses are round"] = function()
  local Rect, rows = require "ui.rect", {}
  shapes.oval(Rect.new(0, 0, 6, 5), false, function(run)
    local row = rows[run.y + 1] or "......"
    rows[run.y + 1] = row:sub(1, run.x) .. ("#"):rep(run.w) .. row:sub(run.x + run.w + 1)
  end)
  expect(table.concat(rows, " "), ".####. #....# #....# #....# .####.")
end

tests["paint: a selection floats over what it passes, and a block is stamped whole"] = function()
  local document = begin("scratch.csv", "1,-1,2,-1\n-1,-1,-1,-1\n")
  local function at(col, row)
    return 16 + 16 * col, 58 + 16 * row
  end
  user.keys("M")
  user.drag { 10, 52, 30, 52 }
  user.keys("Right Right Right Left Left Down Esc B")
  expect(document:bytes(), "-1,-1,2,-1\n-1,1,-1,-1\n")
  user.drag { 32, 58, 48, 74, button = 2 }
  user.drag { at(0, 0) }
  expect(document:bytes(), "-1,2,2,-1\n1,-1,-1,-1\n")
  user.keys("Ctrl+A H")
  expect(document:bytes(), "-1,-2147483646,-2147483646,-1\n-1,-1,-1,-2147483647\n")
  user.keys("Esc")
end

tests["map: only the edited cell is written again"] = function()
  local document = begin("scratch.csv", 'sep=;\r\n 1;  2;"3"\r\n\r\n4;;5;')
  document:fill(require("ui.rect").new(1, 0, 1, 1), newRaster(1, 1, 17), 0, 0)
  document:seal()
  expect(document:bytes(), 'sep=;\r\n 1; 17;"3"\r\n\r\n4;;5;')
  document:resize(2, 4)
  expect(document:bytes(), "sep=;\r\n 1; 17\r\n-1;-1\r\n4;-1\r\n-1;-1\r\n")
end

tests["flags: lists are edited in place, and numbers are kept"] = function()
  local document = files.open("flags.txt")
  document:create("# mine\nsolid: 1-4 9  # walls\nwater: 2\n")
  flags.set(document, 3, 0, false)
  flags.set(document, 8, 0, true)
  flags.set(document, 5, 6, true)
  flags.rename(document, 1, "lava")
  expect(document:bytes(), "# mine\nsolid: 1-2 4 8-9  # walls\n1 lava: 2\n6: 5\n")
end

local function describe(moment)
  if not moment or not moment.pitch then return "-" end
  local timbre = moment.timbre ~= "pulse" and moment.timbre
  return ("%d %d %s %s %s"):format(
    math.round(moment.pitch),
    math.round(moment.level),
    timbre or "",
    moment.chord,
    moment.vibrato
  )
end

tests["sound: drawing on a step changes that step and no other"] = function()
  math.randomseed(1)
  local document =
    begin("sounds/scratch.sound", "# top\nC4*3 >C5:3*6 -*3 . E4+47~*4 # end\n.:9 >*2\n")
  for _ = 1, 400 do
    local before, index = steps.trace(model.of(document).patterns[1].tokens), math.random(24)
    local changes = math.pick {
      { pitch = math.random(30, 90) },
      { pitch = math.random(3) > 1 and 60 },
      { level = math.random(0, 15) },
      { vibrato = math.random(2) == 1 },
      { chord = math.pick { "37", false } },
      { timbre = math.pick { "saw", false } },
    }
    soundEdits.change(document, 1, index, changes)
    local after = steps.trace(model.of(document).patterns[1].tokens)
    for i = 1, 25 do
      if i ~= index then expect(describe(after[i]), describe(before[i])) end
    end
    for field, value in pairs(after[index] and after[index].pitch and changes or {}) do
      expect(after[index][field] ~= "pulse" and after[index][field] or false, value)
    end
  end
  assert(document:bytes():find("^# top\n") and document:bytes():find("# end"))
end

tests["sound: each word is found where it lies, whatever is around it"] = function()
  local text = "version 1\r\n\xc2\xa0DECAY | 9,harmonics 15 4 # c\r\n | Db4@saw:2.5~+4A*3"
  local read = assert(model.read("sounds/a.sound", text))
  local layer, token = read.instruments[1], read.patterns[1].tokens[1]
  expect(layer.settings.decay.words[2].col, 10)
  expect(model.wave(layer), "harmonics")
  expect(token.word.line .. ":" .. token.word.col, "3:3")
  expect(steps.write(token.step), "Db4+4A:2.5@saw~*3")
  expect(read.header.first.text, "DECAY")
  expect(model.number(layer, model.grammar.instrument.sustain), 0)
  expect(model.number(layer, model.grammar.instrument.duty), 50)
  expect(model.read("sounds/a.sound", text .. " H4"), nil)
end

tests["sound: the compiler takes both ends of every slider"] = function()
  local tail = { instrument = "C4", sound = "C4", tune = "pattern p C4 play p" }
  for scope, rest in pairs(tail) do
    local name = scope == "tune" and "music/a.music" or "sounds/a.sound"
    for _, control in ipairs(model.grammar[scope]) do
      for _, value in ipairs { control.low, control.high, control.usual } do
        local values = { table.unpack(control) }
        values[control.index] = ("%g"):format(value)
        local text = ("%s %s\n%s"):format(control.key, table.concat(values, " "), rest)
        local read = assert(model.read(name, text))
        local owner = scope == "instrument" and read.instruments[1] or read.header
        expect(model.number(owner, control), value)
      end
    end
  end
  expect(table.concat(model.WAVES, " "), "pulse triangle saw sine noise metal")
end

tests["sound: every preset compiles, and plays at once"] = function()
  local document = begin("sounds/scratch.sound", "# kept\nC4\n")
  for i = 0, 69 do
    local before = document.stamp
    user.keys(tostring(i % 7 + 1))
    assert(
      document.stamp ~= before and document:bytes():find("^# kept\nwave") and audition.position(1)
    )
  end
end

local TUNE =
  "instrument a, wave saw # sharp\ninstrument kick, note A1\npattern p @a\n  C4*4 | Eb4 . # bar\nplay p+2\n"

tests["music: notes go into the pattern, less the cell's transposition"] = function()
  local document = begin("music/scratch.music", TUNE)
  tune.moveTo(1, 1, 1)
  user.keys("B 1 Down Right 9 Left")
  expect(document:bytes(), (TUNE:gsub("C4%*4 | Eb4", "C4 F4 -*2 | Eb4:9")))
  user.keys("Home Tab Alt+Right Z Z")
  assert(
    document:bytes():find("# bar\npattern kick1 @kick\n  kick kick*5\nplay p+2 kick1\n", 1, true),
    document:bytes()
  )
end

tests["music: rows, the loop point and a looped row"] = function()
  local document = begin("music/scratch.music", TUNE)
  tune.moveTo(1, 0, 1)
  user.keys("Ctrl+D Ctrl+D Ctrl+Enter")
  user.type("nothing\n")
  user.keys("Alt+Up Ctrl+L")
  expect(document:bytes():match("play.*"), "play p+2\nloop\nplay -\nplay p+2\n")
  user.keys("Alt+Down Alt+Up Down Shift+Space")
  user.wait(60)
  expect(tune.playing(), 3)
  user.keys("Space")
end

tests["music: a row can be added in the frame in which the last one was undone"] = function()
  local document = begin("music/scratch.music", TUNE)
  tune.moveTo(1, 0, 1)
  user.keys("Ctrl+D Ctrl+Z Ctrl+D")
  expect(document:bytes():match("play.*"), "play p+2\nplay p+2\n")
end

tests["music: renaming follows every use, and unused patterns can go"] = function()
  local document =
    begin("music/scratch.music", TUNE .. "pattern spare\n  kick C4@kick@saw\nplay p@kick/p\n")
  local tuneEdits = require "score.tune_edits"
  tuneEdits.rename(document, model.of(document), model.of(document).named.instruments.kick, "drum")
  tuneEdits.rename(document, model.of(document), model.of(document).named.patterns.p, "riff")
  expect(
    document:bytes():match("play.*"),
    "play riff+2\npattern spare\n  drum C4@drum@saw\nplay riff@drum/riff\n"
  )
  tuneEdits.removeUnused(document, model.of(document))
  expect(document:bytes():match("play.*"), "play riff+2\nplay riff@drum/riff\n")
end

tests["music: text that would spoil the tune is refused"] = function()
  local document = begin("music/scratch.music", TUNE)
  tune.moveTo(1, 0, 1)
  user.keys("Enter")
  user.type("H9\n")
  assert(overlay.current())
  user.keys("Esc")
  expect(document:bytes(), TUNE)
end

tests["a field's selection ends at its right end"] = function()
  local document = begin("scratch.lua", ("\n"):rep(200))
  user.keys("Ctrl+G")
  user.type("12")
  user.keys("Home Ctrl+A Right")
  user.type("3\nx")
  expect(document.content.lines[123], "x")
end

tests["the game's keys never reach an editor"] = function()
  local document = begin("scratch.lua", "")
  user.keys("Esc")
  assert(tabs.gameHasKeys())
  user.type("z\n")
  user.keys("Esc")
  user.type("a")
  expect(document:bytes(), "a")
end

user.run(tests)
