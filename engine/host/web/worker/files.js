// The core's files, for os/web_files.c. The page sends them, and is told of each change. A file
// that lies loose in the working folder, such as a screenshot, becomes a download instead.

const WORKING_FOLDER = "/cairn-carts";
const WRITABLE = /^\/(cairn-carts|data|config|visiting|folders)(\/|$)/;
const TEMPORARY = /\/\.cairn-\d+-\d+\.tmp(\/|$)/;
const OS_ABSENT = 0, OS_FILE = 1, OS_FOLDER = 2;

/** @param {string} path */
function parentOf(path) {
    return path.slice(0, path.lastIndexOf("/")) || "/";
}

class FileTree {
    /** @type {Map<string, {bytes: Uint8Array, stamp: number}>} */
    files = new Map();
    /** @type {Map<string, Set<string>>} */
    folders = new Map([["/", new Set()]]);
    outsideChanges = 0;
    /**
     * The stamp that each changed file had at the last report.
     * @type {Map<string, number>}
     */
    #bases = new Map();

    constructor() {
        this.makeFolder(WORKING_FOLDER);
    }

    /** @param {string} path */
    makeFolder(path) {
        if (this.folders.has(path)) return;
        this.folders.set(path, new Set());
        this.#link(path);
    }

    /**
     * @param {string} path
     * @param {Uint8Array} bytes
     */
    write(path, bytes) {
        this.#note(path);
        this.files.set(path, {bytes, stamp: newStamp()});
        this.#link(path);
    }

    /** @param {string} path a file, or an empty folder */
    remove(path) {
        this.#note(path);
        this.#unlink(path);
    }

    /**
     * @param {string} from
     * @param {string} to
     */
    rename(from, to) {
        const file = this.files.get(from);
        if (file) this.write(to, file.bytes);
        if (!file) this.makeFolder(to);
        for (const name of this.folders.get(from) ?? [])
            this.rename(`${from}/${name}`, `${to}/${name}`);
        this.remove(from);
    }

    /**
     * The page knows only files, so a folder goes when the last of them does.
     * @param {Change[]} changes
     */
    takeFromPage(changes) {
        this.outsideChanges++;
        for (let {path, bytes, stamp} of changes) {
            if (bytes) {
                this.files.set(path, {bytes, stamp});
                this.#link(path);
                continue;
            }
            if (!this.files.has(path)) continue;
            do {
                this.#unlink(path);
                path = parentOf(path);
            } while (path !== WORKING_FOLDER && this.folders.get(path)?.size === 0);
        }
    }

    tellPage() {
        /** @type {Change[]} */
        const changes = [];
        for (const [path, base] of this.#bases) {
            const {bytes = null, stamp = 0} = this.files.get(path) ?? {};
            if (stamp === base || TEMPORARY.test(path)) continue;
            if (parentOf(path) === WORKING_FOLDER && bytes) {
                core.tell("download", {name: leafOf(path), bytes});
                this.#unlink(path);
            } else {
                changes.push({path, bytes, stamp, base});
            }
        }
        this.#bases.clear();
        if (changes.length > 0) core.report.news.unshift(["files", changes]);
    }

    /** @param {string} path */
    #note(path) {
        if (!this.#bases.has(path)) this.#bases.set(path, this.files.get(path)?.stamp ?? 0);
    }

    /** @param {string} path */
    #link(path) {
        const folder = parentOf(path);
        this.makeFolder(folder);
        this.folders.get(folder)?.add(leafOf(path));
    }

    /** @param {string} path */
    #unlink(path) {
        this.files.delete(path);
        this.folders.delete(path);
        this.folders.get(parentOf(path))?.delete(leafOf(path));
    }
}

const tree = new FileTree();

/** @type {Functions} */
const FILE_CALLS = {
    kind: path => tree.files.has(path)     ? OS_FILE
                  : tree.folders.has(path) ? OS_FOLDER
                                           : OS_ABSENT,
    size: path => tree.files.get(path)?.bytes.length,
    stamp: path => tree.files.get(path)?.stamp,
    writable: path => WRITABLE.test(path),
    read: (path, out) => core.view(out).set(tree.files.get(path)?.bytes ?? []),
    write: (path, at, size) => tree.write(path, core.view(at, size).slice()),
    make_folder: path => tree.makeFolder(path),
    remove: path => tree.remove(path),
    rename: (from, to) => tree.rename(from, core.text(to)),
    list: path => core.put(new TextEncoder().encode(
        Array.from(tree.folders.get(path) ?? [], name => `${name}/`).join(""))),
};
for (const [name, call] of Object.entries(FILE_CALLS)) {
    IMPORTS[`files_${name}`] = (path, ...rest) => call(core.text(path), ...rest);
}
IMPORTS.files_outside_changes = () => tree.outsideChanges;
EVENTS.files = changes => tree.takeFromPage(changes);
BEFORE_REPORT.push(() => tree.tellPage());
