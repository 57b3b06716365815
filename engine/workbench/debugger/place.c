#include "workbench/debugger/place.h"

#include "workbench/debugger/lines.h"

enum { ENDLESS_LINES = 200000 };

/* ---- Looking ---- */

typedef struct {
    Moment at;
    Glance glance;
    void *user;
    bool arrived;
} Look;

static void see_look(void *user, Trace *trace, TraceEvent event) {
    Look *look = user;
    if ((event != TRACE_LINE && event != TRACE_ERROR) || trace->at.step != look->at.step) return;
    look->arrived = true;
    look->glance(trace, look->user);
    trace_abandon(trace);
}

bool place_glance(Sweep *sweep, Trace *trace, Moment at, Glance glance, void *user) {
    Look look = {at, glance, user};
    sweep_one(sweep, trace, (Looker){see_look, &look}, at.frame);
    return look.arrived;
}

/* ---- Counting the visits to a line ---- */

typedef struct {
    const char *name;
    int line;
    const CartFile *version; /* that `line` is of; NULL for the one that runs */
    int wanted;              /* it ends at this visit, or the first one after it... */
    int64_t least_step;      /* ...from this step on */
    bool to_error;           /* an error counts as the last visit */

    int count;
    int64_t step; /* of the last */
} Visits;

static void see_visits(void *user, Trace *trace, TraceEvent event) {
    Visits *visits = user;
    if (event == TRACE_ERROR && visits->to_error) visits->step = trace->at.step;
    if (event != TRACE_LINE || (!visits->version && trace->line != visits->line)) return;
    if (strcmp(trace->file->name, visits->name) != 0) return;
    if (visits->version) {
        bool gone;
        visits->line = line_after_edit(cart_file_text(visits->version), cart_file_text(trace->file),
                                       visits->line, &gone);
        visits->version = NULL;
    }
    if (trace->line != visits->line) return;
    visits->step = trace->at.step;
    if (++visits->count >= visits->wanted && visits->step >= visits->least_step)
        trace_abandon(trace);
}

static Moment visit(Visits *visits, Sweep *sweep, Trace *trace, int frame) {
    sweep_one(sweep, trace, (Looker){see_visits, visits}, frame);
    return (Moment){frame, visits->step};
}

Moment place_of_fault(Sweep *sweep, Trace *trace, int frame, const Fault *fault) {
    Visits visits = {fault->file, fault->at_limit ? fault->line : -1, .least_step = ENDLESS_LINES,
                     .to_error = true, .step = -1};
    return visit(&visits, sweep, trace, frame);
}

Moment place_after_edit(const Place *place, Sweep *sweep, Trace *trace) {
    const PlaceCall *call = place->calls;
    Visits visits = {call->file->name, call->line, call->file, place->visit};
    return visit(&visits, sweep, trace, place->at.frame);
}

/* ---- Taking a place in ---- */

typedef struct {
    Place *place;
    bool first_run;
} Taking;

static void take(Trace *trace, void *user) {
    const Taking *taking = user;
    Place *place = taking->place;
    const Machine *machine = trace_machine(trace);
    cart_hold(&place->cart, machine->script.cart);
    Shot screen = machine_screen(machine);
    shot_copy(&place->picture, &screen);
    if (taking->first_run) search_print_so_far(trace);
    for (Call call = {0}; place->call_count < MAX_PLACE_CALLS && trace_next_call(trace, &call);) {
        if (place->call_count == 0) place->level = level_of(trace, &call);
        PlaceCall *taken = &place->calls[place->call_count++];
        *taken =
            (PlaceCall){.file = call.file,
                        call_line(&call),
                        call.thread != machine->script.main && trace_is_outermost(trace, &call)};
        Note name = NOTE_IN(taken->name);
        fault_name_function(call.thread, &(lua_Debug){.i_ci = call.info}, &name);
    }
}

bool place_take(Place *place, Sweep *sweep, Trace *trace, Moment at, bool first_run) {
    place->at = at;
    place->call_count = 0;
    if (at.step < 0 || !place_glance(sweep, trace, at, take, &(Taking){place, first_run}))
        return false;
    if (place->call_count == 0) return true;
    Visits visits = {place->calls->file->name, place->calls->line, .least_step = at.step};
    visit(&visits, sweep, trace, at.frame);
    place->visit = visits.count;
    return true;
}

void place_free(Place *place) {
    cart_release(place->cart);
    shot_free(&place->picture);
}

int place_line_in(const PlaceCall *call, Bytes text) {
    bool gone;
    return line_after_edit(cart_file_text(call->file), text, call->line, &gone);
}
