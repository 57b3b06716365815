# The libraries of online play: the system's where they will do, and otherwise a recipe for each.

# Systems have no static ENet for the programs that need nothing to be installed. libqrencode is always
# built here, so that the text of its licence is at hand to go with it.
if not own_libraries
  libsodium = dependency('libsodium')
  libwebsockets = dependency('libwebsockets', version: '>=4.0')
  if get_option('static_sdl') == ''
    enet = dependency('libenet')
  endif
elif system == 'emscripten'
  enet = declare_dependency()
  libwebsockets = declare_dependency()
endif

enet_flags = ['-DHAS_SOCKLEN_T', '-DHAS_POLL', '-DHAS_FCNTL']
recipes += [
  ['enet', 'callbacks compress host list packet peer protocol unix win32', 'include', [], enet_flags],
  [
    'qrencode',
    'bitstream mask mmask mqrspec qrencode qrinput qrspec rsecc split',
    '.',
    [],
    ['-DSTATIC_IN_RELEASE=static', '-DMAJOR_VERSION=4', '-DMINOR_VERSION=1', '-DMICRO_VERSION=1', '-DVERSION="4.1.1"'],
  ],
]

# The portable forms of what sealed.c calls, and of what sodium_init wants. It is given its random
# numbers, so it is not told of Emscripten, for which it would bring JavaScript of its own.
sodium_files = []
foreach file : '''aead/xchacha20poly1305/sodium/aead_xchacha20poly1305
  core/ed25519/ref10/ed25519_ref10 core/hchacha20/core_hchacha20 core/salsa/ref/core_salsa_ref
  generichash/crypto_generichash generichash/blake2b/ref/blake2b-compress-ref
  generichash/blake2b/ref/blake2b-ref generichash/blake2b/ref/generichash_blake2b kx/crypto_kx
  onetimeauth/poly1305/onetimeauth_poly1305 onetimeauth/poly1305/donna/poly1305_donna
  pwhash/argon2/argon2-core pwhash/argon2/argon2-fill-block-ref pwhash/argon2/blake2b-long
  scalarmult/crypto_scalarmult scalarmult/curve25519/scalarmult_curve25519
  scalarmult/curve25519/ref10/x25519_ref10 stream/chacha20/stream_chacha20
  stream/chacha20/ref/chacha20_ref stream/salsa20/stream_salsa20 stream/salsa20/ref/salsa20_ref
  verify/sodium/verify'''.split()
  sodium_files += 'crypto_' + file
endforeach
sodium_files += ['randombytes/randombytes', 'sodium/core', 'sodium/runtime', 'sodium/utils']
sodium_flags = [
  '-DCONFIGURED=1',
  '-DSODIUM_STATIC',
  '-DRANDOMBYTES_CUSTOM_IMPLEMENTATION',
  '-DRANDOMBYTES_DEFAULT_IMPLEMENTATION=NULL',
  '-U__EMSCRIPTEN__',
  '-fno-strict-aliasing',
  '-fno-strict-overflow',
  '-I' + unpacked / 'libsodium/src/libsodium/include/sodium',
]
recipes += [['libsodium', 'src/libsodium/' + ' src/libsodium/'.join(sodium_files), 'src/libsodium/include', [], sodium_flags]]

# HTTP/1 and WebSocket, with no TLS. Windows makes its calls through WinHTTP, which has that.
lws_files = '''core/alloc core/buflist core/context core/libwebsockets core/logs core/lws_dll2 core/lws_map
  core-net/adopt core-net/close core-net/dummy-callback core-net/network core-net/output core-net/pollfd
  core-net/service core-net/sorted-usec-list core-net/vhost core-net/wsi core-net/wsi-timeout
  event-libs/poll/poll misc/base64-decode misc/prng misc/sha-1 roles/h1/ops-h1 roles/http/date
  roles/http/header roles/http/parsers roles/http/server/server roles/listen/ops-listen
  roles/pipe/ops-pipe roles/raw-skt/ops-raw-skt roles/ws/ops-ws roles/ws/server-ws system/system'''.split()
