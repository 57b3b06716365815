-- Cuts lines into tokens for colouring. Only a long string or comment reaches across lines, so
-- the state between two lines is the bracket that is awaited, if any. States are worked out down
-- to the line asked for, and again from the first line that an edit touches.

local setOf = require "set_of"

local MAX_CACHED_LINES = 2000
local MAX_LEXED_BYTES = 1000 -- the rest of a longer line is shown plain

---@class Token
---@field kind "keyword"|"constant"|"name"|"number"|"string"|"comment"|"sign"|"space"|"plain"
---@field text string
---@field col integer the bytes before it

local lexer = {}

local CONSTANTS = setOf "true false nil"
local KEYWORDS = setOf [[and break do else elseif end for function goto if in local not or repeat
  return then until while]]

local function kindOfWord(word)
  return KEYWORDS[word] and "keyword" or CONSTANTS[word] and "constant" or "name"
end

local function quotedEnd(line, at)
  local stops = "[\\" .. line:sub(at, at) .. "]"
  local stop = line:find(stops, at + 1)
  while stop and line:sub(stop, stop) == "\\" do
    stop = line:find(stops, stop + 2)
  end
  return stop or #line
end

-- A state is the kind of token, a space, and its closing bracket.
local function longEnd(line, at, state)
  local kind, closer = state:match("(%a+) (.*)")
  local _, stop = line:find(closer, at, true)
  return kind, stop or #line, not stop and state
end

local function numberEnd(line, at)
  local stop = line:match("^[%w.]*()", at) - 1
  local exponent = line:find("^0[xX]", at) and "^[pP][+-]" or "^[eE][+-]"
  return line:find(exponent, stop) and line:match("^[%w.]*()", stop + 2) - 1 or stop
end

-- The kind of the token that starts at `at`, its last byte, and the state after it.
local function nextLua(line, at)
  local word = line:match("^[%a_][%w_]*", at)
  if word then return kindOfWord(word), at + #word - 1 end
  local after = line:match("^%s+()", at)
  if after then return "space", after - 1 end
  if line:find("^%.?%d", at) then return "number", numberEnd(line, at) end
  if line:find("^[\"']", at) then return "string", quotedEnd(line, at) end
  local comment = line:find("^%-%-", at)
  local level, inside = line:match("^%[(=*)%[()", comment and at + 2 or at)
  if level then
    return longEnd(line, inside, (comment and "comment ]" or "string ]") .. level .. "]")
  end
  if comment then return "comment", #line end
  return "sign", (line:match("^%.+()", at) or line:match("^.[\x80-\xbf]*()", at)) - 1
end

-- Sounds, tunes and the like: words, numbers and # comments.
local function nextPlain(line, at)
  if line:find("^#", at) then return "comment", #line end
  local after = line:match("^[%s,]+()", at)
  if after then return "sign", after - 1 end
  local word = line:match("^[^%s,]+", at)
  return tonumber(word) and "number" or word:find("^%l+$") and "keyword" or "plain", at + #word - 1
end

local function lex(line, state, nextToken)
  local tokens, at = {}, 1
  while at <= #line do
    local kind, stop
    if state then
      kind, stop, state = longEnd(line, at, state)
    elseif at > MAX_LEXED_BYTES then
      kind, stop = "plain", #line
    else
      kind, stop, state = nextToken(line, at)
    end
    tokens[#tokens + 1] = { kind = kind, text = line:sub(at, stop), col = at - 1 }
    at = stop + 1
  end
  return tokens, state or false
end

local function stateAfter(line, state)
  if state then
    if not line:find(state:match("].*"), 1, true) then return state end
  elseif not line:find("[[", 1, true) and not line:find("[=", 1, true) then
    return false
  end
  return select(2, lex(line, state, nextLua))
end

local statesOf = setmetatable({}, { __mode = "k" })

local function stateBefore(content, number)
  local states = statesOf[content] or { false }
  statesOf[content] = states
  local lines = content.lines
  for i = content.changedFrom, number - 1 do
    states[i + 1] = stateAfter(lines[i], states[i])
  end
  content.changedFrom = math.max(content.changedFrom, number)
  return states[number]
end

local cache, cached = {}, 0

---@param document TextDocument
---@return boolean
function lexer.isLua(document)
  return document.name:lower():find("%.lua$") ~= nil
end

---@param document TextDocument
---@param number integer the line
---@return Token[]
function lexer.tokens(document, number)
  local line = document.content.lines[number]
  if not lexer.isLua(document) then return (lex(line, false, nextPlain)) end
  local state = stateBefore(document.content, number)
  if state then return (lex(line, state, nextLua)) end
  if not cache[line] then
    if cached == MAX_CACHED_LINES then
      cache, cached = {}, 0
    end
    cache[line], cached = lex(line, false, nextLua), cached + 1
  end
  return cache[line]
end

---The token that has the byte after `col`.
---@param document TextDocument
---@param place Place
---@return Token? token
---@return Token[] tokens of the line
---@return integer? index
function lexer.at(document, place)
  local tokens = lexer.tokens(document, place.line)
  for index, token in ipairs(tokens) do
    if place.col >= token.col and place.col < token.col + #token.text then
      return token, tokens, index
    end
  end
  return nil, tokens
end

return lexer
