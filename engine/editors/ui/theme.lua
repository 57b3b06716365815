-- The editors' colours, from the default palette, and their common sizes. Those that the console's
-- menus use too, such as INK, ACCENT, CHAR and LINE, come from engine/shell/ui.h. MIN_WIDTH and
-- MIN_HEIGHT come from editors.h.

local theme = surface.theme()

theme.WOOD, theme.ACCENT_LIGHT, theme.GOOD_DARK = 13, 19, 20
theme.SELECTION, theme.PURPLE, theme.PINK = 24, 30, 31

theme.GAP, theme.BUTTON, theme.TOOLBAR = 4, 15, 21
theme.ROW = 12 -- of a list or a slider

return theme
