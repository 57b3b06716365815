engine_sources += files(
  'mapset.c',
  'view.c',
  'walls.c',
)
