engine_sources += files(
  'build.c',
  'built_in.c',
  'console.c',
  'frame.c',
  'info.c',
  'info_keys.c',
  'survey.c',
)
