// The files that the page holds, such as its core. assemble.py tells how they are packed.

const WASM_PAGE_BYTES = 65536;

/**
 * @param {Uint8Array} stream
 * @param {number} size how many bytes to unpack from its start
 * @returns {Promise<{bytes: Uint8Array, needed: number}>} `needed` is how much of it that took
 */
async function unpackStart(stream, size) {
    const {instance} = await WebAssembly.instantiate(fromBase64(embeddedText("unpacker")));
    const {memory, unpack} = /** @type {any} */ (instance.exports);
    const from = memory.grow(Math.ceil((stream.length + size) / WASM_PAGE_BYTES)) * WASM_PAGE_BYTES;
    const to = from + stream.length;
    new Uint8Array(memory.buffer).set(stream, from);
    const needed = unpack(from, stream.length, to, size);
    if (needed === 0) throw new Error("the page's contents cannot be unpacked");
    return {bytes: new Uint8Array(memory.buffer, to, size), needed};
}

/** @returns {Promise<Map<string, Uint8Array>>} by name, of which the last one counts */
async function readBundle() {
    const size = Number(element("bundle").dataset.size);
    const {bytes} = await unpackStart(fromBase64(embeddedText("bundle")), size);
    let at = 0;
    const take = () => {
        const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);
        return bytes.slice(at + 4, at += 4 + length);
    };
    const files = new Map();
    while (at < size) files.set(textOf(take()), take());
    return files;
}
