# Our build of Lua: the makers' source, with deps/lua.patch and config.h. See docs/lua.md.

fetched = run_command(unpack, 'lua', unpacked / 'lua', files('../../deps/lua.patch'), check: false)
assert(fetched.returncode() == 0, fetched.stderr())

lua_sources = []
foreach name : '''api auxlib baselib code corolib ctype dblib debug do dump func gc lex mathlib mem
    object opcodes parser state string strlib table tablib tm undump utf8lib vm zio'''.split()
  lua_sources += unpacked / 'lua/src/l' + name + '.c'
endforeach

lua_headers = declare_dependency(
  compile_args: ['-I' + unpacked / 'lua/src', '-DLUA_USER_H="vm/config.h"'],
  include_directories: engine_include,
)
# GCC would otherwise join the ends of the interpreter's instructions, at a jump more for each.
lua_flags = cc.get_id() == 'gcc' ? ['-fno-crossjumping', '-fno-gcse'] : []
# For a page, Clang would do the like, and unroll loops that seldom turn.
if system == 'emscripten'
  lua_flags += ['-mllvm', '-simplifycfg-sink-common=false', '-fno-unroll-loops']
endif
# What config.h has Lua call. It is apart, since the linter does not know those flags.
lua_support = static_library('lua-support', '../base/maths.c', 'hex_float.c', dependencies: lua_headers, override_options: for_speed)
lua = declare_dependency(
  link_with: static_library(
    'lua',
    lua_sources,
    c_args: lua_flags,
    link_whole: lua_support,
    dependencies: lua_headers,
    override_options: for_speed,
  ),
  dependencies: [lua_headers, libm],
)
