-- The API's names are read from its reference, which is generated from the engine.
local api, testing = {}, {}
local section
for line in io.lines("docs/api.md") do
  section = line:match("^## (.*)") or section
  local name, field = line:match("^| `(%l[%w_]*)%.?([%w_]*)%(")
  if name and section == "Tests" then
    testing[#testing + 1] = name
  elseif name and section ~= "Callbacks" then
    api[#api + 1] = field == "" and name or name .. "." .. field
  end
end

std = "lua54"
max_line_length = false -- stylua's job
read_globals = api
globals = { "init", "update", "draw", "drawFor" }

files["**/tests/**"] = { read_globals = testing }
files["engine/shell/shelf/cart"] = { read_globals = { "shelf" } }
files["engine/shell/shelf/cart/native.lua"] = { globals = { "shelf" }, unused_args = false }

local editors = {
  "audition",
  "disk",
  "formats",
  "maps",
  "studio",
  "debugger",
  "newRaster",
  "surface",
  "symbols",
  "workbench",
}
files["engine/editors"] = { read_globals = editors, globals = { "onEvent" } }
files["tests/editors"] = files["engine/editors"]
files["tools/benchmarks/editor*.lua"] = files["engine/editors"]
