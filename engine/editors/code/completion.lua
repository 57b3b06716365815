-- What could be typed at the caret, and the call that the caret is in.

local files = require "project.files"
local lexer = require "code.lexer"
local meaning = require "code.meaning"
local reference = require "code.reference"

local LEAST_TYPED = 2
local NEARBY_LINES = 150 -- either way, whose names are offered
local MOST, PLENTY = 50, 7 -- offers; with plenty, nearby words are not looked for
local LOOK_BACK = 80 -- bytes
local DEFINED, BUILT_IN, NEARBY, INEXACT = 1, 2, 3, 4 -- ranks; the last is added for other letter case

---@class Offer
---@field text string
---@field entry Entry?
---@field symbol Symbol? its definition in the cart
---@field rank integer the lowest are first

---@class Completion
---@field offers Offer[]
---@field from integer the bytes before the text that an offer replaces
---@field index integer
---@field browsed boolean whether the user has moved through it

local completion = {}

local function best(offers)
  table.sort(offers, function(a, b)
    if a.rank ~= b.rank then return a.rank < b.rank end
    return a.text < b.text
  end)
  return table.move(offers, 1, math.min(#offers, MOST), 1, {})
end

local function collector(typed)
  local offers, seen, lower = {}, { [typed] = true }, typed:lower()
  return offers,
    function(text, rank, entry, symbol)
      local start = text:sub(1, #typed)
      if seen[text] or start:lower() ~= lower then return end
      rank = start == typed and rank or rank + INEXACT
      seen[text] = true
      offers[#offers + 1] = { text = text, rank = rank, entry = entry, symbol = symbol }
    end
end

local function addBuiltIn(add, owner, typed)
  for name, entry in pairs(reference.entries) do
    if owner == "" and not name:find(":") then
      add(name:match("^[^.]*"), BUILT_IN, not name:find(".", 1, true) and entry or nil)
    elseif owner ~= "" and name:sub(1, #owner) == owner and (owner ~= ":" or typed ~= "") then
      add(name:sub(#owner + 1), BUILT_IN, entry)
    end
  end
end

local function addNearby(add, cursor, owner, typed)
  local lines, at = cursor.document.content.lines, cursor.caret.line
  local nearby =
    table.concat(lines, "\n", math.max(at - NEARBY_LINES, 1), math.min(at + NEARBY_LINES, #lines))
  local lead = (owner == ":" and ":" or "%f[%w_]" .. owner:gsub("%.", "%%."))
    .. "("
    .. (typed == "" and "[%a_]" or typed)
  for word in nearby:gsub("%-%-[^\n]*", ""):gmatch(lead .. "[%w_]*)") do
    add(word, NEARBY)
  end
end

-- The locals in scope and the cart's globals, or after a dot or a colon the owner's members.
local function definedAt(cursor, joint, typed)
  local document, caret = cursor.document, cursor.caret
  local symbol = meaning.at(document, caret)
  if joint == "" then
    local list = symbols.locals(document.name, caret.line, caret.col, typed)
    local globals = symbols.members("G", typed)
    return table.move(globals, 1, #globals, #list + 1, list)
  end
  local list, owner = {}, symbol and symbol.owner ~= "G" and symbol.owner
  for _, member in ipairs(owner and meaning.members(owner, typed) or {}) do
    local isCallable = member.isMethod or (member.parameters or "") ~= ""
    local isHidden = member.text:find("^__") and typed == ""
    if not isHidden and (joint == "." or isCallable) then list[#list + 1] = member end
  end
  return list
end

local function offerNames(cursor, before, asked)
  local joint, typed = before:gsub("%.%.", "  "):match("([.:]?)([%w_]*)$")
  if typed:find("^%d") or (#typed < LEAST_TYPED and joint == "" and not asked) then return nil end
  local offers, add = collector(typed)
  local defined = definedAt(cursor, joint, typed)
  for _, symbol in ipairs(defined) do
    add(symbol.text, DEFINED, nil, symbol)
  end
  local owner = joint == "." and before:match("([%a_][%w_]*%.)[%w_]*$") or joint
  if owner ~= "." and (joint ~= ":" or #defined == 0) then
    addBuiltIn(add, owner, typed)
    if #offers < PLENTY then addNearby(add, cursor, owner, typed) end
  end
  offers = best(offers)
  for _, offer in ipairs(offers) do
    if offer.symbol and offer.symbol.parameters then
      offer.entry = meaning.entry(offer.symbol, offer.text, joint == ":")
    end
  end
  return offers, typed
end

local function offerStrings(before)
  local callee, typed = before:match("([%w_]+)%s*%(?%s*[\"']([^\"']*)$")
  if not reference.choices[callee] then return nil end
  local offers, add = collector(typed)
  for _, choice in ipairs(reference.choices[callee]()) do
    add(choice, BUILT_IN)
  end
  return offers, typed
end

---@param cursor Cursor
---@param asked boolean? by its key, and not just by typing
---@return Completion?
function completion.at(cursor, asked)
  local caret = cursor.caret
  if not lexer.isLua(cursor.document) or cursor:hasSelection() then return nil end
  local before = cursor:line():sub(math.max(caret.col - LOOK_BACK, 0) + 1, caret.col)
  local token = lexer.at(cursor.document, { line = caret.line, col = caret.col - 1 })
  local isMember, offers, typed = before:find("[^.][.:]%l+$"), nil, nil
  if token and token.kind == "string" then
    offers, typed = offerStrings(before)
  elseif not token or (token.kind ~= "comment" and (token.kind ~= "keyword" or isMember)) then
    offers, typed = offerNames(cursor, before, asked)
  end
  if not offers or #offers == 0 then return nil end
  return { offers = offers, from = caret.col - #typed, index = 1, browsed = false }
end

---The API's entry for the name that ends at a token.
---@param tokens Token[]
---@param index integer
---@return Entry?
function completion.entryAt(tokens, index)
  local token, joint, owner = tokens[index], tokens[index - 1], tokens[index - 2]
  if not token or token.kind ~= "name" then return nil end
  if joint and joint.text == ":" then return reference.entries[":" .. token.text] end
  if joint and joint.text == "." then
    return owner and reference.entries[owner.text .. "." .. token.text]
  end
  return reference.entries[token.text]
end

---The same, for the name that starts at a place.
---@param document TextDocument
---@param place Place
---@return Entry?
function completion.builtInAt(document, place)
  local _, tokens, index = lexer.at(document, place)
  return index and completion.entryAt(tokens, index)
end

local function describe(document, place)
  local symbol = meaning.at(document, place)
  local defined = symbol and meaning.functionOf(symbol)
  if symbol and defined then return meaning.entry(defined, symbol.text, symbol.afterColon) end
  return not (symbol and symbol.declared) and completion.builtInAt(document, place)
end

local described, describedAt = {}, nil

---The function, the cart's or the API's, that the name which starts at a place holds.
---@param document TextDocument
---@param place Place
---@return Entry?
function completion.functionAt(document, place)
  if describedAt ~= files.clock() then
    described, describedAt = {}, files.clock()
  end
  local key = ("%s:%d:%d"):format(document.name, place.line, place.col)
  if described[key] == nil then described[key] = describe(document, place) or false end
  return described[key] or nil
end

---The innermost call of a known function that is open at the caret, on its line.
---@param cursor Cursor
---@return Entry? entry
---@return integer? argument
function completion.callAt(cursor)
  if not lexer.isLua(cursor.document) or cursor:line():find("^[%sa-z]*function [^)]*%)?$") then
    return nil
  end
  local tokens, open = lexer.tokens(cursor.document, cursor.caret.line), {}
  for index, token in ipairs(tokens) do
    local sign = token.kind == "sign" and token.col < cursor.caret.col and token.text
    if sign == "(" or sign == "{" or sign == "[" then
      open[#open + 1] = { callee = sign == "(" and tokens[index - 1], argument = 1 }
    elseif sign == ")" or sign == "}" or sign == "]" then
      open[#open] = nil
    elseif sign == "," and #open > 0 then
      open[#open].argument = open[#open].argument + 1
    end
  end
  for i = #open, 1, -1 do
    local callee = open[i].callee
    local entry = callee
      and callee.kind == "name"
      and completion.functionAt(cursor.document, { line = cursor.caret.line, col = callee.col })
    if entry and entry.parameters then return entry, open[i].argument end
  end
end

return completion
