// The core's WebAssembly module, and all that it imports. web.h describes both sides.

const WASI_NOT_SUPPORTED = 52;

class Core {
    /**
     * What has happened since the last takeReport.
     * @type {Report}
     */
    #report = {sound: []};
    /** @type {any} */
    #exports;
    #complaint = "";

    /** @param {Uint8Array} module */
    async load(module) {
        const {instance} = await WebAssembly.instantiate(
            module, {page: this.#pageImports(), ...this.#libraryImports()});
        this.#exports = instance.exports;
        this.#exports._initialize();
    }

    /**
     * Calls a function of web.h.
     * @param {string} name
     * @param {(number|boolean)[]} values
     * @returns {number}
     */
    call(name, ...values) {
        return this.#exports[`web_${name}`](...values);
    }

    /**
     * Calls one that reads the inbox.
     * @param {string} name
     * @param {Uint8Array} bytes
     */
    give(name, bytes) {
        this.#view(this.call("inbox", bytes.length), bytes.length).set(bytes);
        return Boolean(this.call(name));
    }

    /** The last thing that the core warned of, as an error. */
    complaint() {
        return new Error(this.#complaint);
    }

    takeReport() {
        this.call("show");
        const report = this.#report;
        this.#report = {sound: []};
        return report;
    }

    /**
     * Good until the next call, which may grow the memory.
     * @param {number} at
     * @param {number} size
     */
    #view(at, size) {
        return new Uint8Array(this.#exports.memory.buffer, at, size);
    }

    /**
     * @param {number} at
     * @param {number} size
     */
    #lines(at, size) {
        return new TextDecoder().decode(this.#view(at, size)).replace(/\n$/, "");
    }

    /** @returns {Record<string, (...values: number[]) => unknown>} */
    #pageImports() {
        return {
            print: (at, size) => console.log("%s", this.#lines(at, size)),
            warn: (at, size) => console.warn("%s", this.#complaint = this.#lines(at, size)),
            storeSave: (at, size) => this.#report.save = this.#view(at, size).slice(),
            storeSettings: (at, size) => this.#report.settings = this.#view(at, size).slice(),
            now: () => performance.now(),
            sound: (at, count) => this.#report.sound.push(
                new Int16Array(this.#exports.memory.buffer, at, count).slice()),
            showLicences: () => this.#report.showLicences = true,
            setFullscreen: on => this.#report.fullscreen = Boolean(on),
            scene: (...rgb) => this.#report.scene = {backdrop: `rgb(${rgb})`, layers: []},
            layer: (at, width, height, x, y, scaledWidth, scaledHeight) => {
                const image = at ? new ImageData(width, height) : null;
                image?.data.set(this.#view(at, image.data.length));
                this.#report.scene?.layers.push({image, place: [x, y, scaledWidth, scaledHeight]});
            },
            status: (frame, ...flags) => {
                const [failed, ended, typing, hidePointer] = flags.map(Boolean);
                this.#report.status = {frame, failed, ended, typing, hidePointer};
            },
        };
    }

    /**
     * The C library writes only when the core is about to give up.
     * @param {number} parts where `count` pairs of an address and a size lie
     * @param {number} count
     * @param {number} result where the number of bytes written goes
     */
    #write(parts, count, result) {
        const words = new Uint32Array(this.#exports.memory.buffer);
        words[result / 4] = 0;
        for (let word = parts / 4; count-- > 0; word += 2) {
            if (words[word + 1] > 0) this.#complaint = this.#lines(words[word], words[word + 1]);
            words[result / 4] += words[word + 1];
        }
        return 0;
    }

    /**
     * What the C library expects of a system. There are no files.
     * @returns {Record<string, Record<string, (...values: number[]) => unknown>>}
     */
    #libraryImports() {
        let register = 0; // compiled setjmp code keeps a value here
        const wasi = {
            /** @type {(...values: number[]) => number} */
            fd_write: (_, parts, count, result) => this.#write(parts, count, result),
            proc_exit: () => {
                throw this.complaint();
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
