if system == 'emscripten'
  subdir_done()
endif

engine_sources += files('headless/headless.c')
if sdl.found()
  engine_sources += files('sdl/devices.c', 'sdl/display.c', 'sdl/pads.c', 'sdl/screensaver.c', 'sdl/sound.c', 'sdl/window.c')
else
  engine_sources += files('none.c')
endif
