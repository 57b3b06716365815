engine_sources += files(
  'bank.c',
  'instrument.c',
  'mix.c',
  'music.c',
  'music_file.c',
  'oscillator.c',
  'pattern.c',
  'playhead.c',
  'sound_file.c',
  'synth.c',
  'voice.c',
  'words.c',
)
