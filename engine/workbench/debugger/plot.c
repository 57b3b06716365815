#include "workbench/debugger/plot.h"

#include "base/memory.h"
#include "base/text.h"
#include "os/os.h"
#include "workbench/debugger/expression.h"
#include "workbench/debugger/variables.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void plot_free(Plot *plot) {
    buffer_free(&plot->title);
    buffer_free(&plot->code);
    breakpoints_free(&plot->line);
    buffer_free(&plot->samples);
    for (int i = 0; i < plot->word_count; i++) free(plot->words[i]);
    sweep_free(&plot->sweep);
    *plot = (Plot){0};
}

/* ---- Choosing what to plot ---- */

typedef struct {
    Plot *plot;
    const Call *call;
    bool needs_line;
} Choice;

/* Whether the name means the same between frames, where there is no call. */
static bool holds_everywhere(lua_State *L, Trace *trace, const char *name, const Meaning *here) {
    if (here->kind == NAME_LOCAL) return false;
    Meaning outside = expression_meaning(L, trace, NULL, name);
    if (!here->closure || !outside.closure) return here->closure == outside.closure;
    return closure_cell(here->closure, name) == closure_cell(outside.closure, name);
}

static void bind_names(lua_State *L, Trace *trace, void *user) {
    Choice *choice = user;
    Buffer *code = &choice->plot->code, *title = &choice->plot->title;
    expression_push_names(L, buffer_bytes(title));
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const char *name = lua_tostring(L, -2);
        Meaning meaning = expression_meaning(L, trace, choice->call, name);
        if (holds_everywhere(L, trace, name, &meaning)) continue;
        if (!value_is_object(&meaning.value)) {
            choice->needs_line = true;
            continue;
        }
        buffer_format(code, "%slocal %s = __object(%" PRIu64 ") ", code->size ? "" : "(function() ",
                      name, object_id(L, gcvalue(&meaning.value)));
    }
    buffer_format(code, code->size ? "return %s\nend)()" : "%s", buffer_text(title));
}

bool plot_begin(Plot *plot, Trace *trace, const Call *call, Bytes code, Error *error) {
    plot_free(plot);
    buffer_set(&plot->title, text_trim(code));
    Choice choice = {plot, call};
    bool begun = expression_errand(trace, bind_names, &choice, error);
    if (begun && choice.needs_line) {
        buffer_set(&plot->code, code);
        BreakpointFile *file =
            breakpoints_follow(&plot->line, call->file->name, cart_file_text(call->file));
        begun = breakpoints_add(&plot->line, file, call_line(call), NULL, NULL, error);
    }
    if (!begun) plot_free(plot);
    plot->first = int_max(sweep_earliest(trace->workbench), 1);
    return begun;
}

void plot_forget_after(Plot *plot, int frame) {
    if (frame < plot->first) plot->first = 1;
    int kept = int_clamp(frame - plot->first + 1, 0, plot_count(plot));
    buffer_truncate(&plot->samples, (size_t)kept * sizeof(PlotSample));
    plot->sweeping = plot->stuck = false;
}

/* ---- Sampling ---- */

static PlotSample *last_sample(Plot *plot) {
    return (PlotSample *)plot->samples.data + plot_count(plot) - 1;
}

static void take_sample(lua_State *L, Trace *trace, void *user) {
    Plot *plot = user;
    if (lua_type(L, -1) == LUA_TNUMBER)
        *last_sample(plot) = (PlotSample){SAMPLE_NUMBER, lua_tonumber(L, -1)};
    if (lua_type(L, -1) != LUA_TBOOLEAN && lua_type(L, -1) != LUA_TSTRING) return;
    /* So that true lies above false. */
    if (plot->word_count == 0 && lua_isboolean(L, -1))
        plot->words[plot->word_count++] = memory_copy_text("false");
    buffer_truncate(&trace->text, 0);
    variable_describe(L, &trace->text);
    const char *word = buffer_text(&trace->text);
    int index = 0;
    while (index < plot->word_count && strcmp(plot->words[index], word) != 0) index++;
    if (index == MAX_PLOT_WORDS) return;
    if (index == plot->word_count) plot->words[plot->word_count++] = memory_copy_text(word);
    *last_sample(plot) = (PlotSample){SAMPLE_WORD, index};
}

