-- All of the lessons together.

---@type Puzzle[]
return {
  {
    tip = "No more lessons: these ten use all that you know.",
    goal = "clear",
    blocks = [[
      ..1..2
      .441.2
      343123
    ]],
    answer = "a1 e1 d1",
  },
  {
    tip = "Nine at a stroke.",
    goal = "combo",
    size = 9,
    blocks = [[
      ..4...
      .24...
      .42...
      .432..
      22455.
    ]],
    answer = "c2 b2 b3",
  },
  {
    tip = "Three swaps, and then hands off.",
    goal = "clear",
    blocks = [[
      ....1.
      ....3.
      ..1.5.
      ..541.
      434353
    ]],
    answer = "b1 c2 d2",
  },
  {
    tip = "The way in is not where the work is.",
    goal = "chain",
    size = 4,
    blocks = [[
      .....2
      .....3
      ..AAA3
      141232
    ]],
    fossils = "144",
    answer = "b1 e1",
  },
  {
    tip = "Take the tower down from both ends.",
    goal = "clear",
    blocks = [[
      .1....
      .4....
      .2....
      .4....
      .41...
      .21...
      .22...
    ]],
    answer = "c1 a1 b6 b4",
  },
  {
    tip = "Five links, and two of them on the move.",
    goal = "chain",
    size = 5,
    blocks = [[
      ..1...
      ..2...
      .1552.
      .3532.
      41443.
    ]],
    answer = "a1 b2@1 d2@3",
  },
  {
    tip = "Count each kind, fossils and all.",
    goal = "clear",
    blocks = [[
      .34...
      .3AAA.
      553514
    ]],
    fossils = "114",
    answer = "b1 a1 c1",
  },
  {
    tip = "Six fish make two links.",
    goal = "chain",
    size = 6,
    blocks = [[
      ...1..
      ..341.
      ..153.
      .45253
      243233
    ]],
    answer = "a1 c4 c1",
  },
  {
    tip = "Four swaps. Keep the rings together.",
    goal = "clear",
    blocks = [[
      ..2...
      ..2...
      ..3...
      ..3...
      5455..
      2434.4
    ]],
    answer = "b2 c2 b1 d1",
  },
  {
    tip = "The great upwelling. Every block has its part.",
    goal = "chain",
    size = 8,
    blocks = [[
      .1....
      44.5..
      23.4..
      3515..
      5242..
      1242..
      34552.
    ]],
    answer = "a5 c6 d1",
  },
}
