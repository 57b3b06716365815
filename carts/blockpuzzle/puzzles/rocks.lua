-- Reaching rocks, breaking them, and chaining through what comes out.

---@type Puzzle[]
return {
  {
    tip = "Rivals drop rocks on you. A match that touches one breaks it into blocks.",
    goal = "break",
    blocks = [[
      .AAAA.
      .11.1.
    ]],
    fossils = "2345",
    answer = "d1",
  },
  {
    tip = "A break spreads to every rock that touches.",
    goal = "break",
    blocks = [[
      .BBB..
      ...AAA
      3.2.22
    ]],
    fossils = "451 135",
    answer = "c1",
  },
  {
    tip = "A match beside a rock is as good as one beneath it.",
    goal = "break",
    blocks = [[
      .4....
      .4AAA.
      255432
    ]],
    fossils = "531",
    answer = "c1 b1",
  },
  {
    tip = "No match can touch the top rock. It does not need to.",
    goal = "break",
    blocks = [[
      BBBB..
      ..AAAA
      ...4..
      ...141
      .24154
    ]],
    fossils = "3532 1515",
    answer = "c1 d2",
  },
  {
    tip = "Blocks from a rock carry your chain on. Here, fossils show what is inside.",
    goal = "chain",
    size = 2,
    blocks = [[
      AAA...
      33535.
    ]],
    fossils = "115",
    answer = "c1",
  },
  {
    tip = "Break it, then clear up what comes out.",
    goal = "clear",
    blocks = [[
      5AAA..
      3353.4
    ]],
    fossils = "544",
    answer = "c1 c1 d1",
  },
  {
    tip = "A rock on a tower is hard to reach. Build a match up to it.",
    goal = "break",
    blocks = [[
      AAAA..
      .5....
      .3..2.
      .22.5.
      .5221.
    ]],
    fossils = "5141",
    answer = "a2 c2 d3",
  },
  {
    tip = "Read the fossils, and arrange the floor to suit them.",
    goal = "chain",
    size = 3,
    blocks = [[
      .AAA..
      153353
    ]],
    fossils = "115",
    answer = "d1 c1",
  },
  {
    tip = "A rock takes a while to open. Use the time to make a link.",
    goal = "chain",
    size = 2,
    blocks = [[
      ..AAAA
      ..1511
    ]],
    fossils = "5511",
    answer = "c1 b1@1",
  },
  {
    tip = "What stands on a rock comes down with its pieces.",
    goal = "clear",
    blocks = [[
      .331..
      .AAA4.
      55434.
    ]],
    fossils = "115",
    answer = "c1 e1 c1",
  },
}
