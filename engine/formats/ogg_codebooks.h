/* A few bytes of a Vorbis header can ask for tables of gigabytes, some of which Tremor would put on
 * the stack. So their sizes are checked before it sees them. */
#pragma once

#include <ogg/ogg.h>
#include <stdbool.h>

/* Whether the codebooks of this packet, the third header, are whole and of a size that encoders
 * make. */
bool ogg_codebooks_are_sane(const ogg_packet *setup);
