-- The campaign's boards, each with a shortest way to clear it, which sets its par. 1 is a berry, 2 a
-- banana, 3 a bunch of grapes, 4 a pear, 5 an orange and 6 a fish. tests/campaign.lua proves them.

---@type Puzzle[]
return {
  -- Monday: every count is a multiple of three.
  {
    "112122",
    "31r",
    says = "Line up three to sell them. Pick the banana up with Ⓐ, then press → to swap it. Or just drag it.",
    isGuided = true,
  },
  { "454 545", "21d", says = "Swaps go up and down too. Sell everything to clear the board." },
  {
    "6.. 3.. 3.. 636",
    "14r",
    says = "When a line goes, the rest fall. If they make a new line, that is a combo.",
  },
  { "55.5", "41l", says = "A piece can slide into a gap.", isGuided = true },
  {
    "224424",
    "51l 41l",
    says = "A swap need not make a line. This board takes two, so its par is 2.",
  },
  {
    ".3611 66133",
    "32u 22r",
    says = "Clear a board for one ★, on par for another, and with no hint for a third.",
  },
  {
    ".1.. 1552 5221",
    "43u 43l",
    says = "The tags below count what is left. Nothing new ever comes.",
  },
  {
    "1.6.. 61535 16353",
    "12r 31l 43u",
    says = "Ⓑ takes a swap back. It is free, so try things.",
  },
  { "3553 3353 2322", "13r 33r 43u", says = "Six bunches make two lines of three. Which first?" },
  { "21455 21144 12511", "13r 33l 23r" },

  -- Tuesday: a four or a five on every board.
  {
    ".535 3353",
    "32u",
    says = "Count the bunches: four! Sell three, and one is left for ever. Line up all four.",
  },
  {
    ".23. 6366 2623",
    "23u 23u",
    says = "A tag with a ! must go all at once. Find the row with one gap, and fill that.",
  },
  {
    "66.4. 44644",
    "41l 32u",
    says = "Five pears. A line of three or four would leave some over. Set up the five first.",
  },
  {
    ".4.. .433 4344",
    "13r 13r",
    says = "Five can go round a corner, too: two lines that share a piece.",
  },
  { ".525. .256. 26626", "43u 33u", says = "Two fours. Neither may go as a three." },
  {
    "..63. 46344 64463",
    "23u 33u 33u",
    says = "Look before you take an easy three. What does its tag say?",
  },
  { "5344. 32522 35254", "11r 21l 33u" },
  { "..51. .315. 13225 31332", "14r 34u 14r" },
  { "6.22.2 644344 363342", "43r 13r 43u 63l" },
  {
    "3.31.. 441211 422622 366366",
    "44u 44u 14r 34u",
    says = "Two fives and two fours. Only the pears go as a three.",
  },

  -- Wednesday: sixes, sevens and eights.
  {
    ".4.. 4544 4455",
    "21l 23u",
    says = "Six pears are 3+3. Sell four of them, and two are stranded.",
  },
  {
    ".14. 1411 1411",
    "12r 23u",
    says = "Seven are 3+4. Either may go first, but one line must be a four.",
  },
  {
    ".411. 41411 22121",
    "33r 23u 53l",
    says = "Once three of the seven have gone, the other four must go together.",
  },
  {
    "1133. 33133 22323",
    "32u 33r 43l",
    says = "Eight are 3+5, or 4+4. Sell three, and you owe a five.",
  },
  {
    "44524 55252 22422",
    "41r 33u 33u",
    says = "The top line tells you how the piece under the cursor splits.",
  },
  {
    ".262. .622. 62655 22656",
    "23u 34r 34u 24r",
    says = "Take the long line while there are still pieces to stand on.",
  },
  {
    ".425. 4422. 22542 55225",
    "43r 34u 54l 24r",
    says = "An eight, a five and a four. Plan each before you start.",
  },
  { "43342 34235 44335 43452", "24u 13r 44r 24r" },
  { ".4.44. 544112 455141 115242", "13r 53u 64l 34r 14r" },
  { "63626. 362322 622122 611611", "12r 22l 32r 44u 44u" },

  -- Thursday: par takes a combo of three matches or more.
  { ".55. .645 4466", "23u", says = "One swap can sell the lot. See what will fall where." },
  {
    "..6.. .636. .344. 13114",
    "14r",
    says = "Each match of a combo pays more than the last. One swap again!",
  },
  {
    "..4.. .626. .4654 22545",
    "33u 44u",
    says = "Sometimes a combo needs something cleared out of its way first.",
  },
  { "2...2 5.2.1 45412 52241", "43r 13r", says = "Low swaps move more pieces than high ones." },
  { "..144. .1422. 145662 552622", "34u 34r" },
  {
    "5.3.4 3.2.3 32664 24346 35454",
    "35u 35r 53u",
    says = "A combo can strand things too. Count what it sells.",
  },
  { "1...6 1.332 51652 13365 33532", "13r 35u 35u" },
  { ".1162. .23233 133246 366464", "32r 54u 44u" },
  { "6635. 31255 26513 61665 63235", "13r 33r 53u 23r" },
  { "5.33.6 3.6432 351466 115622 342262", "34u 25u 33r 45u" },

  -- Friday: every swap must match, from here on.
  {
    "2364 4436 3226",
    "31r 32u 13u",
    says = "From today every swap must make a line. The order is everything.",
  },
  {
    "22612 61122 52556",
    "13r 12r 43r 43u",
    says = "I will say when there is no way left. Undo, and try another order.",
  },
  {
    "4542 3454 3442 5342",
    "14r 14r 32r 42l",
    says = "A slide is fine if it makes a line once it has landed.",
  },
  {
    ".545. 23344 42355 23433",
    "13r 23r 32u 44l",
    says = "A lone piece at the side needs friends. Sell it while it has some.",
  },
  { "46466 42634 33634 42266", "31r 41r 43l 24l 44l" },
  { ".3..6. 232464 344644 323443", "43r 12r 23r 54r 34r" },
  { "3.1.3 344.3 45441 34551 55453", "23u 24l 35r 54l 15r" },
  { "615566 153522 155256 336363", "11r 22u 43u 54r 34u 54l" },
  { "251132 311552 132321 325113", "13r 34u 53r 34u 34u 44u" },
  { "51132 53343 45332 32442 24124", "42u 25u 14r 13r 35r 25r" },

  -- Saturday.
  {
    "43233 31262 31142 13116 34226",
    "14u 24u 43r 44l 45l 25r",
    says = "A full crate! Watch the kinds that have fewest.",
  },
  { "36244 35524 63425 33466 56354", "14u 25r 35u 32r 55u 33u" },
  { "3636116 2323141 2612462 3231466", "14r 62u 63r 53r 54r 54u 24r" },
  { ".214.. 122114 611556 465644 616164", "14r 34u 33u 63u 35u 25r" },
  { "3.62.6 325632 626153 361223 661565", "24u 52r 24r 35u 35u 55u 25r" },
  { "523152 356625 523636 531312 266561", "12r 44u 53r 23r 45u 45u 63u" },
  { "..261.. 22563.4 6265564 2443531 2415654", "33u 13r 55u 55u 74l 35r 25l" },
  { "122143 616364 663441 124114 622626", "45r 53r 45r 15u 24r 65l 15r" },
  { "..4545. 3561411 4334611 5331354 5163141", "13u 13r 45u 25r 45u 45r 65u 55r" },
  { "6355.64 6326154 5221141 2632264 5165515", "14u 14r 24r 34u 63r 54r 45u 25r" },

  -- Sunday.
  {
    "562441 155624 616551 512516 554644",
    "12r 14u 35r 35r 35r 45u 55r",
    says = "The last day. Everything must go!",
  },
  { "..5255. 1152533 4626365 6312422 6423254 3434655", "13r 24u 36u 55u 65r 46u 33r 34r 56u 66u" },
  { ".14561. 1624631 5516531 2251242 6465432", "34u 34u 43r 24u 25u 65u 64r 43u" },
  { "..53.2 256543 162324 213661 266431 631313", "16u 14u 34u 56r 34r 26u 56u 36u" },
  { "2466235 2453152 4566225 6624632 2541411", "13r 45u 15u 63r 64r 44r 55u 55u" },
  { "662365 225211 553116 621554 311346 212246", "33u 54r 45r 26u 25u 54r 46u 16r 46u" },
  { "4.635.5 3651446 3616456 2145164 3432344 3321513", "15u 25u 36u 36u 16r 56u 66u 66r 56u" },
  { "616243 564522 545262 146113 451656 662423", "22r 35u 15r 36u 44u 55u 64u 46u 26r" },
  { "..621.. 3656644 6543121 2625224 6332532 6434355", "14r 32u 45u 26u 56u 36u 64r 36u 46r" },
  { "1343542 5665365 2451664 2143646 4532254 2336324", "16u 54r 64r 66u 34r 35u 46u 46u 36u 46u" },
}
