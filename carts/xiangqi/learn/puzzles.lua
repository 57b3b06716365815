-- The puzzles. In each, Red has exactly one first move that wins in so many moves, and none that
-- wins sooner; tests/puzzles.lua proves it.

---@class Puzzle: Exercise
---@field name string

---@type Puzzle[]
local puzzles = {}

local function add(mateIn, name, fen, key, tip)
  local goal = mateIn == 1 and "Red wins in one move." or ("Red wins in %d moves."):format(mateIn)
  local words = goal .. "\n" .. (tip or "")
  puzzles[#puzzles + 1] = { name = name, fen = fen, mateIn = mateIn, key = key, text = words }
end

add(
  1,
  "Along the rank",
  "3a3R1/2N1k4/9/9/r8/9/9/4B4/4A4/3K5",
  "h9h8",
  "A chariot needs a clear line."
)
add(
  1,
  "The open file",
  "3a1k3/9/8b/6P2/4R4/2R6/9/4r3p/4A4/4K4",
  "c4f4",
  "See where the general can step."
)
add(1, "Horse at the gate", "3ak4/4a4/b3P4/3N1R3/9/2n6/9/9/9/4K4", "d6c8", "Mind the horse's leg.")
add(
  1,
  "Double cannons",
  "3k2C2/9/3n3C1/3PN4/9/3r5/9/9/4A4/4K4",
  "h7h9",
  "One cannon screens the other."
)
add(1, "Smothered", "3ak4/1P2a4/8b/9/2C6/9/1p7/9/4A4/3K5", "c5c9", "His own guard is your screen.")
add(1, "Two horses", "5a3/4ak3/4P3b/5N3/5N3/9/2C2c3/4B4/9/4K4", "f6h7", "Only one check is mate.")
add(
  1,
  "Borrowed screen",
  "4Ncb2/3ka4/2Pa5/5C3/9/3R5/9/7p1/2n1A4/3K5",
  "f6d6",
  "Count the pieces between."
)
add(
  1,
  "The side door",
  "2Ca1a1n1/4k4/4b1r1b/3R5/4N4/9/9/4B4/4A4/3K5",
  "d6d8",
  "The horse protects from afar."
)
add(1, "Break in", "2ba1k3/5N3/3RbP3/5c1r1/9/3n3C1/9/9/4A4/3K5", "d7d9", "A guard can be taken.")
add(
  1,
  "Crossfire",
  "2b3C2/2c1ak3/5a2P/6P2/6C2/9/3p5/2n6/9/5K3",
  "g5f5",
  "Find the check with no block."
)

add(2, "Bait", "3a5/5k3/9/5P3/9/9/9/4R4/9/4K4", "f6f7", "Give a piece to draw him out.")
add(2, "Twin chariots", "9/3k5/3aR4/9/6b2/9/5R3/9/9/4K4", "e7d7", "You only need one of them.")
add(2, "Herding", "4kaR2/9/N8/9/9/9/r8/9/9/3K5", "a7c8", "Drive him off the back rank.")
add(
  2,
  "Battering ram",
  "4k4/4c4/2R1b4/9/2R6/9/6r2/9/9/5K3",
  "c7c9",
  "Black threatens too: keep checking."
)
add(
  2,
  "Lure the guard",
  "5k3/4a1P2/3NR4/9/9/9/9/9/2p1p4/3K5",
  "e7f7",
  "Make a guard stand in the way."
)
add(2, "No way up", "2b6/3Nak3/3R3R1/9/r8/9/9/9/2p6/3K5", "d7f7")
add(2, "A horse for a file", "9/1N2ak3/9/9/6b2/9/9/8R/9/4K4", "b8d9")
add(2, "Poisoned cannon", "4kC3/4a4/5a3/3N5/9/9/9/C8/9/3K5", "d6c8")
add(2, "The soldier's wall", "5a3/3Ck4/5P3/9/2R6/6r2/9/9/9/5K3", "f7f8")
add(2, "One step too far", "3k5/3N5/9/2NP5/9/9/9/9/5p2r/4K4", "c6b8")
add(2, "Uncovered", "4ka3/5N3/2Ra1N2b/8r/9/9/9/9/9/5K3", "f8d9")
add(
  2,
  "Two at once",
  "4k4/9/3a5/4N4/9/5R3/5C3/r8/3p5/4K4",
  "f4f9",
  "A double check cannot be blocked."
)
add(2, "A quiet step", "1c1k5/6P2/4P4/9/9/9/9/7R1/9/5K3", "e7e8", "The first move is not a check.")
add(2, "Patience", "3k5/5R3/N4a3/9/C1b3b2/9/9/3pB4/9/5K3", "a7b9", "The first move is not a check.")

add(3, "Up the middle", "2b2a3/4k4/5a3/9/5RR2/2r6/9/9/9/3K5", "f5e5")
add(3, "Pinned in place", "6R2/3ka4/5a3/9/9/9/9/5R3/3c5/4K4", "f2d2")
add(3, "The cannon's price", "3Ck1r2/4a4/9/3N5/9/9/2R6/4p4/9/4K4", "d6c8")
add(3, "Clear the road", "2b1ka3/3Ra4/9/1N7/4R4/9/9/2n6/6r2/4K4", "d8d9")
add(3, "Come hither", "3kN4/4a4/3Pb4/9/9/2R6/r3r4/9/9/3K5", "d7d8")
add(3, "The decoy", "3kca3/9/9/9/2rN5/9/R8/3p5/9/3K5", "d5c7")
add(3, "Last shot", "9/4ak3/9/3R5/4cNb2/9/4C4/2r6/9/5K3", "d6f6")
add(3, "Out of doors", "3a1R3/4k4/5a3/9/2b1N4/9/9/r2R5/3p5/4K4", "d2d8")
add(3, "There and back", "5k3/4NN3/4Ra3/9/3R5/9/9/4C2r1/2n6/5K3", "d5d9")
add(3, "Two for one", "4Ckr2/9/b2a5/9/5N3/5R3/9/5R3/r8/5K3", "f5g7")
add(3, "Dancing horses", "2N2k3/4aC3/9/6N2/9/3R5/9/9/r4r3/4K4", "d4d9")
add(3, "A trail of crumbs", "3Ck4/3N1P3/5a3/5P3/1N7/2R6/9/4r4/9/5K3", "f8f9")
add(3, "The humblest wins", "4ka3/4CN3/9/5P3/5N3/2R6/9/4r4/6n2/3K5", "c4c9")
add(3, "Mountain path", "1r1a5/4k4/4ba3/2P2N3/9/8R/3R5/3C5/r8/3K5", "d3d8")
add(3, "The long fuse", "3ak4/1P1RN4/1N7/9/6r2/C8/9/4p4/9/4K4", "a4a9")
add(3, "Burnt bridges", "2rNk4/3Ca4/3Rb3N/9/9/9/9/3R5/3p5/4K4", "i7g8")
add(
  3,
  "Step back to leap",
  "4ka1N1/3R5/4Pa3/4P4/2b6/9/4p4/4B4/9/5K3",
  "h9i7",
  "The first move is not a check."
)

add(4, "Round the palace", "4k4/9/3a5/8N/5R3/6R2/4r4/9/9/3K5", "g4g9")
add(4, "The long march", "4Na3/4k4/9/4P4/1r7/8R/9/9/6r2/4K4", "e6e7")
add(4, "The escort", "4kN3/7R1/3Pb4/3R5/9/4r4/6r2/9/4A4/4K4", "h8e8")
add(4, "Empty hall", "4kCN2/3Pa4/6R2/9/3r5/9/9/2n6/9/4K4", "g9f7")
add(4, "Three gifts", "5r3/3Nk4/2Na5/3P5/5R3/9/2R6/8r/9/5K3", "c3e3")
add(4, "Spend it all", "4ka3/3R5/1r1N1a3/9/2bR2C2/9/9/9/8r/3K5", "d5e5")
add(4, "The last chariot", "2bak4/4CP1N1/9/9/5R3/4r4/4r2R1/9/9/3K5", "f8f9")

return puzzles
