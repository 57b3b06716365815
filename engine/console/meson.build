engine_sources += files(
  'build.c',
  'console.c',
  'frame.c',
  'info.c',
  'info_keys.c',
  'info_warning.c',
  'survey.c',
)
