editor_files += files(
  'cells.lua',
  'document.lua',
  'encoding.lua',
  'flags.lua',
  'image.lua',
  'map.lua',
  'palette.lua',
  'text.lua',
  'tile_layer.lua',
  'tiled.lua',
  'xml.lua',
)
