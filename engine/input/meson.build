engine_sources += files(
  'bindings.c',
  'buttons.c',
  'controls.c',
  'encoding.c',
  'input.c',
  'keys.c',
  'pad.c',
)
