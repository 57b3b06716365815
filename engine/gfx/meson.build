engine_sources += files(
  'animation.c',
  'blend.c',
  'font.c',
  'font_sheet.c',
  'gfx.c',
  'kernels.c',
  'kernels_avx2.c',
  'kernels_sse2.c',
  'lines.c',
  'live_palette.c',
  'paint.c',
  'palette.c',
  'particles.c',
  'polygons.c',
  'shapes.c',
  'shot.c',
  'sprites.c',
  'tiles.c',
  'tint.c',
  'transform.c',
)

engine_sources += custom_target(
  'fonts',
  input: ['fonts/compile.py', 'fonts/default.txt', 'fonts/mono.txt'],
  output: 'fonts.c',
  command: [python, '@INPUT@', '@OUTPUT@'],
)
