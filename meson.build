project(
  'cairn',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'optimization=2', 'debug=false'],
)

cc = meson.get_compiler('c')
python = find_program('python3')

add_project_arguments(
  '-D_GNU_SOURCE',
  # Fused multiply-add rounds differently, and frames must be equal on every processor.
  '-ffp-contract=off',
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

# tools/build-web makes this other build, of the web player alone.
for_web = host_machine.system() == 'emscripten'
if for_web
  subdir('engine')
  subdir_done()
endif

lua = dependency('lua5.4', 'lua-5.4', 'lua54', 'lua', version: ['>=5.4', '<5.5'])
libm = cc.find_library('m', required: false)
librt = cc.find_library('rt', required: false)
libpng = dependency('libpng')
zlib = dependency('zlib')
giflib = cc.find_library('gif', has_headers: 'gif_lib.h')
sdl = dependency('sdl2', version: '>=2.0.18')
enet = dependency('libenet')

embed = [python, files('tools/embed.py'), '@OUTPUT@']
engine_sources = []
subdir('starters')
subdir('engine')
subdir('packaging')

cairn = executable('cairn', cli_sources, dependencies: engine, link_depends: player, install: true)

foreach name, recipe : described_files
  custom_target(
    output: name,
    command: [cairn, recipe[0]],
    capture: true,
    install: true,
    install_dir: recipe[1],
  )
endforeach

# Measurements that are not tests. docs/performance.md tells how to run them.
executable('bench-relay', 'tools/benchmarks/relay.c', dependencies: engine)
executable('bench-rollback', 'tools/benchmarks/rollback.c', dependencies: engine)
executable('bench-history', 'tools/benchmarks/history.c', dependencies: engine)

subdir('tests')
