libraries = files(
  'cairn/challenge.lua',
  'cairn/ease.lua',
  'cairn/floaters.lua',
  'cairn/label.lua',
  'cairn/levels.lua',
  'cairn/menu.lua',
  'cairn/pad.lua',
  'cairn/progress.lua',
  'cairn/random.lua',
  'cairn/scale.lua',
  'cairn/scores.lua',
  'cairn/screens.lua',
  'cairn/shake.lua',
  'cairn/tweens.lua',
)

tool_files = files(
  'starters/basic/main.lua',
  'starters/basic/sounds/catch.sound',
  'starters/basic/sprites.png',
  'starters/basic/tests/game.lua',
  'starters/platformer/body.lua',
  'starters/platformer/flags.txt',
  'starters/platformer/forest.png',
  'starters/platformer/hero.lua',
  'starters/platformer/main.lua',
  'starters/platformer/map.csv',
  'starters/platformer/mountains.png',
  'starters/platformer/music/summit.music',
  'starters/platformer/music/trail.music',
  'starters/platformer/sounds/coin.sound',
  'starters/platformer/sounds/hurt.sound',
  'starters/platformer/sounds/jump.sound',
  'starters/platformer/sounds/stomp.sound',
  'starters/platformer/sprites.png',
  'starters/platformer/tests/game.lua',
  'starters/platformer/things.lua',
  'shelf/browser.lua',
  'shelf/cart.lua',
  'shelf/layout.lua',
  'shelf/main.lua',
  'shelf/room.lua',
  'shelf/sounds/move.sound',
  'shelf/sounds/play.sound',
  'shelf/view.lua',
  'tools/reload/cells.lua',
  'tools/reload/code.lua',
  'tools/reload/edit.lua',
  'tools/reload/heap.lua',
  'tools/reload/main.lua',
  'tools/reload/merge.lua',
  'tools/reload/node.lua',
  'tools/reload/outline.lua',
  'tools/reload/prompt.lua',
  'tools/reload/show.lua',
  'tools/reload/twins.lua',
  'tools/reload/world.lua',
  'tools/testing.lua',
)

subdir('editors')

embed = [python, files('../../tools/embed.py'), '@OUTPUT@']

# Loading a compiled library takes an eighth of the time. A cross build cannot run the compiler, so
# it holds the source, from which its Lua makes the same code.
compiled = []
if not meson.is_cross_build()
  compiled = ['--through', executable('precompile', '../../tools/precompile.c', dependencies: lua)]
endif
core_sources += custom_target(
  input: libraries,
  output: 'library_code.c',
  command: [embed, 'EMBEDDED_LIBRARY_CODE', meson.current_source_dir(), '@INPUT@', compiled],
)
tool_sources += custom_target(
  input: libraries,
  output: 'libraries.c',
  command: [embed, 'EMBEDDED_LIBRARIES', meson.current_source_dir(), '@INPUT@'],
)
tool_sources += custom_target(
  input: tool_files,
  output: 'tools.c',
  command: [embed, 'EMBEDDED_TOOLS', meson.current_source_dir(), '@INPUT@'],
)
