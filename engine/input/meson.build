engine_sources += files(
  'bindings.c',
  'controls.c',
  'input.c',
  'keys.c',
)
