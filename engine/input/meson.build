engine_sources += files(
  'bindings.c',
  'controls.c',
  'encoding.c',
  'input.c',
  'keys.c',
)
