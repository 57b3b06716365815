engine_sources += files(
  'advice.c',
  'build.c',
  'cart.c',
  'images.c',
  'map_art.c',
  'maps.c',
  'memo.c',
  'palette.c',
  'sounds.c',
)
