engine_sources += files('terminal.c')

os_libraries = []
if system == 'emscripten'
  os_sources = files('web.c', 'web_files.c', 'web_socket.c')
elif system == 'windows'
  os_sources = files(
    'task.c',
    'tcp.c',
    'windows/errors.c',
    'windows/files.c',
    'windows/network.c',
    'windows/paths.c',
    'windows/process.c',
    'windows/streams.c',
    'windows/thread.c',
    'windows/watch.c',
    'windows/websocket.c',
  )
  foreach name : ['bcrypt', 'iphlpapi', 'ole32', 'shell32', 'uuid', 'winhttp', 'ws2_32']
    os_libraries += cc.find_library(name)
  endforeach
  os_libraries += declare_dependency(link_args: '-Wl,--wrap=__mingw_vfprintf') # see streams.c
  terminal_stub_sources = files('windows/terminal_stub.c')
else
  os_sources = files('posix.c', 'posix_thread.c', 'linux.c', 'task.c', 'tcp.c', 'websocket.c')
  os_libraries += dependency('threads')
endif
