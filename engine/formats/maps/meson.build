engine_sources += files(
  'ldtk.c',
  'ldtk_definitions.c',
  'read.c',
  'tiled.c',
  'tiled_cells.c',
  'tiled_objects.c',
  'tiled_tilesets.c',
  'tiled_values.c',
  'tiled_xml.c',
  'tree.c',
  'xml_walk.c',
)
