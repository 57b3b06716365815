// One run of the core, in a Worker of its own.

class Runner {
    /** Whether the Worker can take more. */
    idle = false;
    #worker = new Worker(Runner.#source);
    /** @type {(Uint8ClampedArray|undefined)[]} */
    #spares = [];

    /**
     * @param {Work} first
     * @param {(report: Report) => void} onReport
     * @param {(reason: string) => void} onFailure the run is then over
     * @param {() => void} onBeat
     */
    constructor(first, onReport, onFailure, onBeat = () => {}) {
        const fail = (/** @type {string} */ reason) => {
            this.end();
            onFailure(reason);
        };
        this.#worker.onerror = event => fail(event.message ?? "the Worker did not start");
        this.#worker.onmessage = (/** @type {MessageEvent<Report|Crash|Beat>} */ {data}) => {
            if ("crash" in data) return fail(data.crash);
            if ("beat" in data) return onBeat();
            this.idle = true;
            this.#spares = data.scene?.layers.map(({rgba}) => rgba) ?? [];
            onReport(data);
        };
        this.#worker.postMessage(first);
    }

    static #source =
        URL.createObjectURL(new Blob([embeddedText("worker-source")], {type: "text/javascript"}));

    /** @param {Work} work */
    run(work) {
        this.idle = false;
        const spares = this.#spares.splice(0);
        this.#worker.postMessage({...work, spares}, spares.flatMap(each => each?.buffer ?? []));
    }

    end() {
        this.idle = false;
        this.#worker.onmessage = null;
        this.#worker.terminate();
    }
}
