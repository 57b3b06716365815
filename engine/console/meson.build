engine_sources += files(
  'console.c',
  'frame.c',
  'info.c',
)
