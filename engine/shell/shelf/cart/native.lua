---@meta
-- What engine/shell/shelf/shelf.c gives this cart, for the language server. Carts count from 1.

shelf = {}

---@return integer
function shelf.count() end

---@param index integer
---@return {title: string, author: string, height: integer, file: string?, problem: string?}
function shelf.cart(index) end

---@param index? integer
---@return integer
function shelf.focus(index) end

---@param index integer
---@param x number
---@param y number
---@return boolean drawn
function shelf.drawLabel(index, x, y) end

---@param x number
---@param y number
---@return boolean drawn
function shelf.drawScreen(x, y) end

---@param index integer
function shelf.play(index) end
