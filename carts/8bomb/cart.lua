return {
  id = "cairn.8bomb",
  title = "8bomb",
  author = "Cairn",
  about = "You cannot dig, but bombs can. Heap them up and stomp!",
  players = 2,
}
