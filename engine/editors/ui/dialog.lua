-- Questions in the middle of the editors: a choice of buttons, or a line of text.

local Field = require "ui.field"
local commands = require "ui.commands"
local overlay = require "ui.overlay"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local WIDTH, PAD, TITLE = 290, 10, 16
local MAX_BODY = 600 -- bytes
local BODY_STYLE = { width = WIDTH - 2 * PAD, lineHeight = theme.LINE }

---@class Choice
---@field label string
---@field run (fun(): string?)? returns a complaint to keep the dialog open

---@class Question
---@field title string
---@field body string?
---@field choices Choice[] Enter takes the first, so it must be the safe one
---@field insists boolean? only a choice closes it
---@field field Field?

local dialog = {}

local function heightOf(body)
  return body and textHeight(body, BODY_STYLE) + theme.GAP or 0
end

local function draw(room, question, state, choose)
  local body = question.body and question.body:sub(1, MAX_BODY)
  local height = 2 * PAD
    + TITLE
    + heightOf(body)
    + heightOf(state.complaint)
    + theme.BUTTON
    + theme.GAP
  local box = room:centered(WIDTH, height + (question.field and theme.BUTTON + theme.GAP or 0))
  overlay.panel(box)
  box = box:inset(PAD)
  font("mono")
  text(widgets.shorten(question.title, box.w), box.x, box:cutTop(TITLE).y, theme.ACCENT)
  font()
  if body then text(body, box.x, box:cutTop(heightOf(body)).y, theme.TEXT, BODY_STYLE) end
  if question.field then question.field:draw(box:cutTop(theme.BUTTON, theme.GAP), true) end
  if state.complaint then text(state.complaint, box.x, box.y, theme.ERROR_LIGHT, BODY_STYLE) end
  local row = box:cutBottom(theme.BUTTON)
  for index = #question.choices, 1, -1 do
    local button = {
      label = question.choices[index].label,
      on = function()
        return index == state.focus
      end,
      run = commands.bind(choose, index),
    }
    widgets.button(row:cutRight(widgets.widthOf(button) + 2 * theme.GAP, theme.GAP), button)
  end
end

---@param question Question
function dialog.ask(question)
  local state, shown = { focus = 1 }, { dims = true, insists = question.insists }
  local function choose(index)
    overlay.close()
    local run = question.choices[index].run
    state.complaint = run and run()
    if state.complaint then overlay.show(shown) end
  end
  function shown.draw(room)
    draw(room, question, state, choose)
  end
  function shown.type(text)
    if question.field then question.field:type(text) end
  end
  function shown.key(event)
    local name = commands.nameOf(event, true)
    if question.field and question.field:key(event) then return end
    local way = ({ Tab = 1, Right = 1, ["Shift+Tab"] = -1, Left = -1 })[name]
    if way then state.focus = (state.focus + way - 1) % #question.choices + 1 end
    if name == "Enter" and not event.repeated then choose(state.focus) end
  end
  overlay.show(shown)
end

---@param title string
---@param body string?
---@param value string to start from
---@param accept fun(value: string): string? returns a complaint to keep asking
---@param refusal string? the other button's label
function dialog.prompt(title, body, value, accept, refusal)
  local field = Field.new(value)
  local function run()
    return accept(field.value:match("^%s*(.-)%s*$"))
  end
  dialog.ask {
    title = title,
    body = body,
    field = field,
    choices = { { label = "OK", run = run }, { label = refusal or "Cancel" } },
  }
end

---Asks for a name, which must not be empty.
---@param title string
---@param body string?
---@param old string
---@param accept fun(name: string): string? returns a complaint to keep asking
function dialog.askName(title, body, old, accept)
  dialog.prompt(title, body, old, function(name)
    if name == "" then return "Type a name." end
    return accept(name)
  end)
end

---Asks for a width and a height. One number gives a square.
---@param title string
---@param body string
---@param size {w: integer, h: integer} to start from
---@param most integer
---@param accept fun(width: integer, height: integer): string? returns a complaint to keep asking
function dialog.askSize(title, body, size, most, accept)
  dialog.prompt(title, body, size.w .. " x " .. size.h, function(value)
    local across, down = value:match("^(%d+)[%sxX,*]+(%d+)$")
    local side = value:match("^%d+$") or "0"
    local width, height = tonumber(across or side, 10), tonumber(down or side, 10)
    if math.min(width, height) < 1 or math.max(width, height) > most then
      return ("Give two numbers from 1 to %d, such as 64 x 32."):format(most)
    end
    return accept(width, height)
  end)
end

return dialog
