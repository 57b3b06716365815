// The browser's IndexedDB as a Place, for projects, saves and settings. All tabs share it.
//
// Version 1 of the database "cairn" has the store "files", of {path, bytes, stamp} by path, with
// the index "stamp". docs/browser.md lists the paths.

const DATABASE = "cairn", DATABASE_VERSION = 1, STORE = "files";
const OPEN_PATIENCE_MS = 10000;

/** @type {Record<string, string>} */
const STORAGE_TROUBLES = {
    QuotaExceededError: "The browser's storage is full.",
    SecurityError: "The browser blocks storage for this page.",
    VersionError: "A newer Cairn has used this browser's storage, so this one leaves it alone.",
};

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/** @param {string} folder */
function keysWithin(folder) {
    return IDBKeyRange.bound(`${folder}/`, `${folder}0`, false, true); // "0" follows "/"
}

/** @implements {Place} */
class Database {
    keeper;
    /** Whether the browser has agreed not to clear it when space runs low. */
    lasting = false;
    /** @type {(project: string, copy: string) => void} */
    onClash = () => {};
    /** @type {IDBDatabase?} */
    #database = null;
    #wiped = false; // the database is new, so it lacks whatever this tab had stored
    /**
     * The stamps of the files that this tab then put back. One may be newer than a change that is
     * still waiting, and must not be taken for another tab's.
     * @type {Set<number>}
     */
    #refilled = new Set();
    #tabs = new BroadcastChannel(DATABASE);
    #files;

    /** @param {Files} files */
    constructor(files) {
        this.#files = files;
        this.keeper = new Keeper(files, this);
        const refresh = () => document.hidden || this.keeper.refresh();
        this.#tabs.onmessage = refresh;
        addEventListener("focus", refresh);
        document.addEventListener("visibilitychange", refresh);
        navigator.storage?.persisted().then(lasting => this.lasting ||= lasting, () => {});
    }

    askToLast() {
        navigator.storage?.persist?.().then(lasting => this.lasting = lasting, () => {});
    }

    /** @param {string} path */
    holds(path) {
        return /^\/(cairn-carts|data|config)\//.test(path);
    }

    /** @param {Change[]} changes */
    async write(changes) {
        const copies = await this.#transact("readwrite", async store => {
            const copies = await this.#copyClashes(store, changes);
            for (const {path, bytes, stamp} of changes) {
                if (bytes) store.put({path, bytes, stamp});
                if (!bytes) store.delete(path);
            }
            return copies;
        });
        this.#tabs.postMessage("changed");
        if (copies.size > 0) this.keeper.refresh();
        copies.forEach((copy, project) => this.onClash(project, copy));
    }

    readChanges() {
        return this.#transact("readonly", async store => {
            const known = new Map([...this.#files.entries].filter(([path]) => this.holds(path)));
            const fresh = [], cursors = store.index("stamp").openKeyCursor();
            for (let at; (at = await resultOf(cursors)); at.continue()) {
                const path = String(at.primaryKey);
                if (known.get(path)?.stamp !== at.key) fresh.push(resultOf(store.get(path)));
                known.delete(path);
            }
            const gone = Array.from(known.keys(), path => ({path, bytes: null, stamp: 0, base: 0}));
            return [...await Promise.all(fresh), ...gone];
        });
    }

    /**
     * Where another tab has changed a file that this one is about to replace, its whole project
     * is first copied as that tab left it.
     * @param {IDBObjectStore} store
     * @param {Change[]} changes
     * @returns {Promise<Map<string, string>>} the name of each such project's copy
     */
    async #copyClashes(store, changes) {
        const ours = changes.filter(({path}) => isWithin(path, PROJECTS)), copies = new Map();
        const stored = await Promise.all(ours.map(({path}) => resultOf(store.get(path))));
        for (const [index, {path, base, stamp}] of ours.entries()) {
            const project = path.split("/")[2], folder = `${PROJECTS}/${project}`;
            const found = stored[index]?.stamp;
            const known = [undefined, base, stamp].includes(found) || this.#refilled.has(found);
            if (known || copies.has(project)) continue;
            let copy = `${project} (other tab)`;
            for (let n = 2; await resultOf(store.count(keysWithin(`${PROJECTS}/${copy}`))); n++) {
                copy = `${project} (other tab ${n})`;
            }
            for (const file of await resultOf(store.getAll(keysWithin(folder)))) {
                store.put({...file, path: `${PROJECTS}/${copy}${file.path.slice(folder.length)}`});
            }
            copies.set(project, copy);
        }
        return copies;
    }

    /**
     * @template T
     * @param {IDBTransactionMode} mode
     * @param {(store: IDBObjectStore) => Promise<T>} action all of which is done, or none
     * @returns {Promise<T>}
     */
    async #transact(mode, action) {
        const wasOpen = this.#database !== null;
        try {
            this.#database ??= await this.#open();
            if (this.#wiped) await this.#refill(this.#database);
            return await Database.#run(this.#database, mode, action);
        } catch (error) {
            this.#close();
            if (wasOpen) return this.#transact(mode, action); // a browser may drop a connection
            const known = error instanceof Error && STORAGE_TROUBLES[error.name];
            throw new Error(known || `The browser's storage fails: ${reasonOf(error)}`);
        }
    }

    /**
     * @template T
     * @param {IDBDatabase} database
     * @param {IDBTransactionMode} mode
     * @param {(store: IDBObjectStore) => Promise<T>} action
     * @returns {Promise<T>}
     */
    static #run(database, mode, action) {
        return new Promise((resolve, reject) => {
            const transaction = database.transaction(STORE, mode, {durability: "strict"});
            const result = action(transaction.objectStore(STORE));
            transaction.oncomplete = () => resolve(result);
            transaction.onabort = () => reject(transaction.error);
            result.catch(error => {
                reject(transaction.error ?? error);
                if (!transaction.error) transaction.abort();
            });
        });
    }

    /** @param {IDBDatabase} database */
    async #refill(database) {
        await Database.#run(database, "readwrite", async store => {
            for (const {path, bytes, stamp} of this.#files.entries.values()) {
                if (!this.holds(path)) continue;
                store.put({path, bytes, stamp});
                this.#refilled.add(stamp);
            }
        });
        this.#wiped = false;
    }

    async #open() {
        const request = indexedDB.open(DATABASE, DATABASE_VERSION);
        request.onupgradeneeded = () => {
            request.result.createObjectStore(STORE, {keyPath: "path"})
                .createIndex("stamp", "stamp");
            this.#wiped = true;
        };
        /** @type {Promise<never>} */
        const silence = new Promise(
            (_, reject) => setTimeout(reject, OPEN_PATIENCE_MS, new Error("it does not answer.")));
        const opened = resultOf(request);
        const database = await Promise.race([opened, silence]).catch(error => {
            opened.then(late => late.close(), () => {});
            throw error;
        });
        database.onversionchange = database.onclose = () => this.#close();
        return database;
    }

    #close() {
        this.#database?.close();
        this.#database = null;
    }
}
