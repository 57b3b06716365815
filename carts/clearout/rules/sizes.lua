-- The sizes of board, and board numbers. A number has six digits, of which the first is the size,
-- and the maker builds the same board from it every time. What players share is a challenge, which
-- gives the rule too: for strict swaps the first digit is five more, and 10 is written as 0.

local PER_SIZE = 100000
local CHALLENGES = 10 * PER_SIZE
local STRICT = CHALLENGES // 2

---@class Size
---@field name? string
---@field width integer
---@field height integer
---@field kinds? integer how many kinds of piece the maker uses

local sizes = { DIGITS = 6 }

---@type Size[]
sizes.ALL = {
  { name = "5x5", width = 5, height = 5, kinds = 5 },
  { name = "6x6", width = 6, height = 6, kinds = 5 },
  { name = "7x6", width = 7, height = 6, kinds = 6 },
  { name = "8x7", width = 8, height = 7, kinds = 6 },
  { name = "8x8", width = 8, height = 8, kinds = 6 },
}

---@param number integer
---@return Size? size nil if no board has that number
---@return integer index its place in ALL
function sizes.of(number)
  local index = number // PER_SIZE
  return sizes.ALL[index], index
end

---@param number integer
---@param isStrict boolean
---@return integer challenge
function sizes.toChallenge(number, isStrict)
  return (number + (isStrict and STRICT or 0)) % CHALLENGES
end

---@param challenge integer
---@return integer? number nil if it has more than six digits
---@return boolean isStrict
function sizes.fromChallenge(challenge)
  if challenge < 0 or challenge >= CHALLENGES then return nil, false end
  if sizes.of(challenge) then return challenge, false end
  return (challenge + STRICT) % CHALLENGES, true
end

---@param index integer a place in ALL
---@param isStrict boolean
---@return integer challenge
function sizes.randomChallenge(index, isStrict)
  return sizes.toChallenge(index * PER_SIZE + math.random(0, PER_SIZE - 1), isStrict)
end

---@param challenge integer
---@return string such as "#012345"
function sizes.format(challenge)
  return ("#%06d"):format(challenge)
end

return sizes
