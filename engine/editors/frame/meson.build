editor_files += files(
  'browser.lua',
  'drop.lua',
  'events.lua',
  'game_pane.lua',
  'safety.lua',
  'tabs.lua',
  'templates.lua',
  'window.lua',
)
