// Bytes kept in the browser's localStorage. Where that is blocked or full, they last until the
// page is closed.

class Store {
    /** @type {Uint8Array?} */
    bytes = null;
    #key;
    /**
     * What was stored and could not be used, until it has been set aside.
     * @type {string?}
     */
    #damaged = null;
    /**
     * The text that this tab last read or wrote.
     * @type {string?}
     */
    #found = null;

    /** @param {string} key */
    constructor(key) {
        this.#key = key;
        this.read();
    }

    read() {
        try {
            this.#found = localStorage.getItem(this.#key);
            if (this.#found !== null) this.bytes = fromBase64(this.#found);
        } catch {
            if (this.#found !== null) this.reject();
        }
    }

    /** @returns {boolean} whether another tab has written since then */
    isStale() {
        try {
            return (localStorage.getItem(this.#key) ?? this.#found) !== this.#found;
        } catch {
            return false;
        }
    }

    /**
     * @param {Uint8Array} bytes
     * @returns {boolean} whether they will outlast the page
     */
    write(bytes) {
        this.bytes = bytes;
        try {
            this.#setAside();
            const text = toBase64(bytes);
            localStorage.setItem(this.#key, text);
            this.#found = text;
            return true;
        } catch {
            return false;
        }
    }

    /** What was found is damaged. It is moved to another key before anything replaces it. */
    reject() {
        this.bytes = null;
        this.#damaged = this.#found;
    }

    isDamaged() {
        return this.#damaged !== null;
    }

    #setAside() {
        if (this.#damaged === null) return;
        let number = 1;
        while (localStorage.getItem(`damaged-${number}/${this.#key}`) !== null) number++;
        localStorage.setItem(`damaged-${number}/${this.#key}`, this.#damaged);
        this.#damaged = null;
    }
}
