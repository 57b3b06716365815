-- The lessons. Each is won by clearing every row of stone (#) with the pieces that it deals; o is
-- old glass, which may stay. A step of an answer is a piece, its facing, the column of its box, the
-- height of the box's top, and the T-spin that it makes, if any.

---@class Lesson: Mode
---@field tip string
---@field needs? "hold"|"tuck"|"spin"|"half" the tests prove that it cannot be won without this
---@field answer string

---@type Lesson[]
return {
  {
    name = "First light",
    tip = "Move with ← → and drop with {drop}.",
    deal = "O",
    answer = "O 0 8 2",
    picture = [[
      #######..#
      #######..#
    ]],
  },
  {
    name = "Turn",
    tip = "Ⓐ turns left and Ⓑ turns right.",
    deal = "T",
    answer = "T 2 2 3",
    picture = [[
      #...######
      ##.#######
    ]],
  },
  {
    name = "Quad",
    tip = "Four rows at once score the most.",
    deal = "I",
    answer = "I 1 8 4",
    picture = [[
      #########.
      #########.
      #########.
      #########.
    ]],
  },
  {
    name = "Two to go",
    tip = "NEXT shows the piece to come.",
    deal = "JJ",
    answer = "J 0 2 2, J 2 3 3",
    picture = [[
      #....#####
      #....#####
    ]],
  },
  {
    name = "Hold",
    tip = "Ⓧ puts a piece by for later.",
    deal = "LT",
    needs = "hold",
    answer = "T 1 5 3, L 2 7 3",
    picture = [[
      #####....#
      #####..###
      #####..###
    ]],
  },
  {
    name = "Tuck",
    tip = "Lower it with ↓, then slide it under.",
    deal = "OO",
    needs = "tuck",
    answer = "O 0 1 2, O 0 3 2",
    picture = [[
      oo........
      ....######
      ....######
    ]],
  },
  {
    name = "Fit three",
    tip = "Look at all three before you drop one.",
    deal = "LIO",
    answer = "I 0 4 3, L 2 6 3, O 0 4 2",
    picture = [[
      ###.....##
      ###....###
      ###...####
    ]],
  },
  {
    name = "T-spin",
    tip = "Stand it up, lower it with ↓, and turn it in.",
    deal = "T",
    needs = "spin",
    answer = "T 2 4 3 full",
    picture = [[
      oooo......
      ###...####
      ####.#####
    ]],
  },
  {
    name = "Combo",
    tip = "Clear rows with every piece for a combo.",
    deal = "ZTL",
    answer = "Z 3 4 3, T 1 3 4, L 3 4 3",
    picture = [[
      ###..#####
      ###..#####
      ###..#####
      ###..#####
      ###..#####
      ###..#####
    ]],
  },
  {
    name = "S-spin",
    tip = "Stand it in the gap, then turn it again.",
    deal = "S",
    needs = "spin",
    answer = "S 2 4 3",
    picture = [[
      ####..####
      ###..#####
    ]],
  },
  {
    name = "Z-spin",
    tip = "The same, the other way round.",
    deal = "Z",
    needs = "spin",
    answer = "Z 2 5 3",
    picture = [[
      ####..####
      #####..###
    ]],
  },
  {
    name = "Half turn",
    tip = "Lower it upside down. Press Ⓐ and Ⓑ together.",
    deal = "J",
    needs = "half",
    answer = "J 3 4 3",
    picture = [[
      ooo....ooo
      ####.#####
      ####.#####
      ###..#####
    ]],
  },
  {
    name = "Out of order",
    tip = "The first piece need not go first.",
    deal = "TLJ",
    needs = "hold",
    answer = "T 1 1 4, J 1 3 3, L 2 3 3",
    picture = [[
      #....#####
      #....#####
      #...######
      ###.######
    ]],
  },
  {
    name = "L-spin",
    tip = "Put its long end in the gap, and turn.",
    deal = "L",
    needs = "spin",
    answer = "L 0 4 2",
    picture = [[
      #####.####
      ###...####
    ]],
  },
  {
    name = "Lancet",
    tip = "Rows that clear make room.",
    deal = "JLT",
    answer = "L 0 7 3, T 1 4 3, J 2 6 3",
    picture = [[
      ####.....#
      ####.....#
      ####.##.##
    ]],
  },
  {
    name = "T-spin triple",
    tip = "Slide it under the roof, then turn it down.",
    deal = "T",
    needs = "spin",
    answer = "T 1 2 3 full",
    picture = [[
      ooo.......
      oo........
      ##.#######
      ##..######
      ##.#######
    ]],
  },
  {
    name = "Trefoil",
    tip = "Find the place for the last piece first.",
    deal = "SLZI",
    answer = "S 0 4 2, L 2 4 3, Z 1 6 3, I 0 4 2",
    picture = [[
      ###.....##
      ###.....##
      ###....###
      ###..#####
    ]],
  },
  {
    name = "I-spin",
    tip = "Even the long one can turn into a gap.",
    deal = "I",
    needs = "spin",
    answer = "I 2 4 3",
    picture = [[
      oooo...ooo
      ###....###
    ]],
  },
  {
    name = "Hook",
    tip = "One of the three has to spin.",
    deal = "TIS",
    needs = "spin",
    answer = "T 3 8 4, S 3 7 3, I 0 5 2",
    picture = [[
      ####.....#
      ######...#
      ######...#
      #######.##
    ]],
  },
  {
    name = "Transom",
    tip = "Keep the rest of the gap in one piece.",
    deal = "OSLJ",
    answer = "O 0 5 2, S 0 3 3, L 3 2 3, J 2 4 3",
    picture = [[
      #.....####
      ##....####
      ##....####
      ##.#..####
    ]],
  },
  {
    name = "Stair",
    tip = "A piece may stick out, if rows clear under it.",
    deal = "TZSI",
    answer = "Z 1 8 4, S 0 8 5, I 1 6 4, T 2 8 3",
    picture = [[
      #######...
      #######...
      #######...
      #######...
      #######..#
      #######..#
    ]],
  },
  {
    name = "Belfry",
    tip = "Three columns, and five pieces.",
    deal = "JLIOS",
    answer = "J 2 8 3, I 1 6 4, O 0 9 2, S 1 7 3, L 3 9 3",
    picture = [[
      #######...
      #######...
      #######...
      #######...
      #######...
      #######...
      #######.#.
    ]],
  },
  {
    name = "Tracery",
    tip = "There is only one way.",
    deal = "OJTZS",
    answer = "O 0 4 2, T 1 2 4, Z 0 4 4, S 1 6 3, J 2 6 3",
    picture = [[
      ##......##
      ##......##
      ##...#..##
      ###..##.##
    ]],
  },
  {
    name = "Rose window",
    tip = "Six pieces, and not a cell to spare.",
    deal = "LZTSOJ",
    answer = "L 1 0 4, Z 0 3 3, T 3 6 3, S 0 5 3, J 1 1 3, O 0 4 2",
    picture = [[
      .......###
      .......###
      ..#....###
      #.#..#.###
    ]],
  },
}
