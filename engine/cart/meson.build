engine_sources += files(
  'build.c',
  'cart.c',
)
