# The web player: the core and Lua as WebAssembly, in a page with slots for a cart.

# No JavaScript of Emscripten's goes with either module: worker/core.js supplies the imports.
bare = ['--no-entry', '-sSTANDALONE_WASM', '-sERROR_ON_UNDEFINED_SYMBOLS=0', '-sWARN_ON_UNDEFINED_SYMBOLS=0']

core_module = executable(
  'core',
  'devices.c',
  'web.c',
  name_suffix: 'wasm',
  dependencies: engine,
  link_args: [bare, '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=1GB', '-sTOTAL_STACK=8MB'],
)

sound_module = executable(
  'sound',
  'sound/sound.c',
  '../../audio/sinc.c',
  '../../base/maths.c',
  '../../shell/sound_queue.c',
  name_suffix: 'wasm',
  include_directories: engine_include,
  link_args: [bare, '-sINITIAL_MEMORY=256KB', '-sTOTAL_STACK=16KB'],
)

custom_target(
  input: ['assemble.py', 'player.html'],
  output: 'player.html',
  depfile: 'player.html.d',
  command: [python, '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  depends: [core_module, sound_module],
  build_by_default: true,
)
