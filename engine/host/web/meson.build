# The pages: each is the engine as WebAssembly in one HTML file. docs/browser.md describes them.

# Each page's template, its own C files, and options of assemble.py, which adds scripts to the page
# (--page) and to its Worker (--worker), and allows requests (--connect). Last come any pages that it
# carries, to export games with.
online = [
  ['--page', files('online/tab.js'), '--worker', files('paths.js', 'worker/files.js', 'worker/sockets.js')],
  ['--notices', meson.project_source_root() / 'packaging/NOTICES-online', qrencode_licence],
]
pages = [
  ['player', 'player/page.html', files('player/player.c', 'player/no_readers.c'), []],
  ['player-full', 'player/page.html', files('player/player.c'), []],
  [
    'player-online',
    'online/page.html',
    files('player/player.c', 'online/online.c', 'online/tab.c'),
    [online, '--connect', '\'self\' ws: wss:'],
  ],
  [
    'cairn',
    'cairn/page.html',
    files('cairn/cairn.c', 'cairn/errands.c', 'cairn/tasks.c', 'online/tab.c'),
    [online, '--connect', '* ws: wss:', '--folder', meson.project_source_root() / 'carts'],
    ['player', 'player-full'],
  ],
]

# No JavaScript of Emscripten's goes with any module: worker/core.js supplies the imports.
bare = ['-O2', '--no-entry', '-sSTANDALONE_WASM', '-sERROR_ON_UNDEFINED_SYMBOLS=0', '-sWARN_ON_UNDEFINED_SYMBOLS=0']

fetched = run_command(unpack, 'lzma', unpacked / 'lzma', check: false)
assert(fetched.returncode() == 0, fetched.stderr())
unpacker = executable(
  'unpacker',
  'unpack/unpack.c',
  unpacked / 'lzma/LzmaDec.c',
  name_suffix: 'wasm',
  c_args: ['-isystem' + unpacked / 'lzma', '-DZ7_LZMA_SIZE_OPT'],
  link_args: [bare, '-sALLOW_MEMORY_GROWTH', '-sINITIAL_MEMORY=128KB', '-sTOTAL_STACK=16KB'],
  override_options: ['optimization=s'],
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

web_host = static_library('host', 'devices.c', 'no_sodium_table.c', 'picture.c', 'web.c', dependencies: engine)

core_link_args = [bare, '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=2GB', '-sTOTAL_STACK=8MB']
# Binaryen would move whatever has one caller into it. That makes Lua's interpreter a quarter slower.
core_link_args += '-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20'
core_link_args += '-Wl,--wrap=ge25519_scalarmult_base' # see no_sodium_table.c

executable(
  'bench-rollback',
  meson.project_source_root() / 'tools/benchmarks/rollback.c',
  name_suffix: 'wasm',
  link_whole: web_host,
  dependencies: engine,
  link_args: core_link_args,
  build_by_default: false,
)

built_pages = {}
foreach page : pages
  core_module = executable(
    page[0],
    page[2],
    name_suffix: 'wasm',
    link_whole: web_host,
    dependencies: engine,
    link_args: core_link_args,
  )
  carried = []
  foreach name : page.get(4, [])
    carried += built_pages[name]
  endforeach
  built_pages += {
    page[0]: custom_target(
      input: ['assemble.py', page[1], unpacker, sound_module, core_module],
      output: page[0] + '.html',
      depfile: page[0] + '.html.d',
      command: [python, '@INPUT@', '@OUTPUT@', '@DEPFILE@', page[3], '--carry', carried],
      build_by_default: true,
    ),
  }
endforeach
