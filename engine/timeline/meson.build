engine_sources += files(
  'game.c',
  'history.c',
  'input_log.c',
  'packer.c',
  'replay.c',
  'replay_read.c',
  'replay_write.c',
  'rollback.c',
)
