// Zips of many files. The browser does the compressing; this is the records around it. It needs no
// Worker, so that a backup can be made after the core has crashed.

const ZIP_FILE = 0x04034b50, ZIP_ENTRY = 0x02014b50, ZIP_END = 0x06054b50;
const ZIP_FILE_SIZE = 30, ZIP_ENTRY_SIZE = 46, ZIP_END_SIZE = 22;
const ZIP_VERSION = 20, ZIP_STORED = 0, ZIP_DEFLATED = 8, ZIP_ENCRYPTED = 1, ZIP_UTF8 = 1 << 11;
const ZIP_FIRST_DAY = 1 << 5 | 1; // 1 January 1980
const ZIP_MOST = 0xffff;          // files
const GZIP_HEADER = [0x1f, 0x8b, ZIP_DEFLATED, 0, 0, 0, 0, 0, 0, 0xff], GZIP_TRAILER_SIZE = 8;

const {CompressionStream: Deflater, DecompressionStream: Inflater} = /** @type {any} */ (window);

/**
 * A Blob would do, but each one costs Chromium a round trip to another process.
 * @param {Uint8Array[]} parts
 * @returns {ReadableStream<Uint8Array>}
 */
function streamOf(...parts) {
    return new ReadableStream({
        start(stream) {
            parts.forEach(part => stream.enqueue(part));
            stream.close();
        }
    });
}

/** @param {Uint8Array} bytes */
async function gzipOf(bytes) {
    const stream = streamOf(bytes).pipeThrough(new Deflater("gzip"));
    return /** @type {Uint8Array} */ (await readAtMost(stream, Infinity));
}

/** @param {[number, number][]} fields each a number and its size in bytes, lowest byte first */
function zipFields(...fields) {
    return Uint8Array.from(fields.flatMap(
        ([value, size]) => Array.from(Array(size), (_, i) => Math.floor(value / 256 ** i) % 256)));
}

/**
 * A gzip stream is the deflated bytes, their checksum and their size, all as a zip has them.
 * @param {Contents} contents
 */
async function writeZip(contents) {
    if (contents.size >= ZIP_MOST) throw new Error("There are too many files for one zip.");
    const files = [], directory = [];
    let at = 0;
    for (const [name, bytes] of [...contents].sort(([a], [b]) => a < b ? -1 : 1)) {
        const whole = await gzipOf(bytes);
        const packed = whole.subarray(GZIP_HEADER.length, -GZIP_TRAILER_SIZE), path = bytesOf(name);
        const shared = [
            zipFields([ZIP_VERSION, 2], [ZIP_UTF8, 2], [ZIP_DEFLATED, 2], [0, 2],
                      [ZIP_FIRST_DAY, 2]),
            whole.subarray(-GZIP_TRAILER_SIZE, -4),
            zipFields([packed.length, 4], [bytes.length, 4], [path.length, 2], [0, 2]),
        ];
        files.push(zipFields([ZIP_FILE, 4]), ...shared, path, packed);
        // Made on Unix, where names are never in a code page, with the mode of a plain file.
        directory.push(zipFields([ZIP_ENTRY, 4], [3 << 8 | ZIP_VERSION, 2]), ...shared,
                       zipFields([0, 8], [0o100644, 2], [at, 4]), path);
        at += ZIP_FILE_SIZE + path.length + packed.length;
    }
    const entries = new Blob(directory), count = contents.size;
    const end =
        zipFields([ZIP_END, 4], [0, 4], [count, 2], [count, 2], [entries.size, 4], [at, 4], [0, 2]);
    return new Blob([...files, entries, end]);
}

/**
 * @param {Uint8Array} packed
 * @param {number} method
 * @param {number} checksum
 * @param {number} size
 * @returns {Promise<Uint8Array?>} null unless it has that checksum and size
 */
async function unzipFile(packed, method, checksum, size) {
    const trailer = zipFields([checksum, 4], [size, 4]);
    if (method === ZIP_STORED) {
        const found = (await gzipOf(packed)).slice(-trailer.length);
        return found.every((byte, i) => byte === trailer[i]) ? packed.slice() : null;
    }
    const gzip = streamOf(Uint8Array.from(GZIP_HEADER), packed, trailer);
    return readAtMost(gzip.pipeThrough(new Inflater("gzip")), size).catch(() => null);
}

/**
 * Lists the files and checks their names and sizes, which is quick beside unpacking them.
 * @param {string} source its name, for errors
 * @param {Uint8Array} zip
 */
function listZip(source, zip) {
    const damaged = new Error(`${source} is damaged, or is no zip.`), files = [];
    const number = (/** @type {number} */ at, /** @type {number} */ size) => {
        if (at < 0 || at + size > zip.length) throw damaged;
        return zip.subarray(at, at + size).reduceRight((high, low) => high * 256 + low, 0);
    };
    let end = zip.length - ZIP_END_SIZE; // a comment may follow it
    while (number(end, 4) !== ZIP_END)
        end = zip.length - end > ZIP_END_SIZE + 0xffff ? -1 : end - 1;
    const count = number(end + 10, 2);
    for (let i = 0, at = number(end + 16, 4), total = 0; i < count; i++) {
        if (at === 2 ** 32 - 1 || number(at + 24, 4) === 2 ** 32 - 1) {
            throw new Error(`${source} is a Zip64 file. Unpack it, and open the folder.`);
        }
        if (number(at, 4) !== ZIP_ENTRY) throw damaged;
        const [flags, method, nameSize] = [8, 10, 28].map(field => number(at + field, 2));
        const [checksum, packedSize, size, header] =
            [16, 20, 24, 42].map(field => number(at + field, 4));
        const name = textOf(zip.subarray(at += ZIP_ENTRY_SIZE, at + nameSize))
                         .replaceAll("\\", "/")
                         .replace(/^\.\//, "");
        at += nameSize + number(at - 16, 2) + number(at - 14, 2); // its extra fields and comment
        if (/(^|\/)$/.test(name) || NEVER_WANTED.test(name)) continue;
        if (/(^|\/)(\.\.?)?\/|(^|\/)\.\.?$|\0/.test(name)) {
            throw new Error(`${source}: ${name} leads out of its folder.`);
        }
        if (flags & ZIP_ENCRYPTED || (method !== ZIP_STORED && method !== ZIP_DEFLATED)) {
            throw new Error(`${source} has a password, or an unusual kind of compression. ` +
                            "Unpack it, and open the folder.");
        }
        checkAmount(source, files.length + 1, total += Math.max(size, packedSize));
        const start = header + ZIP_FILE_SIZE + number(header + 26, 2) + number(header + 28, 2);
        files.push({name, packed: zip.subarray(start, start + packedSize), method, checksum, size});
    }
    const names = new Set(files.map(({name}) => name));
    const isInFile = (/** @type {string} */ name) => [...name.matchAll(/\//g)].some(
        ({index}) => names.has(name.slice(0, index)));
    if ([...names].some(isInFile)) throw damaged;
    return files;
}

/**
 * @param {string} source its name, for errors
 * @param {Uint8Array} zip
 * @returns {Promise<Contents>}
 */
async function readZip(source, zip) {
    const contents = new Map();
    for (const {name, packed, method, checksum, size} of listZip(source, zip)) {
        const bytes = await unzipFile(packed, method, checksum, size);
        if (!bytes) throw new Error(`${source}: ${name} is damaged.`);
        contents.set(name, bytes);
    }
    return contents;
}
