# The player that exports copy, and all that is installed beside the program.

# Lua, libpng, zlib and giflib go into the player, so that an exported game needs only SDL2.
player_needs = [lua, sdl]
player_shares = [] # those of which the system has no static library
foreach name, shared : {'png': libpng, 'z': zlib, 'gif': giflib}
  archive = own_libraries ? shared : cc.find_library(name, static: true, required: false)
  if not archive.found()
    warning('There is no static lib@0@, so exported games will need its shared library.'.format(name))
    player_shares += name
  endif
  player_needs += archive.found() ? archive : shared
endforeach

notices = custom_target(
  input: 'NOTICES',
  output: 'notices.c',
  command: [embed, 'NOTICES', meson.current_source_dir(), '@INPUT@'],
)

player = executable(
  'player',
  standalone_sources,
  notices,
  include_directories: engine_include,
  link_with: engine_library,
  dependencies: [library_headers, player_needs],
  link_args: ['-Wl,--gc-sections', get_option('debug') ? [] : '-s'],
  install: true,
  install_dir: helper_dir,
)
run_command('ln', '-sfn', player.full_path(), build_share / 'player', check: true)

# The web player is another build's, which may be made before or after this one, or never.
web_folder = meson.project_source_root() / 'build-web/engine/host/web'
run_command('ln', '-sfn', web_folder, build_share / 'web', check: true)
meson.add_install_script(python, files('install_web.py'), web_folder / 'player.html', shared_dir / 'web')

data = get_option('datadir')

install_subdir(meson.project_source_root() / 'carts', install_dir: shared_dir)
install_subdir(meson.project_source_root() / 'docs', install_dir: data / 'doc/cairn', strip_directory: true)
install_data('NOTICES', install_dir: data / 'doc/cairn')
install_data('cairn.svg', install_dir: data / 'icons/hicolor/scalable/apps')
configure_file(
  input: 'cairn.desktop.in',
  output: 'cairn.desktop',
  configuration: {'PROGRAM': get_option('prefix') / get_option('bindir') / 'cairn'},
  install_dir: data / 'applications',
)

# What the program writes about itself: each file's arguments and folder.
described_files = {
  'cairn.1': [['--generate', 'man'], get_option('mandir') / 'man1'],
  'cairn.bash': [['--generate', 'bash'], data / 'bash-completion/completions'],
  '_cairn': [['--generate', 'zsh'], data / 'zsh/site-functions'],
  'cairn.fish': [['--generate', 'fish'], data / 'fish/vendor_completions.d'],
  'cairn.d.lua': [['api', '--definitions'], shared_dir],
}
