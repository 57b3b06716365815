-- Swapping, dropping and carrying, and the order to do them in.

---@type Puzzle[]
return {
  {
    tip = "Line up three. Arrows move the frame and Ⓐ swaps, or just drag a block.",
    goal = "clear",
    blocks = [[
      .11.1.
    ]],
    answer = "d1",
  },
  {
    tip = "Swap a block off a ledge and it falls.",
    goal = "clear",
    blocks = [[
      ..3...
      .33...
    ]],
    answer = "c2",
  },
  {
    tip = "Columns count too. Pull a block out, and those above it drop.",
    goal = "clear",
    blocks = [[
      ..4...
      ..4...
      ..5...
      ..4.55
    ]],
    answer = "c2",
  },
  {
    tip = "To carry a block, swap, move along with it, and swap again.",
    goal = "clear",
    blocks = [[
      2..22.
    ]],
    answer = "a1 b1",
  },
  {
    tip = "When blocks vanish, those above them fall. Ⓑ takes a swap back.",
    goal = "clear",
    blocks = [[
      .11...
      .4414.
    ]],
    answer = "d1 d1",
  },
  {
    tip = "A swap need not match. It can prepare the next one.",
    goal = "clear",
    blocks = [[
      .....5
      ....25
      ...522
    ]],
    answer = "d1 e1 e1",
  },
  {
    tip = "One place can serve again and again.",
    goal = "clear",
    blocks = [[
      ....2.
      ..2211
      ..3133
    ]],
    answer = "c1 c1 c1",
  },
  {
    tip = "Use a ledge before you clear it away.",
    goal = "clear",
    blocks = [[
      ...1..
      .2.2..
      12.1..
    ]],
    answer = "a1 c3 c1",
  },
  {
    tip = "Make the easy match, and see where that leaves the rest.",
    goal = "clear",
    blocks = [[
      ....3.
      31311.
    ]],
    answer = "b1 d1 c1",
  },
  {
    tip = "Six rings are two matches. Leave none behind.",
    goal = "clear",
    blocks = [[
      4..1..
      4..41.
      14.44.
    ]],
    answer = "a1 c1 b1",
  },
}
