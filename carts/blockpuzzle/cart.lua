return {
  id = "cairn.blockpuzzle",
  title = "Upwell",
  author = "Cairn",
  about = "Chain matches in a rising stack. 60 puzzles, 9 rivals.",
  height = 160,
  players = 2,
}
