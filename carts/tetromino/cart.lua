return {
  id = "cairn.tetromino",
  title = "Leadlight",
  author = "Cairn",
  about = "Falling stained glass: race, dig, or bury a rival in stone",
  height = 208,
  players = 2,
}
