local function beat()
  return math.floor(musicPosition() * 100 + 0.5) / 100
end

test("a sound plays for its length and its release", function()
  expect(soundPlaying(), false)
  playSound("blip")
  step(11)
  expect({ soundPlaying("blip"), soundPlaying("engine"), soundPlaying() }, { true, false, true })
  step(1)
  expect(soundPlaying("blip"), false)
end)

test("a loop plays until it is stopped", function()
  playSound("engine", { loop = true })
  playSound("blip", { loop = true, pitch = 2, volume = 0.5 })
  step(100)
  stopSound("blip")
  expect({ soundPlaying("blip"), soundPlaying("engine") }, { false, true })
  stopSound()
  expect(soundPlaying(), false)
end)

test("a tone takes a frequency or a note", function()
  playTone(440, 3)
  playTone("C#4", 20, { wave = "triangle", volume = 0.5 })
  step(20)
  expect(soundPlaying(), true)
  step(2)
  expect(soundPlaying(), false)
end)

test("music counts beats and goes back to its loop point", function()
  expect(musicPosition(), nil)
  playMusic("theme")
  expect({ musicPosition() }, { 0, "theme" })
  step(35)
  expect(beat(), 3.5)
  step(10)
  expect(beat(), 2.5)
end)

test("a playing tune carries on unless it is given a beat", function()
  playMusic("theme")
  step(10)
  playMusic("theme")
  expect(beat(), 1)
  playMusic("theme", { from = 3 })
  expect(beat(), 3)
end)

test("speed quickens and pauses the tune", function()
  playMusic("theme", { speed = 2 })
  adjustMusic({ volume = 0.5 })
  step(10)
  expect(beat(), 2)
  adjustMusic({ speed = 0 })
  step(10)
  expect(beat(), 2)
end)

test("a tune marked once ends, unless told to loop", function()
  playMusic("fanfare")
  step(20)
  expect(musicPosition(), nil)
  playMusic("fanfare", { loop = true })
  step(25)
  expect(beat(), 0.5)
end)

test("stopMusic stops at once or after a fade", function()
  playMusic("theme")
  stopMusic()
  expect(musicPosition(), nil)
  playMusic("theme")
  stopMusic(20)
  step(15)
  expect(beat(), 1.5)
  step(6)
  expect(musicPosition(), nil)
end)

test("a mistake names what would work", function()
  local cases = {
    { "no sounds/blop.sound, .wav or .ogg; it has blip, engine", playSound, "blop" },
    { "no sounds/theme.sound", stopSound, "theme" },
    { "no music/x.music or .ogg; it has fanfare, theme", playMusic, "x" },
    { "volum", playSound, "blip", { volum = 1 } },
    { 'not "H4"', playTone, "H4" },
    { "a frequency or a note's name", playTone, true },
    { "pulse, triangle", playTone, 440, 1, { wave = "square" } },
  }
  for _, case in ipairs(cases) do
    expectError(function()
      case[2](table.unpack(case, 3))
    end, case[1])
  end
end)

test("wild numbers are brought into range", function()
  for _, n in ipairs({ 0 / 0, math.huge, -math.huge, 1e300, -1, 0, 1e-300, math.mininteger }) do
    playSound("blip", { volume = n, pitch = n })
    playTone(n, 5, { volume = n, duty = n })
    playTone(440, n)
    playMusic("theme", { volume = n, pitch = n, speed = n, fade = n, from = n })
    step(2)
    expect(beat() >= 0 and beat() < 4, true)
    stopMusic(n)
    step(2)
  end
end)
