-- Effects and samples, set by their controls. Runs on a cart with the recordings of api-sound, and
-- prints what the editors played: the call that plays the same in a game, then each frame in hex.
-- The argument is the path of a copy of pluck.wav.

local user, dropped = ...

local files = require "project.files"
local overlay = require "ui.overlay"
local recordings = require "score.recordings"
local recovery = require "project.recovery"
local tabs = require "frame.tabs"

local HEARD_FRAMES, QUIET_FRAMES = 50, 20 -- the second is longer than any echo's delay

local expect, tests = user.expect, {}

local HEX = {}
for byte = 0, 255 do
  HEX[string.char(byte)] = ("%02x"):format(byte)
end

local function listen(call)
  audition.stop(1)
  audition.stop(2)
  local quiet = 0
  while quiet < QUIET_FRAMES do
    quiet = coroutine.yield():find("[^\0]") and 0 or quiet + 1
  end
  user.keys("Space")
  print("heard " .. call)
  for _ = 1, HEARD_FRAMES do
    print("frame " .. coroutine.yield():gsub(".", HEX))
  end
  audition.stop(1)
end

local function turn(hint, notches)
  local x, y = user.find(hint)
  user.wheel(x, y, notches)
end

local function chooseSample(stem)
  user.click("Takes one of the cart's recordings")
  user.type(stem .. "\n")
end

tests["1: the effects' sliders write their settings, and take them away"] = function()
  local document = user.create("sounds/cave.sound", "wave saw # mine\nA2*4\n")
  local function line()
    return document:bytes():match("saw(.-) # mine")
  end
  turn("Dulls", -12)
  expect(line(), ", lowpass 10240")
  turn("Makes the filter ring", 9)
  expect(line(), ", lowpass 10240 9")
  user.click("Dulls", 2)
  expect(line(), "")
  turn("Swoops the filter", 24)
  turn("How many echoes", -1)
  turn("From the left", -12)
  expect(line(), ", lowsweep 24 12, lowpass 1200, echo 6 12 2, pan -0.6")
  user.keys("Ctrl+Z Ctrl+Z Ctrl+Z")
  expect(line(), "")
  user.keys("Ctrl+Y Ctrl+Y Ctrl+Y")
  listen('playSound("cave")')
end

tests["2: a recording is an instrument's wave, until another is chosen"] = function()
  local document = user.create("sounds/sampled.sound", "wave saw\nC4*9 G4*9\n")
  chooseSample("zap")
  user.click("The sine wave")
  expect(document:bytes():match("[^\n]*"), "wave sine")
  chooseSample("pluck")
  turn("The note at which", -3)
  user.click("Repeats the sample")
  expect(document:bytes():match("[^\n]*"), "sample pluck, root A3, sampleloop")
  listen('playSound("sampled")')
end

tests["3: a tune's instrument has the same"] = function()
  local document =
    user.create("music/song.music", "instrument a\npattern p @a\n  C4 - E4 - G4*4\nplay p\n")
  chooseSample("zap")
  user.click("The instrument's filter")
  turn("The level of each repeat", 8)
  turn("From the left", 20)
  turn("Dulls", -36)
  expect(
    document:bytes():match("[^\n]*"),
    "instrument a, sample zap, echo 8 12, pan 1, lowpass 2560"
  )
  listen('playMusic("song")')
end

tests["4: recordings are shown and played"] = function()
  user.open("sounds/hum.wav")
  assert(tabs.editor().position():find("^[%d.]+ s, %d+ Hz, %a+$"))
  listen('playSound("hum")')
  user.open("music/theme.ogg")
  listen('playMusic("theme")')
  user.click("Click to play from here")
  local share = audition.position(1)
    / audition.loadRecording(2, "music/a.ogg", tabs.document():bytes()).length
  assert(math.abs(share - 0.5) < 0.01, share)
end

tests["5: a recording that is added can be undone, and is kept through a kill"] = function()
  local wav = files.bytes("sounds/pluck.wav")
  onEvent { kind = "drop", text = dropped }
  expect(tabs.document().name, "sounds/My_hit_take_2.wav")
  recovery.keep()
  local kept = recovery.decode(disk.kept())
  user.keys("Ctrl+Z")
  expect(files.bytes("sounds/My_hit_take_2.wav"), nil)
  recovery.restore(recovery.worthOffering(kept))
  expect(files.bytes("sounds/My_hit_take_2.wav"), wav)
  user.keys("Enter")
  assert(tabs.document():bytes():find("^sample My_hit_take_2\n"))
  listen('playSound("My_hit_take_2")')

  local hum = files.bytes("sounds/hum.wav")
  recordings.add("HUM.wav", wav)
  expect(files.bytes("sounds/hum.wav"), wav)
  user.keys("Ctrl+Z")
  expect(files.bytes("sounds/hum.wav"), hum)
  recordings.add("b.ogg", files.bytes("sounds/zap.ogg"))
  user.keys("Right Enter")
  expect(tabs.document().name, "music/b.ogg")
  user.click("Open, make, rename")
  user.type("rename\nc\n")
  expect(files.bytes("music/c.ogg"), files.bytes("sounds/zap.ogg"))
end

tests["6: what is no recording is refused with its cause"] = function()
  local status, said = require "ui.status", nil
  function status.complain(message)
    said = message
  end
  recordings.add("song.wav", "ID3 and so on")
  assert(said:find("song.wav: this is an MP3"), said)
  expect(files.bytes("sounds/song.wav"), nil)
  recordings.add("song.mp3", "ID3 and so on")
  assert(said:find("save it as .wav or .ogg"), said)
  files.open("sounds/a C4.wav"):create(files.bytes("sounds/hum.wav"))
  local document = user.create("sounds/plain.sound", "C4\n")
  chooseSample("a C4")
  assert(said:find("one word") and not overlay.current(), said)
  expect(document:bytes(), "C4\n")
end

user.run(tests)
assert(select(2, files.save()) == nil)