lws_switches = '''HAS_INTPTR_T HAVE_ATOLL HAVE_GETENV HAVE_INTTYPES_H HAVE_STDINT_H HAVE_STDLIB_H
  HAVE_STRERROR HAVE_STRING_H HAVE_SYS_STAT_H HAVE_SYS_TYPES_H HAVE_UNISTD_H NO_DAEMONIZE ROLE_H1 ROLE_RAW
  ROLE_WS WITHOUT_EXTENSIONS WITH_HTTP_UNCOMMON_HEADERS WITH_IPV6 WITH_NETWORK WITH_NO_LOGS WITH_POLL
  WITH_SERVER WITH_UDP'''.split()
if system == 'windows'
  foreach part : ['fds', 'init', 'misc', 'pipe', 'service', 'sockets']
    lws_files += 'plat/windows/windows-' + part
  endforeach
  lws_files += '../win32port/win32helpers/gettimeofday'
  lws_switches += ['HAVE_IN6ADDR_H', 'HAVE_MALLOC_H', 'HAVE_PTHREAD_H', 'HAVE__ATOI64', 'MINGW_SUPPORT']
else
  foreach part : ['caps', 'fds', 'init', 'misc', 'pipe', 'service', 'sockets']
    lws_files += 'plat/unix/unix-' + part
  endforeach
  foreach part : ['client', 'connect', 'connect2', 'connect3', 'connect4', 'sort-dns']
    lws_files += 'core-net/client/' + part
  endforeach
  lws_files += ['roles/http/client/client-http', 'roles/ws/client-parser-ws', 'roles/ws/client-ws']
  lws_switches += '''HAVE_CLOCK_GETTIME HAVE_GETIFADDRS HAVE_GMTIME_R HAVE_LOCALTIME_R HAVE_NETINET_IN_H
    HAVE_PIPE2 HAVE_SUSECONDS_T HAVE_SYS_RESOURCE_H HAVE_SYS_SOCKET_H HAVE_TIMEGM PLAT_UNIX WITH_CLIENT'''.split()
endif
lws_flags = ['-DLWS_BUILDING_STATIC', '-I' + unpacked / 'libwebsockets/win32port/win32helpers']
foreach folder : '''. core core-net event-libs event-libs/poll misc roles roles/h1 roles/http roles/ws
  system/metrics'''.split() + [system == 'windows' ? 'plat/windows' : 'plat/unix']
  lws_flags += '-I' + unpacked / 'libwebsockets/lib' / folder
endforeach
recipes += [['libwebsockets', 'lib/' + ' lib/'.join(lws_files), 'include', [], lws_flags]]

# The headers that their own builds would make, and the system's libraries that they call.
if own_libraries
  lws_config = configuration_data({'LWS_MAX_SMP': 1, 'LWS_LOGGING_BITFIELD_CLEAR': 0, 'LWS_LOGGING_BITFIELD_SET': 0})
  lws_config.set_quoted('LWS_LIBRARY_VERSION', '4.3.5')
  lws_config.set_quoted('LWS_BUILD_HASH', 'Cairn')
  foreach name : lws_switches
    lws_config.set('LWS_' + name, true)
  endforeach
  configure_file(output: 'lws_config.h', configuration: lws_config)
  configure_file(output: 'lws_config_private.h', configuration: {})
  subdir('sodium')
endif
made_here = declare_dependency(compile_args: ['-isystem' + meson.current_build_dir(), '-DSODIUM_STATIC'])
sockets = []
foreach name : system == 'windows' ? ['ws2_32', 'winmm', 'userenv', 'psapi', 'iphlpapi'] : []
  sockets += cc.find_library(name)
endforeach
also_needed = {'enet': sockets, 'libsodium': made_here, 'libwebsockets': [made_here, sockets]}
