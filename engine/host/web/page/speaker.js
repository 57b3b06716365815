// Web Audio. Browsers allow sound only after a key, click or touch; until then it is dropped.

const FALLBACK_BLOCK = 2048;
const LATENESS_SECONDS = 1 / 60; // how much later than usual the Worker may deliver a frame

class Speaker {
    /** @type {AudioContext?} */
    #context = null;
    /** @type {((frame: Int16Array) => void)?} */
    #push = null;
    #module;

    /** @param {Uint8Array} module */
    constructor(module) {
        this.#module = module;
        for (const gesture of ["keydown", "pointerup", "touchend"]) {
            addEventListener(gesture, () => this.wake(), {capture: true});
        }
    }

    /** Without a sound device the game plays silently. */
    async wake() {
        try {
            if (!this.#context) await this.#connect(this.#context = new AudioContext());
            if (this.#context.state !== "running") await this.#context.resume();
        } catch (error) {
            console.warn("playing without sound: %s", error);
        }
    }

    /** @param {Int16Array} frame */
    play(frame) {
        if (this.#context?.state === "running") this.#push?.(frame);
    }

    /** @param {AudioContext} context */
    async #connect(context) {
        const rate = context.sampleRate;
        if (!context.audioWorklet) { // as on a page served without HTTPS
            const source = new SoundSource(this.#module, rate, FALLBACK_BLOCK);
            const node = context.createScriptProcessor(FALLBACK_BLOCK, 0, 2);
            node.onaudioprocess = ({outputBuffer}) =>
                source.pull([outputBuffer.getChannelData(0), outputBuffer.getChannelData(1)]);
            node.connect(context.destination);
            this.#push = frame => source.push(frame);
            return;
        }
        // A file's page may not load a worklet from a blob.
        const code = encodeURIComponent(embeddedText("worklet-source"));
        await context.audioWorklet.addModule(`data:text/javascript,${code}`);
        const block = Math.round((context.baseLatency + LATENESS_SECONDS) * rate);
        const node = new AudioWorkletNode(context, "cairn", {
            numberOfInputs: 0,
            outputChannelCount: [2],
            processorOptions: [this.#module, rate, block],
        });
        node.connect(context.destination);
        this.#push = frame => node.port.postMessage(frame);
    }
}
