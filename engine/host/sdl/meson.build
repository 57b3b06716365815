sdl_sources = files(
  'devices.c',
  'display.c',
  'pads.c',
  'sound.c',
  'window.c',
)
