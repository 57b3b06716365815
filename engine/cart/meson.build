engine_sources += files(
  'build.c',
  'cart.c',
  'samples.c',
)
