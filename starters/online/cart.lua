return {
  about = "Shove the other penguins off the ice",
  players = 4, -- try `cairn host .`, and `cairn join` in another window
  keys = { x = false, y = false, start = false }, -- unused, so a phone's pad leaves them out
}
