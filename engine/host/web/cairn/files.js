// The page's copy of the core's files, which outlasts a crash of the Worker. Changes come from the
// core, from the page itself, or from outside (another tab, or a folder on the disk), and each goes
// on to those who have not seen it.

const PROJECTS = "/cairn-carts", SHARED = "/cairn-share", SAVES = "/data/saves";
const VISITING = "/visiting", REAL_FOLDERS = "/folders";
const MAIN_FILE = "main.lua";

/** @typedef {Map<string, Uint8Array>} Contents files by their names within a folder */

/** @param {string} path */
function stemOf(path) {
    return leafOf(path).replace(/(?<=.)\.[^.]*$/, "");
}

/**
 * @param {string} path
 * @param {string} folder
 */
function isWithin(path, folder) {
    return path.startsWith(`${folder}/`);
}

class Files {
    /** @type {Map<string, Change>} */
    entries = new Map();
    /** @type {Set<Keeper>} */
    keepers = new Set();
    /** Is called after any change. */
    onChange = () => {};
    /** @type {(removed: Change[]) => void} is given the files that have gone on the outside */
    onRemovedOutside = () => {};
    #send;

    /** @param {Send} send */
    constructor(send) {
        this.#send = send;
    }

    /** @param {string} path */
    read(path) {
        return this.entries.get(path)?.bytes ?? null;
    }

    /**
     * @param {string} folder
     * @returns {Contents}
     */
    contents(folder) {
        const found = new Map();
        for (const [path, {bytes}] of this.entries) {
            if (isWithin(path, folder)) found.set(path.slice(folder.length + 1), bytes);
        }
        return found;
    }

    /** @param {string} folder */
    namesIn(folder) {
        return [...new Set(Array.from(this.contents(folder).keys(), name => name.split("/")[0]))];
    }

    /**
     * @param {string} folder
     * @param {Iterable<[string, Uint8Array|null]>} contents null removes a file
     */
    write(folder, contents) {
        const changes = Array.from(contents, ([name, bytes]) => {
            const path = `${folder}/${name}`, base = this.entries.get(path)?.stamp ?? 0;
            return {path, bytes, stamp: bytes ? newStamp() : 0, base};
        });
        this.#send("files", changes);
        this.#keep(changes);
    }

    /** @param {string} folder */
    remove(folder) {
        this.write(folder, Array.from(this.contents(folder).keys(), name => [name, null]));
    }

    /**
     * Where the core wrote without having seen a change from outside, that change is still on its
     * way there, so the core's own is sent after it. The keeper then keeps both.
     * @param {Change[]} changes
     */
    takeFromCore(changes) {
        const crossed =
            changes.filter(({path, base}) => base !== (this.entries.get(path)?.stamp ?? 0));
        if (crossed.length > 0) this.#send("files", crossed);
        this.#keep(changes);
    }

    /** @param {Change[]} changes */
    takeFromOutside(changes) {
        if (changes.length === 0) return;
        const removed =
            changes.flatMap(({path, bytes}) => bytes ? [] : this.entries.get(path) ?? []);
        this.#send("files", changes);
        this.#apply(changes);
        this.onRemovedOutside(removed);
    }

    /** @param {Change[]} changes */
    #keep(changes) {
        for (const keeper of this.keepers) keeper.add(changes);
        this.#apply(changes);
    }

    /** @param {Change[]} changes */
    #apply(changes) {
        for (const change of changes) {
            if (change.bytes) this.entries.set(change.path, change);
            if (!change.bytes) this.entries.delete(change.path);
        }
        this.onChange();
    }
}
