engine_sources += files('grammar.c', 'scanner.c', 'survey.c', 'symbols.c')
