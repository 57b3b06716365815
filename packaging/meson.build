# The player that exports copy, and all that is installed beside the program.

checkout = meson.project_source_root()
data = get_option('datadir')

# The libraries in the form that goes into a program, so that it needs none to be installed.
built_in = [lua, os_libraries]
player_shares = [] # those of which there is no such form
foreach name, shared : {'png': libpng, 'z': zlib, 'gif': giflib, 'vorbisidec': tremor, 'ogg': libogg, 'cjson': cjson, 'expat': expat, 'zstd': zstd}
  archive = shared.type_name() == 'internal' ? shared : cc.find_library(name, static: true, required: false)
  if not archive.found()
    warning('There is no static lib@0@, so exported games will need its shared library.'.format(name))
    player_shares += name
  endif
  built_in += archive.found() ? archive : shared
endforeach
if get_option('static_sdl') == ''
  built_in += sdl_library
  player_shares += 'SDL'
else
  built_in += cc.find_library('SDL2', dirs: get_option('static_sdl') / 'lib', static: true)
  built_in += [dependency('threads'), cc.find_library('dl', required: false)]
endif
self_contained = declare_dependency(
  link_with: engine_library,
  dependencies: [library_headers, built_in],
  link_args: ['-Wl,--gc-sections', get_option('debug') ? [] : '-s'],
)

# What online play adds. Debian's libwebsockets brings OpenSSL and libcap.
online_built_in = online_libraries
if not own_libraries and get_option('static_sdl') != ''
  archives = [enet, qrencode]
  all_found = true
  foreach name : ['sodium', 'websockets', 'ssl', 'crypto', 'cap']
    archives += cc.find_library(name, static: true, required: false)
    all_found = all_found and archives[-1].found()
  endforeach
  if all_found
    online_built_in = archives
  else
    warning('Games exported with a relay will need the shared libsodium and libwebsockets.')
  endif
endif

players = []
foreach name, parts : {
  'player': [standalone_sources, ['NOTICES'], []],
  'player-online': [standalone_online_sources, ['NOTICES', 'NOTICES-online', qrencode_licence], online_built_in],
}
  notices = custom_target(
    input: parts[1],
    output: name + '-notices.c',
    command: [embed, 'NOTICES', '', '@INPUT@', '--join'],
  )
  players += executable(
    name,
    parts[0],
    notices,
    dependencies: [self_contained, parts[2]],
    win_subsystem: 'windows',
    install: true,
    install_dir: helper_dir,
  )
endforeach

# The other players are other builds', which may be made before or after this one, or never.
web_folder = checkout / 'build-web/engine/host/web'
other_players = []
foreach name : ['player', 'player-online']
  other_players += (system == 'windows' ? 'build/packaging/@0@' : 'build-windows/packaging/@0@.exe').format(name)
endforeach
other_script = system == 'windows' ? 'tools/build-player' : 'tools/build-windows'
install_player = [python, files('install_player.py')]
foreach page : ['player', 'player-full', 'player-online', 'cairn']
  meson.add_install_script(install_player, web_folder / page + '.html', shared_dir / 'web', 'tools/build-web')
endforeach
foreach other : other_players
  meson.add_install_script(install_player, checkout / other, helper_dir, other_script)
endforeach

# In a build folder the program finds all this through links. MSYS2 has none, and installs first.
if build_machine.system() != 'windows'
  build_share = meson.project_build_root() / 'cairn-share'
  run_command('mkdir', '-p', build_share, check: true)
  run_command('ln', '-sfn', web_folder, build_share / 'web', check: true)
  foreach target : [players[0].full_path(), players[1].full_path(), 'carts', 'tools/build-web'] + other_players
    run_command('ln', '-sfn', checkout / target, build_share / import('fs').name(target), check: true)
  endforeach
endif

extension = custom_target(
  input: files('vscode/pack.py', 'vscode/extension.js', 'vscode/package.json'),
  output: 'cairn.vsix',
  command: [python, '@INPUT0@', meson.project_version(), '@OUTPUT@'],
  install: true,
  install_dir: shared_dir,
)

install_subdir(checkout / 'carts', install_dir: shared_dir)
install_subdir(checkout / 'docs', install_dir: data / 'doc/cairn', strip_directory: true)
install_data('NOTICES', 'NOTICES-online', qrencode_licence, 'haproxy.cfg', install_dir: data / 'doc/cairn')

if system == 'windows'
  version = meson.project_version()
  resources = import('windows').compile_resources(
    configure_file(
      input: 'cairn.rc.in',
      output: 'cairn.rc',
      configuration: {'VERSION': version, 'NUMBERS': version.replace('.', ',') + ',0'},
    ),
    depend_files: ['cairn.ico', 'windows.manifest'],
    include_directories: include_directories('.'),
  )
  subdir_done()
endif

resources = []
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
