engine_sources += files(
  'arena.c',
  'buffer.c',
  'error.c',
  'hash.c',
  'maths.c',
  'memory.c',
  'note.c',
  'pages.c',
  'random.c',
  'spelling.c',
  'text.c',
  'wire.c',
)
