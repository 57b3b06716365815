-- online 4
-- name 1 Zoë 龍🎉
-- name 2 WWWWWWWWWWWWWWWW
-- name 3 王小明

local Menu = require "cairn.menu"
local Players = require "cairn.players"

test("a name loses what the font lacks, and its seat stands in for nothing", function()
  expect({ Players.name(1), Players.name(3), Players.name(4) }, { "Zoë", "P3", "Player 4" })
  expect(Players.name(4, 20), "P4")
end)

test("every name fits every width that has room for a seat", function()
  for width = textWidth("P4"), 128 do
    for player = 1, 4 do
      expect(textWidth(Players.name(player, width)) <= width, true)
    end
  end
  expect(Players.name(2, textWidth("WWW…")), "WWW…")
  expect(Players.name(2, -5), "P2")
end)

test("fontHas follows the font in use", function()
  expect({ fontHas("Привет\n♥"), fontHas("a龍"), fontHas("\xff") }, { true, false, false })
  font(newFont(newImage(8, 4), 4, 4, { characters = "AB" }))
  expect({ fontHas("ab A"), fontHas("C") }, { true, false })
end)

test("a result goes into each player's record, and not into the save", function()
  Players.finish(2)
  Players.finish(2)
  Players.finish()
  expect({ Players.record(1), Players.record(2) }, { "0W 2L 1D", "2W 0L 1D" })
  expect({ Players.caption(1, 128), loadData() }, { "Zoë  0W 2L 1D" })
  expect(textWidth(Players.caption(2, 70)) <= 70, true)
end)

test("a menu remembers for one player alone", function()
  local function menuOf(player)
    return Menu.new({ { label = "Speed", count = 3 } }, { remember = Players.choices(player) })
  end
  menuOf(2):set("Speed", 3)
  expect({ menuOf(1):value("Speed"), (menuOf(2):value("Speed")) }, { 1, 3 })
end)

test("data that makes no sense counts as none", function()
  savePlayerData({ won = 0 / 0, lost = math.maxinteger, drawn = "many", choices = 5 }, 2)
  Players.finish(1)
  expect({ Players.record(2), Players.choices(2):choice("Speed") }, { "0W 9999L" })
end)
