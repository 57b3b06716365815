-- A command is declared once, and that gives its shortcut, its button and its hint.

---@class Command
---@field keys string? such as "Ctrl+Shift+Z"; alternatives have a space between them
---@field hint string?
---@field icon string?
---@field label string?
---@field run fun(event: Event?): false? returns false if it had nothing to act on
---@field on (fun(): boolean)? whether it is the choice in force
---@field enabled (fun(): boolean)?
---@field shifts boolean? whether Shift may be held too

local commands = {}

---The event that a command gets when it is chosen from a list, and not by a key or a click.
commands.CHOSEN = { kind = "chosen", shift = false, ctrl = false, alt = false }

local FIRST_PRINTED, LAST_PRINTED = ("!"):byte(), ("~"):byte()

---Letters and signs go by the user's layout, and digits by their place, as AZERTY needs.
---@param event Event
---@param withShift boolean
---@return string
function commands.nameOf(event, withShift)
  local key = event.place == "NumEnter" and "Enter" or event.place or ""
  if event.symbol >= FIRST_PRINTED and event.symbol <= LAST_PRINTED and not key:find("^%d$") then
    key = string.char(event.symbol):upper()
  end
  return (event.ctrl and "Ctrl+" or "")
    .. (event.alt and "Alt+" or "")
    .. (withShift and event.shift and "Shift+" or "")
    .. key
end

---Makes a typed sign such as [ into a key, since many layouts have no key of its own for it.
---@param text string what was typed
---@return Event? key nil unless the text is one sign or digit
function commands.keyForSign(text)
  if not text:find("^[%p%d]$") then return nil end
  return setmetatable({ symbol = text:byte() }, { __index = commands.CHOSEN })
end

---Runs the first command of the list that the key is for, and that has something to act on.
---@param list Command[]
---@param event Event
---@return boolean taken
function commands.run(list, event)
  local exact, unshifted = commands.nameOf(event, true), commands.nameOf(event, false)
  -- AZERTY's digits need Shift. But Shift+7 is the slash on German and Spanish keys.
  if unshifted:find("^Ctrl%+[0-689]$") then exact = unshifted end
  for _, command in ipairs(list) do
    local wanted = " " .. (command.shifts and unshifted or exact) .. " "
    if command.keys and (" " .. command.keys .. " "):find(wanted, 1, true) then
      local enabled = not command.enabled or command.enabled()
      if enabled and command.run(event) ~= false then return true end
    end
  end
  return false
end

---The keys of a command whose usual ones a browser keeps for itself.
---@param usual string left out in a page
---@param anywhere string
---@return string keys
function commands.orInPage(usual, anywhere)
  return studio.inPage() and anywhere or usual .. " " .. anywhere
end

---A command with no button, which calls `action` with `argument` and whether Shift is held.
---@param keys string
---@param hint string? without one it is a move, which Shift may go with
---@param action function
---@param argument any
---@return Command
function commands.new(keys, hint, action, argument)
  local function run(event)
    return action(argument, event.shift)
  end
  return { keys = keys, hint = hint, shifts = hint == nil, run = run }
end

---A function that calls `action` with these arguments, whatever it is passed, and returns nothing.
---@param action function
---@param ... any
---@return fun()
function commands.bind(action, ...)
  local arguments = table.pack(...)
  return function()
    action(table.unpack(arguments, 1, arguments.n))
  end
end

---Makes a command turn a field on and off, and show which it is.
---@param owner table
---@param field string
---@param command table all but `on` and `run`
---@param changed fun()? called afterwards
---@return Command
function commands.switch(owner, field, command, changed)
  function command.on()
    return owner[field]
  end
  function command.run()
    owner[field] = not owner[field]
    if changed then changed() end
  end
  return command
end

---Makes a command give a field one of several values, and show whether it has that.
---@param owner table
---@param field string
---@param value any
---@param command table all but `on` and `run`
---@return Command
function commands.choice(owner, field, value, command)
  function command.on()
    return owner[field] == value
  end
  function command.run()
    owner[field] = value
  end
  return command
end

---A new list of the items of all those lists.
---@generic T
---@param ... T[]
---@return T[]
function commands.join(...)
  local all = {}
  for _, list in ipairs { ... } do
    table.move(list, 1, #list, #all + 1, all)
  end
  return all
end

---A command for each arrow key.
---@param prefix string such as "Ctrl+"
---@param run fun(dx: integer, dy: integer, event: Event): false?
---@param shifts boolean?
---@return Command[]
function commands.arrows(prefix, run, shifts)
  local list = {}
  for key, way in pairs { Left = { -1, 0 }, Right = { 1, 0 }, Up = { 0, -1 }, Down = { 0, 1 } } do
    list[#list + 1] = {
      keys = prefix .. key,
      shifts = shifts,
      run = function(event)
        return run(way[1], way[2], event)
      end,
    }
  end
  return list
end

return commands
