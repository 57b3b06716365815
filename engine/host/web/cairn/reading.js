// Reading what comes from outside, whether a drop, a folder, a zip or an address, within limits.

const MAX_FILES = 20000, MAX_BYTES = 256 << 20; // of any one thing that is brought in
const NEVER_WANTED = /(^|\/)(\.git|\.hg|\.svn|node_modules|__MACOSX|\.DS_Store)(\/|$)|\.crswap$/;

/** @param {Blob} blob */
async function bytesOfBlob(blob) {
    return new Uint8Array(await blob.arrayBuffer());
}

/**
 * @param {string} source what they are from, to name it
 * @param {number} count
 * @param {number} bytes
 */
function checkAmount(source, count, bytes) {
    if (count > MAX_FILES) throw new Error(`${source} has over ${MAX_FILES} files.`);
    if (bytes > MAX_BYTES) throw new Error(`${source} holds over ${MAX_BYTES >> 20} MiB.`);
}

/**
 * @param {ReadableStream<Uint8Array>} stream
 * @param {number} limit
 * @returns {Promise<Uint8Array?>} null if it has more bytes than that
 */
async function readAtMost(stream, limit) {
    const reader = stream.getReader(), parts = [];
    for (let part; (part = (await reader.read()).value); parts.push(part)) {
        if ((limit -= part.length) < 0) return reader.cancel().then(() => null);
    }
    const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
    parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
    return whole;
}

/** @param {Uint8Array} bytes */
function isPng(bytes) {
    return textOf(bytes.subarray(1, 4)) === "PNG";
}
