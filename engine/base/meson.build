engine_sources += files(
  'arena.c',
  'buffer.c',
  'error.c',
  'file_name.c',
  'hash.c',
  'memory.c',
  'note.c',
  'random.c',
  'spelling.c',
  'text.c',
  'wildcard.c',
  'wire.c',
)
