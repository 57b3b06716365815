-- Chains that need a swap while blocks are clearing. None can be solved without one.

---@type Puzzle[]
return {
  {
    tip = "You can swap while blocks flash. Match the rings, then slide a star on top.",
    goal = "chain",
    size = 2,
    blocks = [[
      ..42..
      4.422.
    ]],
    answer = "b1 c2@1",
  },
  {
    tip = "Flashing blocks still bear weight. Set a star on the fish.",
    goal = "chain",
    size = 2,
    blocks = [[
      ....2.
      ..2.3.
      .53.32
    ]],
    answer = "d1 c2@1",
  },
  {
    tip = "Match the jellies. Then which block should fall in their place?",
    goal = "chain",
    size = 2,
    blocks = [[
      ...32.
      .5.32.
      .3.551
    ]],
    answer = "b2 c2@1",
  },
  {
    tip = "A match can be a bridge. Walk a block on to it.",
    goal = "chain",
    size = 2,
    blocks = [[
      ....2.
      ....1.
      ....5.
      ..5.5.
      122.24
    ]],
    answer = "d1 d2@1",
  },
  {
    tip = "Any link will do for this. Wait for the second.",
    goal = "chain",
    size = 3,
    blocks = [[
      ..4344
      .35355
    ]],
    answer = "c1 c2@2",
  },
  {
    tip = "Too early, and the swap spoils the first match. Make it after.",
    goal = "chain",
    size = 3,
    blocks = [[
      ..42..
      ..332.
      342442
    ]],
    answer = "b1 a1@1",
  },
  {
    tip = "Prepare what you can first. Leave just one swap for the flash.",
    goal = "chain",
    size = 2,
    blocks = [[
      ..2...
      ..42..
      .55152
    ]],
    answer = "b2 d1 e1@1",
  },
  {
    tip = "A swap in each flash keeps a chain alive.",
    goal = "chain",
    size = 3,
    blocks = [[
      .4433.
      .35455
    ]],
    answer = "c1 b1@1 a1@2",
  },
  {
    tip = "The first two links come free. Be ready for the third.",
    goal = "chain",
    size = 4,
    blocks = [[
      4.....
      5.....
      1.4...
      314.3.
      15533.
    ]],
    answer = "a2 b2@2",
  },
  {
    tip = "Move the frame into place while you wait.",
    goal = "chain",
    size = 4,
    blocks = [[
      ..331.
      ..1223
      .14244
    ]],
    answer = "c1 d2@2 c2@3",
  },
}
