// The game's sound at the device's own rate and pace, through the queue in sound.c.

class SoundSource {
    /**
     * @param {Uint8Array} module
     * @param {number} rate the device's, in hertz
     * @param {number} block how many samples it takes at a time
     */
    constructor(module, rate, block) {
        /** @type {any} */
        this.queue = new WebAssembly.Instance(new WebAssembly.Module(module)).exports;
        this.block = new Int16Array(this.queue.memory.buffer, this.queue.sound_open(rate, block));
    }

    /** @param {Int16Array} frame */
    push(frame) {
        this.block.set(frame);
        this.queue.sound_push();
    }

    /** @param {Float32Array[]} channels left and right */
    pull([left, right]) {
        this.queue.sound_pull(left.length);
        for (let i = 0; i < left.length; i++) {
            left[i] = this.block[2 * i] / 0x8000;
            right[i] = this.block[2 * i + 1] / 0x8000;
        }
    }
}
