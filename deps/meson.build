# The libraries that Cairn uses, but for Lua (see engine/vm). A native build for Linux takes the
# system's, and any other builds them from the pinned sources. tools/build-sdl does that for SDL.

# Followed by a name, a folder and any patch. It prints the folder, or why it could not fill it.
unpack = [python, files('../tools/sources.py', 'sources.ini')]
unpacked = meson.project_build_root() / 'sources'

libm = cc.find_library('m', required: false)
sdl = dependency('sdl2', version: '>=2.0.18', required: get_option('window'), static: system == 'windows')
# Cairn has a main() of its own, which SDL's headers and flags would rename on Windows.
sdl_headers = declare_dependency(compile_args: '-DSDL_MAIN_HANDLED', dependencies: sdl)
sdl_library = sdl.partial_dependency(link_args: true, links: true)

own_libraries = meson.is_cross_build() or system == 'windows' or get_option('own_libraries')
if not own_libraries
  zlib = dependency('zlib')
  libpng = dependency('libpng')
  giflib = cc.find_library('gif', has_headers: 'gif_lib.h')
  expat = dependency('expat')
  zstd = dependency('libzstd')
  # cJSON is always built here, since systems have no static one for exported games.
  # Not every system packages Tremor, and then both are built here.
  system_tremor = dependency('vorbisidec', required: false)
  if system_tremor.found()
    libogg = dependency('ogg')
    tremor = system_tremor
  endif
endif

# Each one's C files, the folder of its headers, the libraries above it that it needs, and flags.
recipes = [
  ['zlib', 'adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil', '.', [], system == 'emscripten' ? ['-DDYNAMIC_CRC_TABLE'] : []],
  [
    'libpng',
    '''png pngerror pngget pngmem pngread pngrio pngrtran pngrutil pngset pngtrans pngwio pngwrite
    pngwtran pngwutil''',
    '.',
    ['zlib'],
    ['-DPNG_ARM_NEON_OPT=0'],
  ],
  ['giflib', 'dgif_lib egif_lib gifalloc gif_err gif_hash openbsd-reallocarray', '.', [], []],
  ['libogg', 'src/bitwise src/framing', 'include', [], []],
  [
    'tremor',
    'block codebook floor0 floor1 info mapping0 mdct registry res012 sharedbook synthesis window',
    '..',
    ['libogg'],
    ['-Dalloca=__builtin_alloca', '-fwrapv', '-fno-sanitize=undefined'],
  ],
  ['cjson', 'cJSON', '.', [], []],
  [
    'expat',
    'expat/lib/xmlparse expat/lib/xmlrole expat/lib/xmltok expat/lib/xcs' + (system == 'windows' ? ' expat/lib/random_rand_s' : ''),
    'expat/lib',
    [],
    ['-DXML_MIN_SIZE'],
  ],
  [
    'zstd',
    '''lib/common/entropy_common lib/common/error_private lib/common/fse_decompress lib/common/xxhash
    lib/common/zstd_common lib/decompress/huf_decompress lib/decompress/zstd_ddict
    lib/decompress/zstd_decompress lib/decompress/zstd_decompress_block''',
    'lib',
    [],
    ['-DZSTD_DISABLE_ASM', '-DDYNAMIC_BMI2=0', '-DZSTD_NO_INLINE', '-DZSTD_NO_TRACE', '-DHUF_FORCE_DECOMPRESS_X1', '-DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT'],
  ],
]
subdir('online')
foreach recipe : recipes
  name = recipe[0]
  if is_variable(name)
    continue
  endif
  fetched = run_command(unpack, name, unpacked / name, check: false)
  assert(fetched.returncode() == 0, fetched.stderr())
  sources = []
  foreach file : recipe[1].split()
    sources += unpacked / name / file + '.c'
  endforeach
  needs = [declare_dependency(compile_args: '-isystem' + unpacked / name / recipe[2])]
  foreach other : recipe[3]
    needs += get_variable(other)
  endforeach
  if name == 'libpng'
    stock = unpacked / 'libpng/scripts/pnglibconf.h.prebuilt'
    configure_file(command: [python, files('png_features.py'), stock], output: 'pnglibconf.h', capture: true)
    needs += declare_dependency(compile_args: '-isystem' + meson.current_build_dir())
  elif name == 'libogg'
    subdir('ogg')
    needs += declare_dependency(compile_args: '-isystem' + meson.current_build_dir())
  elif name == 'expat'
    # A page has no better entropy to give. It only salts Expat's hash tables.
    settings = {'XML_GE': 0, 'XML_CONTEXT_BYTES': 0, 'BYTEORDER': 1234, 'XML_POOR_ENTROPY': 1}
    configure_file(output: 'expat_config.h', configuration: settings)
    needs += declare_dependency(compile_args: ['-isystem' + meson.current_build_dir(), '-DXML_STATIC'])
  elif name == 'cjson'
    needs += declare_dependency(compile_args: '-DCJSON_HIDE_SYMBOLS')
  endif
  needs += also_needed.get(name, [])
  library = static_library(
    name,
    sources,
    c_args: ['-w', '-D_DEFAULT_SOURCE', recipe[4]],
    dependencies: needs,
    override_options: system == 'emscripten' ? ['optimization=s'] : [],
  )
  set_variable(name, declare_dependency(link_with: library, dependencies: needs))
endforeach
qrencode_licence = configure_file(input: unpacked / 'qrencode/COPYING', output: 'LGPL-2.1', copy: true)
