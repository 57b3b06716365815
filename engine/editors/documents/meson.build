editor_files += files(
  'cells.lua',
  'document.lua',
  'encoding.lua',
  'flags.lua',
  'image.lua',
  'map.lua',
  'palette.lua',
  'recording.lua',
  'text.lua',
)
