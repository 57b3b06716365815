cmocka = dependency('cmocka', required: false, disabler: true)
root = meson.project_source_root()

# Tests are found by where they are, each time that Meson configures the build.
find = [
  python,
  '-c', 'import glob, os, sys; os.chdir(sys.argv[1]); print(*sorted(glob.glob(sys.argv[2])))',
  root,
]

subdir('unit')
subdir('fuzz')

# Carts that test themselves: the API's behaviour, and the games.
foreach suite, pattern : {'api': 'tests/api/*/tests', 'carts': 'carts/*/tests'}
  foreach folder : run_command(find, pattern, check: true).stdout().split()
    cart = import('fs').parent(folder)
    test(import('fs').name(cart), cairn, args: ['test', root / cart], suite: suite, timeout: 600)
  endforeach
endforeach

editors_driver = executable(
  'editors-driver',
  'editors/driver.c',
  c_args: '-DUSER_SCRIPT="@0@"'.format(root / 'tests/editors/user.lua'),
  dependencies: unix_program,
)

# The whole program, driven from outside.
environment = {'CAIRN': cairn.full_path(), 'PYTHONPATH': root / 'tests', 'PYTHONDONTWRITEBYTECODE': '1'}
environment += {'CAIRN_PLAYER_SHARES': ' '.join(player_shares)}
foreach suite : ['cli', 'window', 'editors', 'net', 'web']
  foreach file : run_command(find, 'tests' / suite / '*_test.py', check: true).stdout().split()
    test(
      import('fs').stem(file).replace('_test', ''),
      python,
      args: ['-m', 'unittest', file],
      workdir: root,
      env: environment,
      depends: [cairn, editors_driver, extension],
      suite: suite,
      timeout: 600,
    )
  endforeach
endforeach

add_test_setup('usual', exclude_suites: 'web', is_default: true)
