engine_sources += files(
  'flow.c',
  'grid.c',
  'match.c',
  'path.c',
  'region.c',
  'shape.c',
)
