return {
  about = "Three laps of the island before the sun goes down",
  players = 1,
  keys = { x = false, y = false }, -- so that no screen offers them
}
