# Each is NAME_test.c. What several share is a NAME_rig.h.
unit_tests = [
  'arena',
  'aseprite',
  'base',
  'bundled',
  'cart',
  'controls',
  'debugger',
  'debugger_properties',
  'edits',
  'endpoint',
  'files',
  'flow',
  'gfx_images',
  'gfx_shapes',
  'gfx_textures',
  'grid',
  'inspector',
  'keymap',
  'limits',
  'lobby',
  'merge',
  'net',
  'notices',
  'numbers',
  'online',
  'pacing',
  'released',
  'replay',
  'sample',
  'score',
  'sdl',
  'sealed',
  'settings',
  'shelf',
  'shell',
  'synth',
  'terrain',
  'trial',
  'view',
  'workbench',
]

gfx_rig = static_library('gfx_rig', 'gfx_rig.c', dependencies: [unix_program, cmocka])

foreach name : unit_tests
  program = executable(
    'test_' + name,
    name + '_test.c',
    link_with: gfx_rig,
    dependencies: [unix_program, sdl_headers, cmocka],
  )
  test(name, program, suite: 'unit', workdir: root, timeout: 600)
endforeach
