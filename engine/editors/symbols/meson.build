engine_sources += files(
  'grammar.c',
  'reader.c',
  'scanner.c',
  'symbols.c',
)
