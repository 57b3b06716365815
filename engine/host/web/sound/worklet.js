// Plays a SoundSource on the audio thread, where a busy page cannot interrupt it.

const {AudioWorkletProcessor, registerProcessor} = /** @type {any} */ (globalThis);

class Processor extends AudioWorkletProcessor {
    /** @param {{processorOptions: ConstructorParameters<typeof SoundSource>}} options */
    constructor({processorOptions}) {
        super();
        this.source = new SoundSource(...processorOptions);
        this.port.onmessage = (/** @type {MessageEvent} */ event) => this.source.push(event.data);
    }

    /**
     * @param {Float32Array[][]} _
     * @param {Float32Array[][]} outputs
     */
    process(_, outputs) {
        this.source.pull(outputs[0]);
        return true;
    }
}

registerProcessor("cairn", Processor);