static void see(void *user, Trace *trace, TraceEvent event) {
    Plot *plot = user;
    bool by_line = plot->line.count > 0;
    if (event == TRACE_BEGIN) {
        buffer_append(&plot->samples, &(PlotSample){0}, sizeof(PlotSample));
        trace->skips_draw_for = !by_line;
        breakpoints_place(&plot->line, trace_machine(trace)->script.cart);
    }
    bool due = by_line ? event == TRACE_LINE && last_sample(plot)->kind == SAMPLE_NONE &&
                             breakpoints_at(&plot->line, trace->file, trace->line)
                       : event == TRACE_END;
    if (!due) return;
    Call call = trace_running_call(trace);
    uint64_t began = os_now();
    if (expression_evaluate(trace, by_line ? &call : NULL, buffer_bytes(&plot->code), take_sample,
                            plot, &plot->trouble))
        return;
    /* One that never ends would take its whole time limit in every frame. */
    plot->stuck = os_now() - began >= EXPRESSION_LIMIT_MS * NS_PER_MS;
    if (plot->stuck) trace_abandon(trace);
}

bool plot_carry_on(Plot *plot, Trace *trace, uint64_t until) {
    int end = workbench_end(trace->workbench), earliest = sweep_earliest(trace->workbench);
    if (plot->first + plot_count(plot) < earliest) {
        plot_forget_after(plot, -1);
        plot->first = earliest;
    }
    int next = plot->first + plot_count(plot);
    if (plot->title.size == 0 || plot->stuck || next > end) return false;
    if (!plot->sweeping) sweep_begin(&plot->sweep, next, end, false);
    Looker looker = {see, plot, .skips_lines = plot->line.count == 0};
    SweepNews news;
    do {
        news = sweep_carry_on(&plot->sweep, trace, looker, until);
        plot->stuck |= news == SWEEP_FAILED || trace->abandoned;
    } while (news == SWEEP_STRETCH && !plot->stuck && os_now() < until);
    plot->sweeping = news != SWEEP_OVER;
    return true;
}

/* ---- Reading ---- */

PlotSample plot_sample(const Plot *plot, int frame) {
    bool known = frame >= plot->first && frame - plot->first < plot_count(plot);
    return known ? ((const PlotSample *)plot->samples.data)[frame - plot->first] : (PlotSample){0};
}

void plot_describe(const Plot *plot, PlotSample sample, Buffer *out) {
    if (sample.kind == SAMPLE_NUMBER && !isnan(sample.value)) {
        buffer_format(out, sample.value == floor(sample.value) ? "%.14g" : "%.7g", sample.value);
    } else {
        buffer_format(out, "%s",
                      sample.kind == SAMPLE_NONE   ? "no value"
                      : sample.kind == SAMPLE_WORD ? plot->words[(int)sample.value]
                                                   : "nan");
    }
}

PlotRange plot_range(const Plot *plot, int from, int to) {
    PlotRange range = {INFINITY, -INFINITY, -1};
    to = int_min(to, plot->first + plot_count(plot) - 1);
    for (int frame = int_max(from, plot->first); frame <= to; frame++) {
        PlotSample sample = plot_sample(plot, frame);
        if (sample.kind == SAMPLE_NONE) continue;
        if (isfinite(sample.value)) {
            if (sample.value < range.low) range.low = sample.value;
            if (sample.value > range.high) range.high = sample.value;
        } else if (range.first_odd < 0) {
            range.first_odd = frame;
        }
    }
    return range;
}

void plot_describe_range(const Plot *plot, PlotRange range, Buffer *out) {
    if (range.low > range.high) {
        buffer_format(out, "%s",
                      plot->trouble.message[0]
                          ? plot->trouble.message
                          : "it is never a finite number, a boolean or a string");
        return;
    }
    bool of_words = range.low >= 0 && range.high < plot->word_count;
    SampleKind kind = of_words ? SAMPLE_WORD : SAMPLE_NUMBER;
    plot_describe(plot, (PlotSample){kind, range.low}, out);
    if (range.low == range.high) return;
    buffer_format(out, " to ");
    plot_describe(plot, (PlotSample){kind, range.high}, out);
}
