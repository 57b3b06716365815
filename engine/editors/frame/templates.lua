-- What a new file holds, by the editor that makes it. Images and maps start blank.

return {
  code = "",
  sound = "wave pulse, volume 10\nstep 3\n-\n",
  music = [[
tempo 120

instrument lead,  wave pulse, duty 25, volume 9, decay 16, sustain 9, release 4
instrument keys,  wave saw, volume 6, decay 18, sustain 0
instrument bass,  wave triangle, length 11, release 3
instrument kick,  wave sine, note A1, sweep 30 4, decay 12, sustain 0
instrument snare, wave triangle, note G3, sweep 10 3, decay 6, sustain 0, hiss 12 10
instrument hat,   wave noise, note C8, volume 4, decay 3, sustain 0

pattern lead1 @lead
  .*16

play lead1
]],
}
