/* A WAV file of a run's sound, in one channel of 16 bits at SAMPLE_RATE, written as it goes. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct WavWriter WavWriter;

/* NULL if the path cannot be written. Nothing appears there until wav_finish. */
WavWriter *wav_start(const char *path, Error *error);

void wav_add(WavWriter *wav, const int16_t *samples, size_t count);

/* Either one frees the writer. */
bool wav_finish(WavWriter *wav, Error *error);
void wav_abandon(WavWriter *wav);
