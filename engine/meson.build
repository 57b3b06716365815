engine_include = include_directories('.')

# All but the hosts and the command line is one library, of which a program takes only what it calls.
# That is how exports leave out the workbench, the editors and online play.
subdir('base')
subdir('libraries')
subdir('os')
subdir('gfx')
subdir('audio')
subdir('input')
subdir('terrain')
subdir('grid')
subdir('formats')
subdir('cart')
subdir('script')
subdir('api')
subdir('console')
subdir('timeline')
subdir('storage')
subdir('shell')
subdir('online')
subdir('testing')
subdir('workbench')
subdir('editors')
subdir('app')

# It is built against the system's headers alone, so that each program can link those libraries in
# its own way.
library_headers = []
foreach library : [lua, libpng, zlib, enet]
  library_headers += library.partial_dependency(compile_args: true, includes: true)
endforeach

subdir('host')
engine_sources += files('cli/command.c', 'cli/session_options.c')
engine_library = static_library('engine', engine_sources, sdl_sources, dependencies: [library_headers, sdl])
engine = declare_dependency(
  link_with: engine_library,
  include_directories: engine_include,
  dependencies: [lua, libm, librt, libpng, zlib, giflib, enet, sdl],
)
subdir('cli')
