project(
  'cairn',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'optimization=2', 'debug=false'],
)

cc = meson.get_compiler('c')
python = find_program('python3')

system = host_machine.system()

add_project_arguments(
  # Fused multiply-add rounds differently, and frames must be equal on every processor.
  '-ffp-contract=off',
  # Nothing reads errno after a square root, which is then one instruction.
  '-fno-math-errno',
  # The members that an initialiser leaves out are zero, and the code counts on that.
  '-Wno-missing-field-initializers',
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)

if system == 'windows'
  add_project_arguments(
    # MinGW's printf and strtod, whose results are those of C11.
    '-D__USE_MINGW_ANSI_STDIO',
    # A longjmp that only jumps, as elsewhere. Microsoft's unwinds the stack, which is far slower.
    '-D__USE_MINGW_SETJMP_NON_SEH',
    '-D_WIN32_WINNT=0x0A00',
    # GCC does not align the stack for the AVX registers that it keeps there.
    cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move'),
    language: 'c',
  )
  # No DLLs but the system's, and as much stack as on Linux.
  add_project_link_arguments('-static', '-Wl,--stack,8388608', language: 'c')
endif

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

# A page must be small, so only the code that every frame runs is optimised for speed there.
for_speed = system == 'emscripten' ? ['optimization=2'] : []

embed = [python, files('tools/embed.py'), '@OUTPUT@']
# For Lua that only the engine reads, which a page has no room to carry with its comments.
embed_own = embed + (system == 'emscripten' ? ['--bare'] : [])
engine_sources = []
subdir('deps')
subdir('starters')
subdir('engine')

# tools/build-web makes this other build, of the pages alone.
if system == 'emscripten'
  custom_target(input: built_pages['cairn'], output: 'cairn.html', command: ['cp', '@INPUT@', '@OUTPUT@'], build_by_default: true)
  subdir_done()
endif

subdir('packaging')

cairn = executable(
  'cairn',
  cli_sources,
  resources,
  dependencies: engine,
  link_depends: players,
  win_subsystem: 'windows',
  install: true,
)

if system == 'windows'
  # Meson allows only one executable of a name, whatever its ending.
  custom_target(
    input: executable('terminal-stub', terminal_stub_sources, link_args: '-s'),
    output: 'cairn.com',
    command: [python, '-c', 'import shutil, sys; shutil.copy(*sys.argv[1:])', '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: get_option('bindir'),
  )
elif get_option('static_sdl') != ''
  # The tarball's copy of the program, which needs no library but the C library.
  executable('cairn-alone', objects: cairn.extract_all_objects(recursive: false), dependencies: [self_contained, online_built_in])
endif

if meson.is_cross_build() or system == 'windows' or not sdl.found()
  subdir_done()
endif

foreach name, recipe : described_files
  custom_target(
    output: name,
    command: [cairn, recipe[0]],
    capture: true,
    install: true,
    install_dir: recipe[1],
  )
endforeach

# Tests and benchmarks may call Linux directly.
unix_program = declare_dependency(compile_args: '-D_GNU_SOURCE', dependencies: engine)

# Measurements that are not tests. docs/performance.md tells how to run them.
executable('bench-relay', 'tools/benchmarks/relay.c', dependencies: unix_program)
executable('bench-rollback', 'tools/benchmarks/rollback.c', dependencies: unix_program)
executable('bench-reload', 'tools/benchmarks/reload.c', dependencies: unix_program)
executable('bench-history', 'tools/benchmarks/history.c', dependencies: unix_program)
executable('bench-debugger', 'tools/benchmarks/debugger.c', dependencies: unix_program)

subdir('tests')
