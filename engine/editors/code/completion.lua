-- What could be typed at the caret, and the call that the caret is in.

local lexer = require "code.lexer"
local reference = require "code.reference"

local LEAST_TYPED = 2
local NEARBY_LINES = 150 -- either way, whose names are offered
local MOST = 50
local LOOK_BACK = 80 -- bytes

---@class Offer
---@field text string
---@field entry Entry?

---@class Completion
---@field offers Offer[]
---@field from integer the bytes before the text that an offer replaces
---@field index integer
---@field browsed boolean whether the user has moved through it

local completion = {}

local function rank(offers, typed)
  table.sort(offers, function(a, b)
    local exactA, exactB = a.text:sub(1, #typed) == typed, b.text:sub(1, #typed) == typed
    if exactA ~= exactB then return exactA end
    if (a.entry ~= nil) ~= (b.entry ~= nil) then return a.entry ~= nil end
    return a.text < b.text
  end)
  return table.move(offers, 1, math.min(#offers, MOST), 1, {})
end

local function collector(typed)
  local offers, seen, lower = {}, { [typed] = true }, typed:lower()
  return offers,
    function(text, entry)
      if seen[text] or text:sub(1, #typed):lower() ~= lower then return end
      seen[text], offers[#offers + 1] = true, { text = text, entry = entry }
    end
end

local function offerNames(cursor, before, asked)
  local owner, typed =
    before:match("([%a_][%w_]*%.)[%w_]*$") or before:match("(:)[%w_]*$") or "",
    before:match("[%w_]*$")
  if typed:find("^%d") or (#typed < LEAST_TYPED and owner == "" and not asked) then return nil end
  local offers, add = collector(typed)
  for name, entry in pairs(reference.entries) do
    if owner == "" and not name:find(":") then
      add(name:match("^[^.]*"), not name:find(".", 1, true) and entry or nil)
    elseif owner ~= "" and name:sub(1, #owner) == owner and (owner ~= ":" or typed ~= "") then
      add(name:sub(#owner + 1), entry)
    end
  end
  local lines, at = cursor.document.content.lines, cursor.caret.line
  local nearby =
    table.concat(lines, "\n", math.max(at - NEARBY_LINES, 1), math.min(at + NEARBY_LINES, #lines))
  local lead = (owner == ":" and ":" or "%f[%w_]" .. owner:gsub("%.", "%%."))
    .. "("
    .. (typed == "" and "[%a_]" or typed)
  for word in nearby:gsub("%-%-[^\n]*", ""):gmatch(lead .. "[%w_]*)") do
    add(word)
  end
  return rank(offers, typed), typed
end

local function offerStrings(before)
  local callee, typed = before:match("([%w_]+)%s*%(?%s*[\"']([^\"']*)$")
  if not reference.choices[callee] then return nil end
  local offers, add = collector(typed)
  for _, choice in ipairs(reference.choices[callee]()) do
    add(choice)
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
  local offers, typed
  if token and token.kind == "string" then
    offers, typed = offerStrings(before)
  elseif not token or (token.kind ~= "comment" and token.kind ~= "keyword") then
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

---The innermost call of the API that is open at the caret, on its line.
---@param cursor Cursor
---@return Entry? entry
---@return integer? argument
function completion.callAt(cursor)
  if not lexer.isLua(cursor.document) then return nil end
  local tokens, open = lexer.tokens(cursor.document, cursor.caret.line), {}
  for index, token in ipairs(tokens) do
    local sign = token.kind == "sign" and token.col < cursor.caret.col and token.text
    if sign == "(" or sign == "{" or sign == "[" then
      open[#open + 1] =
        { entry = sign == "(" and completion.entryAt(tokens, index - 1), argument = 1 }
    elseif sign == ")" or sign == "}" or sign == "]" then
      open[#open] = nil
    elseif sign == "," and #open > 0 then
      open[#open].argument = open[#open].argument + 1
    end
  end
  for i = #open, 1, -1 do
    if open[i].entry and open[i].entry.parameters then return open[i].entry, open[i].argument end
  end
end

return completion
