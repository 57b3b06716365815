editor_files += files(
  'browser.lua',
  'events.lua',
  'game_pane.lua',
  'safety.lua',
  'tabs.lua',
  'window.lua',
)
