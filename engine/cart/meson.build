engine_sources += files(
  'advice.c',
  'build.c',
  'cart.c',
  'images.c',
  'maps.c',
  'palette.c',
  'samples.c',
)
