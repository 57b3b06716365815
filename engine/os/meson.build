engine_sources += files(
  'clock.c',
  'terminal.c',
)
