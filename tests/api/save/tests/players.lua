-- online 2

test("each player's data is their own, and apart from the save", function()
  savePlayerData({ wins = 3 }, 2)
  expect(loadPlayerData(2), { wins = 3 })
  expect(loadPlayerData(), nil)
  expect(loadData(), nil)
end)

test("too much is refused, and what was there stays", function()
  savePlayerData { "small" }
  local ok, message = pcall(savePlayerData, { ("x"):rep(1000) })
  assert(not ok and message:find("the limit is 1000"), message)
  expect(loadPlayerData(1), { "small" })
end)

test("a player with no name goes by their seat", function()
  expect(playerName(2), "Player 2")
end)
