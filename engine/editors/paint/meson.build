editor_files += files(
  'animation.lua',
  'canvas.lua',
  'colors.lua',
  'flag_row.lua',
  'resize.lua',
  'selection.lua',
  'shapes.lua',
  'sheet.lua',
  'sprite_editor.lua',
  'tools.lua',
  'viewport.lua',
)
