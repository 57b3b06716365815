-- What a position is worth without looking ahead. A chariot is about 900.
--
-- Each piece scores for its kind, its square and what it reaches. The pieces near the enemy's
-- palace also add up to a pressure, which is worth more against a general who has lost his guards.
-- Every term has an early and a late weight, which are blended as pieces leave the board.
local board = require "rules.board"
local moves = require "rules.moves"
local position = require "rules.position"
local weights = require "computer.weights"

local RED, BLACK, STRIDE = board.RED, board.BLACK, board.STRIDE
local ADVISOR, ELEPHANT, HORSE = board.ADVISOR, board.ELEPHANT, board.HORSE
local CHARIOT, CANNON, SOLDIER = board.CHARIOT, board.CANNON, board.SOLDIER
local STRAIGHT, ACROSS, count = moves.STRAIGHT, moves.ACROSS, position.count
local WORTH, PRESSURE, DANGER = weights.WORTH, weights.PRESSURE, weights.DANGER
local CONTACT, MOBILITY, AIM = weights.CONTACT, weights.MOBILITY, weights.AIM
local UNIT = weights.UNIT

local FULL_PHASE = 16 -- a chariot counts 2, and a horse or cannon 1
local HOMES = { [RED] = board.named("e0"), [BLACK] = board.named("e9") }
local GUARDS_HOLD = { [0] = 0, 2, 5, 6, 8 } -- the force that so many guards can keep out
local OVERWHELMING = 14 -- a force that nothing keeps out for certain

---@class Balance what follows from the material alone; each table is by side
---@field phase integer from FULL_PHASE down to 0
---@field bonus integer for Red
---@field exposure table<integer, integer> what each point of that side's pressure is worth
---@field chances table<integer, integer> how many quarters of a lead it can hope to keep

local evaluate = {}

-- A lead is worth little if the attackers that are left cannot break in, and nothing without any.
local function chancesOf(pos, side)
  local function force(of, chariot, horseOrCannon)
    local minors = count(pos, HORSE * of) + count(pos, CANNON * of)
    return chariot * count(pos, CHARIOT * of) + horseOrCannon * minors
  end
  local attack = force(side, 8, 5) + 2 * count(pos, SOLDIER * side)
  local guards = math.min(4, count(pos, ADVISOR * -side) + count(pos, ELEPHANT * -side))
  if attack == 0 then return 0 end
  return attack < OVERWHELMING and attack <= GUARDS_HOLD[guards] + force(-side, 6, 3) and 1 or 4
end

local function weighMaterial(pos)
  local balance = { phase = 0, bonus = 0, exposure = {}, chances = {} }
  for side = BLACK, RED, 2 do
    local bonus, exposure = 0, 0
    for guard, missing in pairs(weights.MISSING) do
      local lost = 2 - count(pos, guard * -side)
      exposure = exposure + lost * weights.EXPOSURE[guard]
      for kind = HORSE, SOLDIER do
        bonus = bonus + lost * count(pos, kind * side) * missing[kind - HORSE + 1]
      end
      if count(pos, CANNON * side) > 0 then
        bonus = bonus + count(pos, guard * side) * weights.SCREEN
      end
    end
    local majors = 2 * count(pos, CHARIOT * side) + count(pos, HORSE * side)
    balance.phase = math.min(FULL_PHASE, balance.phase + majors + count(pos, CANNON * side))
    balance.bonus = balance.bonus + bonus * side
    balance.exposure[side], balance.chances[side] = exposure, chancesOf(pos, side)
  end
  return balance
end

local function horseReach(cells, from, contact)
  local total = 0
  for i = 1, 4 do
    local step = STRAIGHT[i]
    if cells[from + step] == 0 then
      local ahead, across = from + step + step, ACROSS[i]
      total = total + contact[cells[ahead - across]] + contact[cells[ahead + across]]
    end
  end
  return total
end

local function sliderReach(cells, from, contact, kind)
  local total, mobility = 0, MOBILITY[kind]
  for i = 1, 4 do
    local step = STRAIGHT[i]
    local to = from + step
    while cells[to] == 0 do
      to = to + step
    end
    total = total + ((to - from) // step - 1) * mobility[i]
    if kind == CANNON and cells[to] then
      repeat
        to = to + step
      until cells[to] ~= 0
    end
    total = total + contact[cells[to]]
  end
  return total
end

-- The score and the pressure of a chariot or cannon that is in line with the enemy general.
local function aim(cells, from, target, step, kind)
  local between = 0
  for square = math.min(from, target) + step, math.max(from, target) - step, step do
    if cells[square] ~= 0 then between = between + 1 end
  end
  local worth = AIM[kind][step][between + 1]
  if not worth then return 0, 0 end
  return worth, kind ~= CANNON and 0 or between == 0 and 3 or 1
end

local function appraise(pos, side, exposure)
  local cells, squares, target = pos.cells, pos.squares[side], pos.generals[-side]
  local file, rank = target % STRIDE, target // STRIDE
  local total, pressure = 0, 0
  for slot = 1, #squares do
    local from = squares[slot]
    if from then
      local piece = cells[from]
      local kind = piece * side
      total = total + WORTH[piece][from]
      if kind >= HORSE then
        pressure = pressure + PRESSURE[piece][from]
        if kind == HORSE then
          total = total + horseReach(cells, from, CONTACT[piece])
        elseif kind ~= SOLDIER then
          total = total + sliderReach(cells, from, CONTACT[piece], kind)
          local step = from % STRIDE == file and STRIDE or from // STRIDE == rank and 1
          if step then
            local worth, more = aim(cells, from, target, step, kind)
            total, pressure = total + worth, pressure + more
          end
        end
      end
    end
  end
  if pressure >= #DANGER then pressure = #DANGER - 1 end
  if target ~= HOMES[-side] then exposure = exposure + weights.EXPOSURE[board.GENERAL] end
  return total + DANGER[pressure + 1] + pressure * exposure, pressure
end

-- How far ahead the side to move is.
---@param pos Position
---@param balances table<integer, Balance> what has been worked out so far, by material
---@return integer lead
---@return integer pressure on that side's palace
function evaluate.position(pos, balances)
  local balance, side = balances[pos.material], pos.side
  if not balance then
    balance = weighMaterial(pos)
    balances[pos.material] = balance
  end
  local exposure, phase = balance.exposure, balance.phase
  local ours = appraise(pos, side, exposure[side])
  local theirs, pressure = appraise(pos, -side, exposure[-side])
  local both = ours - theirs + balance.bonus * side + weights.TEMPO
  local early = (both + UNIT // 2) // UNIT
  local lead = (early * phase + (both - early * UNIT) * (FULL_PHASE - phase)) // FULL_PHASE
  return lead * balance.chances[lead > 0 and side or -side] // 4, pressure
end

return evaluate
