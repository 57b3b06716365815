/* A stretch of one player's input as bytes: runs of equal frames. A run is its length in two bytes,
 * and then the input of its first frame, as player_input_put writes it. */
#pragma once

#include "timeline/input_log.h"

typedef struct {
    int first; /* frame */
    Bytes runs;
} Span;

/* Appends the runs for the frames from `first` to `last`, or as many as fit in `room` bytes. */
void span_encode(const InputLog *log, int seat, int first, int last, size_t room, Buffer *out);

/* The last frame that it covers; -1 if it is malformed. */
int span_last(Span span);

/* Adds what is new in a well-formed span, up to frame `limit`, unless that would leave a gap. */
void span_apply(Span span, InputLog *log, int seat, int limit);
