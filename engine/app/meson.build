engine_sources += files(
  'app.c',
  'editing.c',
  'import/import.c',
  'invitation.c',
  'launcher.c',
  'live.c',
  'making.c',
  'new_cart.c',
  'online.c',
  'outputs.c',
  'plain.c',
  'ship/executable.c',
  'ship/label.c',
  'ship/ship.c',
  'ship/shipment.c',
  'ship/web_page.c',
  'stats.c',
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
