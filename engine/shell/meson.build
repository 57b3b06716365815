engine_sources += files(
  'clip.c',
  'legend.c',
  'line_edit.c',
  'menu.c',
  'pacer.c',
  'pages.c',
  'rebinder.c',
  'scene.c',
  'settings.c',
  'shelf/catalog.c',
  'shelf/shelf.c',
  'shell.c',
  'shell_event.c',
  'shell_scene.c',
  'sound_queue.c',
  'speaker.c',
  'ui.c',
)

engine_sources += custom_target(
  input: files(
    'shelf/cart/browser.lua',
    'shelf/cart/cart.lua',
    'shelf/cart/layout.lua',
    'shelf/cart/main.lua',
    'shelf/cart/room.lua',
    'shelf/cart/sounds/move.sound',
    'shelf/cart/sounds/play.sound',
    'shelf/cart/view.lua',
  ),
  output: 'shelf_files.c',
  command: [embed, 'SHELF_FILES', meson.current_source_dir() / 'shelf/cart', '@INPUT@'],
)
