editor_files += files(
  'margin.lua',
  'panel.lua',
  'plot.lua',
  'session.lua',
  'values.lua',
)
