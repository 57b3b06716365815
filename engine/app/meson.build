engine_sources += files(
  'app.c',
  'debugging.c',
  'editing.c',
  'exported.c',
  'import/import.c',
  'invitation.c',
  'launcher.c',
  'live.c',
  'making.c',
  'making_carts.c',
  'making_exports.c',
  'new_cart.c',
  'online.c',
  'online_open.c',
  'outputs.c',
  'own_card.c',
  'plain.c',
  'served_pages.c',
  'ship/executable.c',
  'ship/label.c',
  'ship/ship.c',
  'ship/shipment.c',
  'ship/web_page.c',
  'stats.c',
  'user_captures.c',
  'user_files.c',
)

engine_sources += custom_target(
  input: '../../packaging/windows.manifest',
  output: 'windows_manifest.c',
  command: [embed, 'WINDOWS_MANIFEST', meson.project_source_root(), '@INPUT@'],
)

engine_sources += custom_target(
  input: 'import/viewer.lua',
  output: 'import_files.c',
  command: [embed, 'IMPORT_FILES', meson.current_source_dir(), '@INPUT@'],
)

if system != 'emscripten'
  engine_sources += files('game_server.c')
  engine_sources += custom_target(
    input: files('../host/web/front/front.js', '../host/web/front/index.html'),
    output: 'front_page.c',
    command: [embed, 'FRONT_PAGE', meson.current_source_dir() / '../host/web/front', '@INPUT@'],
  )
endif
