engine_sources += files(
  'build.c',
  'built_in.c',
  'cart.c',
)
