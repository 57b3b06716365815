cli_sources = files(
  'commands/api.c',
  'commands/debug.c',
  'commands/edit.c',
  'commands/export.c',
  'commands/generate.c',
  'commands/host.c',
  'commands/import.c',
  'commands/join.c',
  'commands/new.c',
  'commands/pack.c',
  'commands/relay.c',
  'commands/run.c',
  'commands/test.c',
  'commands/unpack.c',
  'help/completions.c',
  'help/library_help.c',
  'help/man_page.c',
  'main.c',
  'net_options.c',
)

# The export players, which `cairn export --exe` copies.
standalone_sources = files('standalone.c', 'standalone_alone.c')
standalone_online_sources = files('standalone.c', 'standalone_online.c')
