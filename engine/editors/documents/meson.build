editor_files += files(
  'aseprite.lua',
  'cells.lua',
  'document.lua',
  'encoding.lua',
  'flags.lua',
  'frames.lua',
  'image.lua',
  'map.lua',
  'palette.lua',
  'recording.lua',
  'text.lua',
)
