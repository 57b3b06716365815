engine_sources += files(
  'bank.c',
  'mix.c',
  'music.c',
  'music_file.c',
  'oscillator.c',
  'pattern.c',
  'playhead.c',
  'settings.c',
  'sound_file.c',
  'synth.c',
  'voice.c',
  'words.c',
)
