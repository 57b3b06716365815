// Keeps some of the files in step with a place that lasts. It does one thing at a time, and holds
// on to what it could not write until it can.

const RETRY_MS = 2000;

/**
 * @typedef {object} Place
 * @property {(path: string) => boolean} holds
 * @property {(changes: Change[]) => Promise<void>} write never loses a file that is not the `base`
 *     of its change
 * @property {() => Promise<Change[]>} readChanges those that others have made
 */

class Keeper {
    /** Why the place cannot be used, or nothing. */
    trouble = "";
    /** Is called when that changes. */
    onTrouble = () => {};
    /** @type {Map<string, Change>} */
    #unwritten = new Map();
    #writing = false;
    #stale = false;
    /** @type {Promise<void>?} */
    #work = null;
    #retry = 0;
    #files;
    #place;

    /**
     * @param {Files} files
     * @param {Place} place
     */
    constructor(files, place) {
        this.#files = files;
        this.#place = place;
        files.keepers.add(this);
    }

    /** Whether closing the page now would lose something. */
    isBehind() {
        return this.#writing || this.#unwritten.size > 0;
    }

    /** @param {Change[]} changes */
    add(changes) {
        this.#queue(changes.filter(({path}) => this.#place.holds(path)));
        if (!this.trouble) this.#begin();
    }

    /** Takes up what others have changed. It never fails, but may set `trouble`. */
    refresh() {
        this.#stale = true;
        return this.#begin();
    }

    /** @param {Change[]} changes */
    #queue(changes) {
        for (const change of changes) {
            const {base} = this.#unwritten.get(change.path) ?? change;
            this.#unwritten.set(change.path, {...change, base});
        }
    }

    /** It starts after the present task, so that changes made together are written together. */
    #begin() {
        return this.#work ??= Promise.resolve().then(() => this.#catchUp());
    }

    async #catchUp() {
        let trouble = "";
        clearTimeout(this.#retry);
        try {
            while (this.#unwritten.size > 0 || this.#stale) {
                if (this.#unwritten.size > 0) await this.#write();
                if (this.#stale) await this.#read();
            }
        } catch (error) {
            trouble = reasonOf(error);
            this.#retry = setTimeout(() => this.refresh(), RETRY_MS);
        }
        this.#work = null;
        if (trouble === this.trouble) return;
        this.trouble = trouble;
        this.onTrouble();
    }

    async #write() {
        const batch = this.#unwritten;
        this.#unwritten = new Map();
        this.#writing = true;
        try {
            await this.#place.write([...batch.values()]);
        } catch (error) {
            const later = [...this.#unwritten.values()];
            this.#unwritten = batch;
            this.#queue(later);
            throw error;
        } finally {
            this.#writing = false;
        }
    }

    async #read() {
        this.#stale = false;
        const changes = await this.#place.readChanges();
        this.#files.takeFromOutside(changes.filter(({path}) => !this.#unwritten.has(path)));
    }
}
