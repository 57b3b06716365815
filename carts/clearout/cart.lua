return {
  id = "cairn.clearout",
  title = "Clearout",
  author = "Cairn",
  about = "Count the fruit, line it up, and leave nothing on the stall",
  height = 160,
  players = 1,
}
