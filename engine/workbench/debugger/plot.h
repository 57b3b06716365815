/* An expression's value in each frame of the recorded run, worked out after the fact. */
#pragma once

#include "workbench/debugger/breakpoints.h"
#include "workbench/debugger/sweep.h"

enum { MAX_PLOT_WORDS = 32 };

typedef enum {
    SAMPLE_NONE,   /* nil, a table or an error */
    SAMPLE_NUMBER, /* also NaN and the infinities */
    SAMPLE_WORD,   /* a boolean or a string, whose `value` is its place in the plot's `words` */
} SampleKind;

typedef struct {
    SampleKind kind;
    double value;
} PlotSample;

/* Starts as {0}. */
typedef struct {
    Buffer title; /* empty while there is no plot */
    Buffer code;
    Breakpoints line; /* if it has one, the value is taken when that first comes up in a frame */
    int first;
    Buffer samples; /* a PlotSample for each frame from `first` on, as far as it has got */
    char *words[MAX_PLOT_WORDS];
    int word_count;
    Error trouble; /* the last that the expression has given */
    Sweep sweep;
    bool sweeping, stuck;
} Plot;

void plot_free(Plot *plot);

/* In the middle of a traced frame. `call` may be NULL. A local that holds a table stands for that
 * table in every frame. With any other local, the plot is of the call's line. */
bool plot_begin(Plot *plot, Trace *trace, const Call *call, Bytes code, Error *error);

void plot_forget_after(Plot *plot, int frame);

/* Goes on until the clock reads `until`. Returns whether it had anything to do. */
bool plot_carry_on(Plot *plot, Trace *trace, uint64_t until);

static inline int plot_count(const Plot *plot) {
    return (int)(plot->samples.size / sizeof(PlotSample));
}

/* SAMPLE_NONE for a frame that it does not have. */
PlotSample plot_sample(const Plot *plot, int frame);

/* Appends the value as it would be written. */
void plot_describe(const Plot *plot, PlotSample sample, Buffer *out);

/* What a run of frames holds. */
typedef struct {
    double low, high; /* of the finite values; `low` is the greater if there are none */
    int first_odd;    /* the first frame with a NaN or an infinity, or -1 */
} PlotRange;

PlotRange plot_range(const Plot *plot, int from, int to);

/* Appends "LOW to HIGH", or else why there are no values. */
void plot_describe_range(const Plot *plot, PlotRange range, Buffer *out);
