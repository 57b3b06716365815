engine_include = include_directories('.')

# All but the hosts and the command line is one library, of which a program takes only what it calls.
# That is how exports leave out the workbench, the editors and online play.
subdir('base')
subdir('os')
subdir('vm')
subdir('libraries')
subdir('gfx')
subdir('audio')
subdir('input')
subdir('terrain')
subdir('grid')
subdir('maps')
subdir('api')
busy_sources = engine_sources # what every frame runs
engine_sources = []
subdir('formats')
subdir('cart')
subdir('script')
subdir('console')
subdir('timeline')
subdir('storage')
subdir('shell')
subdir('online')
subdir('testing')
subdir('workbench')
subdir('editors')
subdir('app')

engine_sources += files('cli/command.c', 'cli/play.c')

# It is built against the libraries' headers alone, so that each program can link them in its own way.
library_headers = [lua_headers]
online_libraries = [enet, libsodium, libwebsockets, qrencode]
foreach library : [libpng, zlib, giflib, tremor, libogg, cjson, expat, zstd] + online_libraries
  library_headers += library.partial_dependency(compile_args: true, includes: true)
endforeach

subdir('host')
os_library = static_library(
  'os',
  os_sources,
  c_args: ['-D_GNU_SOURCE', '-ffunction-sections'],
  include_directories: engine_include,
  dependencies: library_headers,
)
busy_library = static_library('busy', busy_sources, dependencies: library_headers, override_options: for_speed)
engine_library = static_library(
  'engine',
  engine_sources,
  link_whole: [os_library, busy_library],
  dependencies: [library_headers, sdl_headers],
)
engine = declare_dependency(link_with: engine_library, dependencies: [lua, libpng, zlib, giflib, tremor, libogg, cjson, expat, zstd, online_libraries, sdl_library, os_libraries])
subdir(system == 'emscripten' ? 'host/web' : 'cli')
