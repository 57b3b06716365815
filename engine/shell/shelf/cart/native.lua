---@meta
-- What engine/shell/shelf/shelf.c gives this cart, for the language server. Carts count from 1.

shelf = {}

---@return integer
function shelf.count() end

---@class ShelfCart
---@field title string
---@field author string
---@field about string
---@field summary string of the player's progress
---@field height integer
---@field players integer? if the cart says
---@field file string? unless it is bundled
---@field problem string?

---@param index integer
---@return ShelfCart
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

---@alias Wish "play"|"edit"|"export"|"new"

---@param wish Wish
function shelf.ask(wish) end

---@param name Button
---@return string
function shelf.key(name) end
