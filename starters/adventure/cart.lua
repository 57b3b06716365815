return {
  about = "Light the village's lamps as the shades come out",
  players = 2, -- try `cairn host .`, and `cairn join` in another window
  keys = { -- players can change all of these in the menu
    left = "A Left",
    right = "D Right",
    up = "W Up",
    down = "S Down",
    fire = "Click J PadRT", -- a new name adds a button
    dash = "Space RightClick PadLT",
  },
}
