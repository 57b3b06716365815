return {
  id = "cairn.pipedream",
  title = "Pipe Drama",
  author = "Cairn",
  about = "Lay pipe ahead of the ooze, alone or in a duel",
  height = 144,
  players = 2,
}
