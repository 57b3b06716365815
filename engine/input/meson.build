engine_sources += files(
  'bindings.c',
  'buttons.c',
  'card.c',
  'controls.c',
  'encoding.c',
  'input.c',
  'keys.c',
  'pad.c',
)
