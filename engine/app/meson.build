engine_sources += files(
  'net_game.c',
  'net_game_invite.c',
  'play.c',
  'project.c',
  'session.c',
  'ship/shipment.c',
  'ship/web_page.c',
  'stats.c',
  'user_files.c',
)
