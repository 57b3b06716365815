-- Edits of single words of a sound or tune. All else in the file, comments and layout too, is left
-- as it is.

---@class Word: Place
---@field text string

local words = {}

---Replaces a word, or a run of them on one line. The places of later words are then out of date.
---@param document TextDocument
---@param first Word
---@param text string
---@param last Word?
function words.replace(document, first, text, last)
  last = last or first
  document:replaceIn(first.line, first.col, last.col + #last.text, text)
end

---@param document TextDocument
---@param word Word
---@param text string
function words.insertAfter(document, word, text)
  document:replaceIn(word.line, word.col + #word.text, word.col + #word.text, text)
end

---Puts a statement before the one that a word starts: on a line of its own, if that one is.
---@param document TextDocument
---@param word Word
---@param text string
function words.insertBefore(document, word, text)
  local before = document.content.lines[word.line]:sub(1, word.col)
  document:replaceIn(
    word.line,
    word.col,
    word.col,
    text .. (before:find("%S") and ", " or "\n" .. before)
  )
end

---Removes a word or a run of them, with the space or comma beside it, and the line if that is all.
---@param document TextDocument
---@param first Word
---@param last Word?
function words.remove(document, first, last)
  last = last or first
  local line, from, to = document.content.lines[first.line], first.col, last.col + #last.text
  local before, after = line:sub(1, from), line:sub(to + 1)
  if not (before .. after):find("[^%s,|]") then return document:removeLine(first.line) end
  if not before:find("%S") then
    to = to + #after:match("^[%s,]*")
  elseif after:find("^%s*[,#]") or not after:find("%S") then
    from = from - #before:match("[%s,]*$")
  else
    to = to + #after:match("^%s*")
  end
  document:replaceIn(first.line, from, to, "")
end

---@param document TextDocument
---@param list Word[] in the file's order
function words.removeAll(document, list)
  for i = #list, 1, -1 do
    words.remove(document, list[i])
  end
end

return words
