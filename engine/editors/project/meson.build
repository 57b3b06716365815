editor_files += files(
  'files.lua',
  'live.lua',
  'preferences.lua',
  'recovery.lua',
)
