engine_sources += files(
  'collide.c',
  'look.c',
  'terrain.c',
)
