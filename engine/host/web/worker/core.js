// The core's WebAssembly module, and all that it imports. web.h describes both sides.

const WASI_NOT_SUPPORTED = 52;
const STDERR = 2;
const TIME_ORIGIN =
    performance.timeOrigin; // the core asks the time often, and this is slow to read

/** @typedef {Record<string, (...values: any[]) => unknown>} Functions */

/**
 * What the core imports from the module "page". A page's other scripts may add to it.
 * @type {Functions}
 */
const IMPORTS = {
    now: () => TIME_ORIGIN + performance.now(),
    entropy: (at, size) => void crypto.getRandomValues(core.view(at, size)),
    isTouchScreen: () => core.touchScreen,
    giveUp: at => {
        throw new Error(core.text(at));
    },
    flush: () => postMessage(core.takeReport()),
    tell: (name, at, size) => core.tell(core.text(name), core.view(at, size).slice()),
    sound: (at, count) =>
        core.report.sound.push(new Int16Array(core.view(at, 2 * count).slice().buffer)),
    scene: (...rgb) => core.report.scene =
        {
            backdrop: `rgb(${rgb})`,
            layers: []
        },
    layer: (width, height, ...place) =>
        core.report.scene?.layers.push({size: [width, height], place: /** @type {Area} */ (place)}),
    changed: (...changed) => {
        const {layers} = /** @type {Scene} */ (core.report.scene), depth = layers.length - 1;
        const [width, height] = layers[depth].size;
        Object.assign(layers[depth], {rgba: core.pixelsFor(depth, 4 * width * height), changed});
    },
    rows: (at, y, count) => {
        const {layers} = /** @type {Scene} */ (core.report.scene);
        const {size, rgba} = layers[layers.length - 1], pitch = 4 * size[0];
        rgba?.set(core.view(at, count * pitch), y * pitch);
    },
    status: (name, value) => Object.assign(core.report.status, {[core.constant(name)]: value}),
};

/**
 * Events that the Worker's scripts take themselves, in place of the core.
 * @type {Functions}
 */
const EVENTS = {};

/**
 * Each is called before a report is sent, and may add news to it.
 * @type {(() => void)[]}
 */
const BEFORE_REPORT = [];

/** @returns {Report} */
function emptyReport() {
    return {sound: [], status: /** @type {Status} */ ({}), news: []};
}

class Core {
    /** What has happened since the last takeReport. */
    report = emptyReport();
    touchScreen = false;
    /**
     * By the layer's depth. They go to the page and back, since new ones cost more than a frame.
     * @type {Map<number, Uint8ClampedArray>}
     */
    spares = new Map();
    /** @type {Map<number, string>} */
    #constants = new Map();
    /** @type {any} */
    #exports;
    #streams = [0, 1, 2].map(() => ({decoder: new TextDecoder(), unfinished: ""}));
    #complaint = "";
    #decoder = new TextDecoder();

    /** @param {Uint8Array} module */
    async load(module) {
        const {instance} =
            await WebAssembly.instantiate(module, {page: IMPORTS, ...this.#libraryImports()});
        this.#exports = instance.exports;
        this.#exports._initialize();
    }

    /**
     * Calls the function web_NAME.
     * @param {string} name
     * @param {(number|boolean|string|Uint8Array)[]} values
     * @returns {number}
     */
    call(name, ...values) {
        /** @type {number[]} */
        const lent = [];
        const lend = (/** @type {Uint8Array} */ bytes) => lent[lent.push(this.put(bytes)) - 1];
        const result = this.#exports[`web_${name}`](...values.flatMap(value => {
            if (typeof value === "string") return lend(new TextEncoder().encode(value));
            return value instanceof Uint8Array ? [lend(value), value.length] : Number(value);
        }));
        lent.forEach(at => this.#exports.web_free(at));
        return result;
    }

    /**
     * Copies bytes to the core's heap, with a zero after them.
     * @param {Uint8Array} bytes
     * @returns {number} their address
     */
    put(bytes) {
        const at = this.#exports.web_alloc(bytes.length);
        this.view(at, bytes.length).set(bytes);
        return at;
    }

    /**
     * Good until the next call, which may grow the memory.
     * @param {number} at
     * @param {number} [size]
     */
    view(at, size) {
        return new Uint8Array(this.#exports.memory.buffer, at, size);
    }

    /** @param {number} at the address of a C string */
    text(at) {
        const rest = this.view(at);
        return this.#decoder.decode(rest.subarray(0, rest.indexOf(0)));
    }

    /** @param {number} at the address of a C string that never changes */
    constant(at) {
        if (!this.#constants.has(at)) this.#constants.set(at, this.text(at));
        return /** @type {string} */ (this.#constants.get(at));
    }

    /**
     * Room for a layer's pixels, with anything in it, which is the caller's to send.
     * @param {number} depth
     * @param {number} size
     */
    pixelsFor(depth, size) {
        const old = this.spares.get(depth);
        this.spares.delete(depth);
        return old?.length === size ? old : new Uint8ClampedArray(size);
    }

    /**
     * Has the page call its listeners of that name.
     * @param {string} name
     * @param {unknown} data
     */
    tell(name, data) {
        this.report.news.push([name, data]);
    }

    takeReport() {
        this.call("show");
        BEFORE_REPORT.forEach(add => add());
        const report = this.report;
        this.report = emptyReport();
        return report;
    }

    /**
     * Standard output and standard error go to the browser's console, in whole lines.
     * @param {number} file
     * @param {number} parts where `count` pairs of an address and a size lie
     * @param {number} count
     * @param {number} result where the number of bytes written goes
     */
    #write(file, parts, count, result) {
        const words = new Uint32Array(this.#exports.memory.buffer), stream = this.#streams[file];
        let text = "";
        words[result / 4] = 0;
        for (let word = parts / 4; count-- > 0; word += 2) {
            text += stream.decoder.decode(this.view(words[word], words[word + 1]), {stream: true});
            words[result / 4] += words[word + 1];
        }
        const end = text.lastIndexOf("\n");
        if (end >= 0) {
            const lines = stream.unfinished + text.slice(0, end);
            if (file === STDERR) this.#complaint = lines;
            (file === STDERR ? console.warn : console.log)("%s", lines);
            stream.unfinished = "";
        }
        stream.unfinished += text.slice(end + 1);
        return 0;
    }

    /**
     * What the C library expects of a system.
     * @returns {Record<string, Functions>}
     */
    #libraryImports() {
        let register = 0; // compiled setjmp code keeps a value here
        /** @type {Functions} */
        const wasi = {
            fd_write: (file, parts, count, result) => this.#write(file, parts, count, result),
            proc_exit: () => {
                throw new Error(this.#complaint);
            },
        };
        const env = {
            getTempRet0: () => register,
            setTempRet0: (/** @type {number} */ value) => register = value,
        };
        /** @type {ProxyHandler<any>} */
        const orUnsupported = {get: (known, name) => known[name] ?? (() => WASI_NOT_SUPPORTED)};
        return {
            env: new Proxy(env, orUnsupported),
            wasi_snapshot_preview1: new Proxy(wasi, orUnsupported),
        };
    }
}

const core = new Core();
