return {
  id = "cairn.xiangqi",
  title = "Xiangqi",
  author = "Cairn",
  about = "Chinese chess: lessons, puzzles, rivals and online play",
  height = 240,
  players = 2,
  touchPad = false,
}
