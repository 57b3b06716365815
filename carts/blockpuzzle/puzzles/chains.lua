-- Chains that are set up first and then run by themselves.

---@type Puzzle[]
return {
  {
    tip = "When blocks fall from a match into another, that is a chain.",
    goal = "chain",
    size = 2,
    blocks = [[
      ..2...
      11212.
    ]],
    answer = "c1",
  },
  {
    tip = "A column that clears drops its load by three.",
    goal = "chain",
    size = 2,
    blocks = [[
      ..3...
      ..1...
      ..1...
      .1233.
    ]],
    answer = "b1",
  },
  {
    tip = "A row that clears drops its load by one. Look for a step.",
    goal = "chain",
    size = 2,
    blocks = [[
      ..53..
      ..223.
      54244.
    ]],
    answer = "b1",
  },
  {
    tip = "Each link is worth more than the last. Find the first.",
    goal = "chain",
    size = 3,
    blocks = [[
      ..2...
      .211..
      52551.
    ]],
    answer = "a1",
  },
  {
    tip = "Set the second link up before you start the first.",
    goal = "chain",
    size = 2,
    blocks = [[
      ..4...
      1.5.5.
      4.3353
    ]],
    answer = "c2 e1",
  },
  {
    tip = "Picture the bottom row gone. Which block is out of place?",
    goal = "chain",
    size = 3,
    blocks = [[
      ..2...
      2215..
      5511..
    ]],
    answer = "d1 c1",
  },
  {
    tip = "Against a rival, a chain drops one big rock. Follow the stairs.",
    goal = "chain",
    size = 4,
    blocks = [[
      ..5...
      ..233.
      55122.
      14144.
    ]],
    answer = "b1",
  },
  {
    tip = "The top of a chain needs work too.",
    goal = "clear",
    blocks = [[
      ...2..
      ..225.
      ..115.
      141445
    ]],
    answer = "d3 b1",
  },
  {
    tip = "Work backwards: what must fall to finish the fish?",
    goal = "chain",
    size = 4,
    blocks = [[
      .33...
      .55...
      1315.3
      2122.3
    ]],
    answer = "a2 a1",
  },
  {
    tip = "Five kinds, five links. Mend each floor, then start it.",
    goal = "chain",
    size = 5,
    blocks = [[
      ..23..
      ..123.
      .4112.
      554453
    ]],
    answer = "d1 b2 c1",
  },
}
