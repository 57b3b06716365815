#include "online/bundle.h"

#include "base/wire.h"
#include "formats/save_data.h"
#include "online/span.h"

void bundle_encode_head(Bytes save, const InputLog *log, Buffer *out) {
    wire_put_string(out, save);
    for (int seat = 0; seat < log->seats; seat++) {
        Buffer runs = {0};
        span_encode(log, seat, 1, log->known[seat], SIZE_MAX, &runs);
        wire_put_string(out, buffer_bytes(&runs));
        buffer_free(&runs);
    }
}

bool bundle_decode(Bytes bytes, Bundle *bundle, InputLog *log, Error *error) {
    if (!wire_take_string(&bytes, &bundle->save)) return error_set(error, "it is cut short");
    if (bundle->save.size > 0 && !save_data_check(bundle->save, error)) return false;
    for (int seat = 0; seat < log->seats; seat++) {
        Span span = {.first = 1};
        if (!wire_take_string(&bytes, &span.runs) || span_last(span) < 0) {
            return error_set(error, "player %d's input is damaged", seat + 1);
        }
        span_apply(span, log, seat, MAX_REPLAY_FRAME);
    }
    bundle->package = bytes;
    return true;
}
