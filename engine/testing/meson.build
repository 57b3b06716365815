engine_sources += files(
  'background.c',
  'natives.c',
  'testing.c',
)

engine_sources += custom_target(
  input: files(
    'harness.lua',
  ),
  output: 'harness_files.c',
  command: [embed, 'HARNESS_FILES', meson.current_source_dir(), '@INPUT@'],
)
