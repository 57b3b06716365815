libraries = files(
  'cairn/challenge.lua',
  'cairn/ease.lua',
  'cairn/floaters.lua',
  'cairn/json.lua',
  'cairn/label.lua',
  'cairn/levels.lua',
  'cairn/menu.lua',
  'cairn/pad.lua',
  'cairn/players.lua',
  'cairn/progress.lua',
  'cairn/random.lua',
  'cairn/scale.lua',
  'cairn/scores.lua',
  'cairn/screens.lua',
  'cairn/shake.lua',
  'cairn/tweens.lua',
)

# Loading a compiled library takes an eighth of the time. A build for another system cannot run the
# compiler, so it holds the source, from which its Lua makes the same code.
compiled = []
if not meson.is_cross_build() and system != 'windows'
  compiled = ['--through', executable('precompile', '../../tools/precompile.c', dependencies: lua)]
endif
engine_sources += custom_target(
  input: libraries,
  output: 'library_code.c',
  command: [embed, 'LIBRARY_CODE', meson.current_source_dir(), '@INPUT@', compiled],
)
engine_sources += custom_target(
  input: libraries,
  output: 'library_sources.c',
  command: [embed, 'LIBRARY_SOURCES', meson.current_source_dir(), '@INPUT@'],
)
