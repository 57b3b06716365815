// A folder on the user's disk as a Place, where the browser can open one. Browsers give no news of
// changes there, so it is looked through a few times a second.

const LOOK_EVERY_MS = 400;

/** @param {File} file */
function versionOf(file) {
    return `${file.lastModified} ${file.size}`;
}

/**
 * A file that another program is replacing may be gone for a moment.
 * @param {unknown} error
 */
function nullIfMoving(error) {
    if (error instanceof Error && /^Not(Found|Readable)Error$/.test(error.name)) return null;
    throw error;
}

/**
 * @param {any} folder a handle
 * @param {string} prefix for their names
 * @param {Map<string, File>} found
 */
async function filesIn(folder, prefix, found = new Map(), source = folder.name) {
    for await (const [leaf, handle] of folder.entries()) {
        if (NEVER_WANTED.test(leaf)) continue;
        if (handle.kind === "directory") await filesIn(handle, `${prefix}${leaf}/`, found, source);
        const file = await handle.getFile?.().catch(nullIfMoving);
        if (file) found.set(prefix + leaf, file);
        checkAmount(source, found.size, 0);
    }
    return found;
}

/** @implements {Place} */
class RealFolder {
    keeper;
    path;
    /**
     * The version of each file that this page last read or wrote.
     * @type {Map<string, string>}
     */
    #seen = new Map();
    #handle;

    static canOpen() {
        return "showDirectoryPicker" in window;
    }

    /**
     * @param {Files} files
     * @param {FileSystemDirectoryHandle} handle
     * @param {string} path where it is among the files
     */
    constructor(files, handle, path) {
        this.#handle = handle;
        this.path = path;
        this.keeper = new Keeper(files, this);
    }

    /** @param {FileSystemDirectoryHandle} handle */
    is(handle) {
        return handle.isSameEntry(this.#handle);
    }

    /** @param {() => boolean} isInUse */
    watchWhile(isInUse) {
        setInterval(() => isInUse() && !document.hidden && this.keeper.refresh(), LOOK_EVERY_MS);
    }

    /** @param {string} path */
    holds(path) {
        return isWithin(path, this.path);
    }

    /** @param {Change[]} changes */
    async write(changes) {
        for (const {path, bytes} of changes) {
            const name = path.slice(this.path.length + 1), leaf = leafOf(path);
            let folder = this.#handle;
            for (const part of name.split("/").slice(0, -1)) {
                folder = await folder.getDirectoryHandle(part, {create: true});
            }
            const old = await folder.getFileHandle(leaf).then(file => file.getFile(), nullIfMoving);
            if (old && versionOf(old) !== this.#seen.get(name)) {
                const aside = `${leaf}.${old.lastModified}.orig`;
                await RealFolder.#put(folder, aside, old);
                toast(`Another program had just changed ${name}. Its version is kept as ${aside}.`);
            }
            if (bytes) this.#seen.set(name, await RealFolder.#put(folder, leaf, bytes));
            if (!bytes && old) await folder.removeEntry(leaf);
            if (!bytes) this.#seen.delete(name);
        }
    }

    async readChanges() {
        const found = await filesIn(this.#handle, "");
        /** @type {[string, Uint8Array|null][]} */
        const changed =
            [...this.#seen.keys()].filter(name => !found.has(name)).map(name => [name, null]);
        checkAmount(this.#handle.name, 0,
                    [...found.values()].reduce((sum, {size}) => sum + size, 0));
        for (const [name, file] of found) {
            if (versionOf(file) === this.#seen.get(name)) continue;
            const bytes = await bytesOfBlob(file).catch(nullIfMoving);
            if (bytes) changed.push([name, bytes]);
        }
        // A save that came meanwhile must still find that the file is not as it was last seen.
        if (this.keeper.isBehind()) return [];
        return changed.map(([name, bytes]) => {
            const file = found.get(name);
            if (file) this.#seen.set(name, versionOf(file));
            if (!file) this.#seen.delete(name);
            return {path: `${this.path}/${name}`, bytes, stamp: bytes ? newStamp() : 0, base: 0};
        });
    }

    /**
     * The browser writes beside the file, and then renames.
     * @param {any} folder a handle
     * @param {string} leaf
     * @param {BlobPart} data
     */
    static async #put(folder, leaf, data) {
        const handle = await folder.getFileHandle(leaf, {create: true});
        const stream = await handle.createWritable();
        await stream.write(data);
        await stream.close();
        return versionOf(await handle.getFile());
    }
}
