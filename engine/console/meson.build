engine_sources += files(
  'console.c',
  'frame.c',
  'info.c',
  'info_keys.c',
  'survey.c',
)
