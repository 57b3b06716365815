engine_sources += files(
  'atomic.c',
  'cart_cache.c',
  'cart_source.c',
  'folder.c',
  'folder_write.c',
  'own_carts.c',
  'paths.c',
  'recording.c',
  'save_file.c',
  'save_place.c',
  'saver.c',
  'selection.c',
  'temporary.c',
  'watcher.c',
)

# The program finds its other files from its own place (see paths.h): when installed, by the way
# from bindir to their folders; in a build folder, through links in cairn-share/.
shared_dir = get_option('datadir') / 'cairn'
helper_dir = get_option('libexecdir') / 'cairn'
install_paths = configuration_data()
foreach name, folder : {'SHARED_FROM_PROGRAM': shared_dir, 'HELPERS_FROM_PROGRAM': helper_dir}
  way = run_command(
    python,
    '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]).replace(os.sep, "/"), end="")',
    get_option('prefix') / folder,
    get_option('prefix') / get_option('bindir'),
    check: true,
  )
  install_paths.set_quoted(name, way.stdout())
endforeach
install_paths.set10('PLAYER_NEEDS_SDL', system != 'windows' and get_option('static_sdl') == '')
configure_file(output: 'install_paths.h', configuration: install_paths)
