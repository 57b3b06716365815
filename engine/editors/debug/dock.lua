-- Which tool the panel under the code shows in place of the debugger, and whether the panel has the
-- keys.

---@class Tool
---@field title string
---@field draw fun(room: Rect)
---@field drawToolbar fun(bar: Rect)? under the tabs
---@field buttons Command[]? beside the tabs
---@field key (fun(event: Event): boolean)? without it, the tool never has the keys
---@field type fun(text: string)?
---@field update (fun(shown: boolean): boolean?)? every frame; returns whether it looks different

local dock = { focused = false }

dock.tool = nil ---@type Tool?

return dock
