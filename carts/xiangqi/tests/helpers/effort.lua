-- How much of the long checks to run. The figures in brackets run them whole, in about five
-- minutes: give `cairn test` the option --time-limit 1200.
return {
  PERFT_EVERY = 12, -- every nth position is counted to depth 3, and the rest to depth 2 [1]
  START_DEPTH = 3, -- [4]
  TOP_RIVAL = 2, -- the last that plays the one below [5]
  MATCH_ROUNDS = 3, -- games in each such match, each from its own seed [10]
  CHALLENGES_WON = 0, -- how many of them the Captain plays out [10]
  RANDOM_FRAMES = 600, -- [100000]
}
