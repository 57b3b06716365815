/* What the protocol has no request for is a command in the client's debug console. Each is a word
 * with more after it. A line that is also a Lua expression is evaluated instead. */
#include "workbench/adapter/internal.h"

#include "base/text.h"
#include "workbench/debugger/expression.h"

enum { PLOT_COLUMNS = 60 };

static bool take_number(Bytes *rest, int *number) {
    Bytes word;
    int64_t value;
    bool taken = text_next_word(rest, &word) && text_to_integer(word, &value) && value >= 0 &&
                 value <= INT32_MAX;
    *number = taken ? (int)value : 0;
    return taken;
}

static bool go_back(Debugger *debugger, Bytes how, Error *error) {
    bool out = bytes_is(how, "out");
    if (!out && !bytes_is(how, "into")) return error_set(error, "write 'back into' or 'back out'");
    debugger_move(debugger, out ? MOTION_OUT : MOTION_INTO, true);
    return true;
}

static bool go_to_frame(Debugger *debugger, Bytes rest, Error *error) {
    int frame, end = workbench_end(debugger->workbench);
    if (!take_number(&rest, &frame) || frame > end || text_trim(rest).size > 0)
        return error_set(error, "write 'frame' and a number from 0 to %d", end);
    debugger_go_to(debugger, frame);
    return true;
}

static bool go_to_pixel(Debugger *debugger, Bytes rest, Error *error) {
    int x, y;
    if (!take_number(&rest, &x) || !take_number(&rest, &y) || text_trim(rest).size > 0)
        return error_set(error, "write 'pixel X Y'");
    return debugger_who_drew(debugger, x, y, error);
}

Progress commands_run(Adapter *adapter, int call, const char *line, Error *error) {
    Debugger *debugger = adapter->debugger;
    Bytes rest = bytes_of(line), word;
    if (!text_next_word(&rest, &word) || text_trim(rest).size == 0 ||
        expression_check(bytes_of(line), NULL))
        return PROGRESS_WAITING;
    const char *expression = (const char *)rest.data;
    bool done;
    if (bytes_is(word, "who")) {
        done = debugger_who_set(debugger, call, expression, error);
    } else if (bytes_is(word, "plot")) {
        done = adapter->owes_plot = debugger_plot(debugger, call, expression, error);
        if (done) debugger_pause(debugger);
    } else if (bytes_is(word, "back")) {
        done = go_back(debugger, text_trim(rest), error);
    } else if (bytes_is(word, "frame")) {
        done = go_to_frame(debugger, rest, error);
    } else if (bytes_is(word, "pixel")) {
        done = go_to_pixel(debugger, rest, error);
    } else {
        return PROGRESS_WAITING;
    }
    return done ? PROGRESS_DONE : PROGRESS_FAILED;
}

static void draw_bars(const Plot *plot, PlotRange whole, Buffer *out) {
    static const char *const BARS[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    enum { TALLEST = COUNT_OF(BARS) - 1 };
    int64_t count = plot_count(plot), columns = int_min(plot_count(plot), PLOT_COLUMNS);
    for (int64_t column = 0; column < columns; column++) {
        PlotRange part = plot_range(plot, plot->first + (int)(column * count / columns),
                                    plot->first + (int)((column + 1) * count / columns) - 1);
        double share = (part.high - whole.low) / (whole.high - whole.low);
        const char *bar = BARS[share > 0 ? (int)(share * TALLEST) : 0];
        buffer_format(out, "%s", part.first_odd >= 0 ? "!" : part.low > part.high ? " " : bar);
    }
}

void commands_tell_plot(Adapter *adapter) {
    const Plot *plot = &adapter->debugger->plot;
    int last = plot->first + plot_count(plot) - 1;
    PlotRange whole = plot_range(plot, plot->first, last);
    Buffer text = {0};
    buffer_format(&text, "%.200s, in frames %d to %d: ", buffer_text(&plot->title), plot->first,
                  last);
    plot_describe_range(plot, whole, &text);
    if (whole.first_odd >= 0) {
        buffer_format(&text, "; first ");
        plot_describe(plot, plot_sample(plot, whole.first_odd), &text);
        buffer_format(&text, " in frame %d", whole.first_odd);
    }
    buffer_format(&text, "\n");
    draw_bars(plot, whole, &text);
    adapter_say(adapter, "%s", buffer_text(&text));
    buffer_free(&text);
    debugger_plot(adapter->debugger, 0, NULL, NULL);
}
