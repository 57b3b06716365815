-- Where the time of the last two seconds of play has gone. The game is timed only while this is in
-- view, since that slows it.

local files = require "project.files"
local places = require "debug.places"
local pointer = require "ui.pointer"
local session = require "debug.session"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local BATCH_TICKS, SPAN_FRAMES = 30, 120
local FRAME_MS, LEAST_TOP_MS = 1000 / 60, 0.25
local GRAPH_HEIGHT, COLUMN = 22, 44

local COLUMNS = {
  {
    field = "own",
    title = "Own ms",
    hint = "A frame's time in the function, and in the API that it calls",
  },
  { field = "total", title = "Total", hint = "A frame's time with the functions that it calls" },
  { field = "worst", title = "Worst", hint = "The total in its slowest frame" },
  { field = "calls", title = "Calls", hint = "How often it is called in a frame" },
}

local profiler = { title = "Profile" }

profiler.rows = {} ---@type table[] with the fields of COLUMNS, as means but for the worst

local batches, times = {}, {}
local order, scrolled, ticks, held = "own", { top = 0 }, 0, false
local edits, sources ---@type integer?, table<string, string>

local function sum(frames)
  local found, rows = {}, {}
  for _, batch in ipairs(batches) do
    for _, each in ipairs(batch) do
      each.place = each.place or each.file .. ":" .. each.line
      local row = found[each.place]
      if not row then
        row = { name = each.name, file = each.file, line = each.line, place = each.place }
        row.own, row.total, row.worst, row.calls = 0, 0, 0, 0
        found[each.place], rows[#rows + 1] = row, row
      end
      row.own, row.calls = row.own + each.own / frames, row.calls + each.calls / frames
      row.total = row.total + math.max(each.total, each.own) / frames
      row.worst = math.max(row.worst, each.worst, row.total)
    end
  end
  return rows
end

-- Under the pointer, the rows keep their places, so that a click gets the one that it was meant for.
local function arrange(rows, keepsPlaces)
  local rank = {}
  for index, row in ipairs(keepsPlaces and profiler.rows or {}) do
    rank[row.place] = index
  end
  for _, row in ipairs(rows) do
    row.rank = rank[row.place] or math.huge
  end
  table.sort(rows, function(a, b)
    if a.rank ~= b.rank then return a.rank < b.rank end
    return a[order] > b[order]
  end)
  profiler.rows = rows
end

local function take()
  local batch = workbench.takeProfile()
  if not batch then return false end
  table.insert(batches, batch)
  local frames, first = 0, #batches + 1
  while first > 1 and frames < SPAN_FRAMES do
    first = first - 1
    frames = frames + batches[first].frames
  end
  batches, times = table.move(batches, first, #batches, 1, {}), {}
  for _, each in ipairs(batches) do
    table.move(each.times, 1, #each.times, #times + 1, times)
  end
  arrange(sum(frames), held)
  return true
end

---@param shown boolean
---@return boolean changed
function profiler.update(shown)
  workbench.profile(shown)
  ticks = shown and ticks + 1 or 0
  if not shown then edits = nil end
  if shown and edits ~= session.news.edits then
    edits, batches = session.news.edits, {}
    workbench.takeProfile() -- its lines are those of the code before
  end
  if not shown or ticks % BATCH_TICKS ~= 0 then return false end
  local afresh = #batches == 0
  local taken = take()
  if taken and afresh then sources = files.all() end
  return taken
end

local function drawGraph(room)
  local total, worst, scale = 0, 0, LEAST_TOP_MS
  for _, time in ipairs(times) do
    total, worst = total + time, math.max(worst, time)
  end
  while scale < worst do
    scale = 2 * scale
  end
  local graph = room:cutRight(math.min(2 * SPAN_FRAMES, room.w // 2), theme.GAP)
  widgets.fill(graph, theme.INK, 2)
  pointer.area(
    graph,
    { hint = ("The last frames, up to %g ms. Red ones are too slow"):format(scale) }
  )
  local width = math.max(graph.w // SPAN_FRAMES, 1)
  for age = 0, math.min(#times, graph.w // width) - 1 do
    local time = times[#times - age]
    local height, color =
      math.ceil(time / scale * graph.h), time > FRAME_MS and theme.ERROR or theme.COOL
    rectFill(
      graph.x + graph.w - (age + 1) * width,
      graph.y + graph.h - height,
      width,
      height,
      color
    )
  end
  local mean = total / #times
  local summary = ("%.2f ms a frame, and %.2f at worst"):format(mean, worst)
  widgets.label(room:cutTop(room.h // 2), summary, theme.BRIGHT)
  local share = ("%.0f%% of a frame's 16.7 ms. Timing slows it"):format(100 * mean / FRAME_MS)
  widgets.label(room, share, theme.MUTED)
end

local function drawHeading(row)
  for i = #COLUMNS, 1, -1 do
    local column, cell = COLUMNS[i], row:cutRight(COLUMN)
    local function press()
      order, scrolled.top = column.field, 0
      arrange(profiler.rows, false)
    end
    local hovered =
      pointer.area(cell, { hint = column.hint .. ". A click sorts by it", press = press })
    local color = order == column.field and theme.ACCENT or hovered and theme.BRIGHT or theme.MUTED
    widgets.label(cell, column.title, color, "right")
  end
  widgets.label(row, "Function", theme.MUTED)
end

local function drawRow(rect, row, most)
  local function press()
    places.open(row.file, row.line, sources[row.file])
  end
  if
    pointer.area(rect, { hint = ("Open %s, at %s"):format(row.name, row.place), press = press })
  then
    widgets.fill(rect, theme.RAISED)
  end
  for i = #COLUMNS, 1, -1 do
    local field = COLUMNS[i].field
    local form = field ~= "calls" and "%.3f" or row.calls < 10 and "%.1f" or "%.0f"
    local color = field == order and theme.BRIGHT or theme.MUTED
    widgets.label(rect:cutRight(COLUMN), form:format(row[field]), color, "right")
  end
  rectFill(rect.x, rect.y, math.floor(rect.w * row[order] / most), rect.h - 1, theme.SELECTION)
  rect:cutLeft(widgets.label(rect:inset(2, 0), row.name, theme.BRIGHT) + 2, theme.GAP)
  widgets.label(rect, row.place, theme.MUTED)
end

---@param room Rect
function profiler.draw(room)
  local rows = profiler.rows
  if #times == 0 then
    local waits = session.news.paused and "The game is paused. F5 plays on." or "Timing the game…"
    return widgets.placeholder(room, waits)
  end
  room = room:inset(theme.GAP, 1)
  drawGraph(room:cutTop(GRAPH_HEIGHT, 2))
  local heading = room:cutTop(theme.LINE)
  local seen, most = room.h // theme.LINE, 1e-9
  held = widgets.scrollRows(room, scrolled, seen, #rows)
  heading.w = room.w
  drawHeading(heading)
  for _, row in ipairs(rows) do
    most = math.max(most, row[order])
  end
  for index = scrolled.top + 1, math.min(scrolled.top + seen, #rows) do
    drawRow(room:cutTop(theme.LINE), rows[index], most)
  end
end

return profiler
