# sodium.h includes this, and nothing that is built here uses what it would hold.
configure_file(output: 'version.h', configuration: {})
