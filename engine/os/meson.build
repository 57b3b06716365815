engine_sources += files('terminal.c')
os_sources = system == 'emscripten' ? files('web.c') : files('posix.c', 'linux.c')
