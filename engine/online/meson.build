engine_sources += files(
  'admission.c',
  'bundle.c',
  'codec.c',
  'contact.c',
  'course.c',
  'hosting.c',
  'joining.c',
  'lobby.c',
  'menu.c',
  'message.c',
  'net/address.c',
  'net/caller.c',
  'net/endpoint.c',
  'net/envelope.c',
  'net/invite.c',
  'net/network.c',
  'net/sealed.c',
  'net/stream.c',
  'net/web_call.c',
  'online.c',
  'resume.c',
  'span.c',
  'view.c',
  'view_draw.c',
  'view_menu.c',
)

if system == 'emscripten'
  engine_sources += files('net/no_sockets.c')
else
  engine_sources += files(
    'net/directory.c',
    'net/listener.c',
    'net/relay.c',
    'net/server.c',
    'net/udp.c',
    'net/web_server.c',
  )
endif
