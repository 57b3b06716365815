engine_sources += files(
  'audition.c',
  'bind_audition.c',
  'bind_debugger.c',
  'bind_disk.c',
  'bind_formats.c',
  'bind_frames.c',
  'bind_maps.c',
  'bind_raster.c',
  'bind_studio.c',
  'bind_surface.c',
  'bind_symbols.c',
  'bind_workbench.c',
  'bind_xml.c',
  'bindings.c',
  'disk.c',
  'editors.c',
  'image_patch.c',
  'map_patch.c',
  'map_scene.c',
  'raster.c',
  'recovery.c',
  'studio.c',
  'surface.c',
  'wang.c',
)

editor_files = files('icons.png', 'main.lua', 'set_of.lua')
subdir('code')
subdir('debug')
subdir('documents')
subdir('frame')
subdir('map')
subdir('paint')
subdir('project')
subdir('score')
subdir('symbols')
subdir('ui')

engine_sources += custom_target(
  input: editor_files,
  output: 'editor_files.c',
  command: [embed_own, 'EDITOR_FILES', meson.current_source_dir(), '@INPUT@'],
)
