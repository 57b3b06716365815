-- Four or more at once: long lines, corners, and two matches from one swap.

---@type Puzzle[]
return {
  {
    tip = "Four or more at once are a combo. It scores extra, and stops the stack.",
    goal = "combo",
    size = 4,
    blocks = [[
      ..1...
      ..1...
      .12...
      .31...
    ]],
    answer = "b2",
  },
  {
    tip = "Two and two, with a gap between. Fill it last.",
    goal = "combo",
    size = 5,
    blocks = [[
      ..1...
      .34.2.
      311.11
    ]],
    answer = "c3",
  },
  {
    tip = "One block can finish a row and a column.",
    goal = "combo",
    size = 5,
    blocks = [[
      ...5.4
      ...5.5
      255251
    ]],
    answer = "d1",
  },
  {
    tip = "A swap moves two blocks. If both match, that is one combo.",
    goal = "combo",
    size = 6,
    blocks = [[
      1.1...
      114144
    ]],
    answer = "c1",
  },
  {
    tip = "Three would vanish too soon. Bring the fourth in first.",
    goal = "combo",
    size = 4,
    blocks = [[
      .....1
      .....1
      ...155
      5.1251
    ]],
    answer = "d2 e2",
  },
  {
    tip = "Get both kinds ready, so that one swap finishes both.",
    goal = "combo",
    size = 6,
    blocks = [[
      2.5522
      313311
    ]],
    answer = "b1 c1",
  },
  {
    tip = "A four beside a three. Start at the bottom.",
    goal = "combo",
    size = 7,
    blocks = [[
      1.....
      14....
      41..5.
      154.1.
    ]],
    answer = "b1 a2",
  },
  {
    tip = "Four jellies and five stars. Neither can be split.",
    goal = "clear",
    blocks = [[
      ..5...
      ..5...
      .52...
      22522.
    ]],
    answer = "b2 b2",
  },
  {
    tip = "Against a rival, a combo drops a rock. The bigger, the wider.",
    goal = "combo",
    size = 8,
    blocks = [[
      .14...
      .14...
      1411..
      1414..
    ]],
    answer = "b1 b2",
  },
  {
    tip = "Two columns of five. Save the middle for last.",
    goal = "combo",
    size = 10,
    blocks = [[
      42....
      24....
      24....
      42....
      442.4.
    ]],
    answer = "b1 a4 a3",
  },
}
