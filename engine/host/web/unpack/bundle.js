// The files that the page holds, such as its core. assemble.py tells how they are packed.

const WASM_PAGE_BYTES = 65536;
const GROUP_BYTES = 6;

/**
 * Dense text is an eighth shorter than base64. Each six bytes are a number of seven digits, lowest
 * first. The digits are the 116 ASCII characters that mean nothing to HTML or to a slot.
 * @param {string} text
 */
function fromDense(text) {
    const values = new Uint8Array(128);
    let base = 0;
    for (let code = 1; code < 127; code++) {
        if (!"\t\n\f\r\x1a\x1b &<@".includes(String.fromCharCode(code))) values[code] = base++;
    }
    const bytes = new Uint8Array(text.length - Math.ceil(text.length / (GROUP_BYTES + 1)));
    for (let from = 0, to = 0; from < text.length; from += GROUP_BYTES + 1) {
        let number = 0;
        for (let i = Math.min(from + GROUP_BYTES, text.length - 1); i >= from; i--)
            number = number * base + values[text.charCodeAt(i)];
        for (let i = 0; i < GROUP_BYTES; i++, number = Math.floor(number / 256))
            bytes[to++] = number & 255;
    }
    return bytes;
}

/**
 * @param {Uint8Array} stream
 * @param {number} size how many bytes to unpack from its start
 * @returns {Promise<{bytes: Uint8Array, needed: number}>} `needed` is how much of it that took
 */
async function unpackStart(stream, size) {
    const {instance} = await WebAssembly.instantiate(fromDense(embeddedText("unpacker")));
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
    const {bytes} = await unpackStart(fromDense(embeddedText("bundle")), size);
    let at = 0;
    const take = () => {
        const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);
        return bytes.slice(at + 4, at += 4 + length);
    };
    const files = new Map();
    while (at < size) files.set(textOf(take()), take());
    return files;
}

/** Gives each element that is marked data-packed its text back. The page's scripts then run. */
async function unpackPage() {
    await new Promise(resolve => addEventListener("DOMContentLoaded", resolve));
    const files = await readBundle();
    for (const place of document.querySelectorAll("[data-packed]")) {
        const filled = document.createElement(place.tagName);
        for (const {name, value} of place.attributes) filled.setAttribute(name, value);
        filled.textContent = textOf(/** @type {Uint8Array} */ (files.get(`#${place.id}`)));
        place.replaceWith(filled);
    }
    return files;
}

const unpacked = unpackPage();
unpacked.catch(refuseToStart);
