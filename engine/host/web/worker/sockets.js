// The core's WebSockets, for os/web_socket.c. While there are any, the Worker also sends the page
// beats, since a browser stops a hidden page's refreshes and slows its timers, but not a Worker's.

const PROGRESS_WAITING = 0, PROGRESS_DONE = 1, PROGRESS_FAILED = 2;
const MAX_UNSENT_BYTES = 64 * 1024;
const BEAT_MS = 16;
const BEATS_OUTLAST_MS =
    5000; // the last socket, so as to cover the pause before it is dialled again

/**
 * @typedef {object} Call
 * @property {WebSocket?} socket null if the browser does not allow it
 * @property {Uint8Array[]} received
 */

/** @type {Map<number, Call>} */
const calls = new Map();
let lastCall = 0, metronome = 0;

function beat() {
    postMessage({beat: true});
    if (calls.size > 0) lastCall = performance.now();
    if (performance.now() - lastCall < BEATS_OUTLAST_MS) return;
    clearInterval(metronome);
    metronome = 0;
}

IMPORTS.socket_open = (id, url) => {
    /** @type {Call} */
    const call = {socket: null, received: []};
    calls.set(id, call);
    lastCall = performance.now();
    metronome ||= setInterval(beat, BEAT_MS);
    try {
        call.socket = new WebSocket(core.text(url));
        call.socket.binaryType = "arraybuffer";
        call.socket.onmessage = ({data}) => {
            if (data.byteLength > 0) call.received.push(new Uint8Array(data));
        };
    } catch {
        // socket_is_barred tells of it.
    }
};

/** @type {Record<string, (call: Call, ...values: number[]) => unknown>} */
const SOCKET_CALLS = {
    is_barred: ({socket}) => socket === null,
    state: ({socket}) => socket?.readyState === WebSocket.CONNECTING ? PROGRESS_WAITING
                         : socket?.readyState === WebSocket.OPEN     ? PROGRESS_DONE
                                                                     : PROGRESS_FAILED,
    send: ({socket}, at, size) => {
        const ready =
            socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MAX_UNSENT_BYTES;
        if (ready) socket.send(core.view(at, size).slice());
        return ready;
    },
    waiting: ({received}) => received[0]?.length ?? 0,
    take: ({received}, out) => core.view(out).set(received.shift() ?? []),
};
for (const [name, act] of Object.entries(SOCKET_CALLS)) {
    IMPORTS[`socket_${name}`] = (id, ...rest) => act(/** @type {Call} */ (calls.get(id)), ...rest);
}
IMPORTS.socket_close = id => {
    calls.get(id)?.socket?.close();
    calls.delete(id);
};
