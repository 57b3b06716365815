/* The program's version, as in meson.build. A test checks that they agree. */
#pragma once

#define CAIRN_VERSION "0.2.0"
