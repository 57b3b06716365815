# libogg's headers include <ogg/config_types.h>, which its own build would make.
ogg_types = {'INCLUDE_INTTYPES_H': 0, 'INCLUDE_STDINT_H': 1, 'INCLUDE_SYS_TYPES_H': 0}
foreach bits : ['16', '32', '64']
  ogg_types += {'SIZE' + bits: 'int' + bits + '_t', 'USIZE' + bits: 'uint' + bits + '_t'}
endforeach
configure_file(
  input: unpacked / 'libogg/include/ogg/config_types.h.in',
  output: 'config_types.h',
  configuration: ogg_types,
)
