// The core as the rest of the console's page uses it: where it is, where to go, and errands.

/** launcher.h's Whereabouts. */
const AT_SHELF = 0, AT_NEW_CART = 1, AT_PLAY = 2, AT_EDITORS = 3, AT_ONLINE = 4;

class Workshop {
    at = AT_SHELF;
    /** The cart that is played, edited or looked at, or nothing. */
    cart = "";
    /** @type {RealFolder[]} */
    realFolders = [];
    /**
     * Errands that have not been answered, oldest first.
     * @type {{resolve: (result: Uint8Array) => void, reject: (error: Error) => void}[]}
     */
    #errands = [];
    #running = false;
    /** @type {(() => void)[]} */
    #watchers = [];

    /**
     * @param {Page} page
     * @param {Map<string, Uint8Array>} bundle
     */
    constructor(page, bundle) {
        this.page = page;
        this.bundle = bundle;
        this.files = new Files(page.send);
        this.database = new Database(this.files);
        this.files.write(SHARED, [...bundle].filter(([name]) => isWithin(name, "carts")));
        this.files.onChange = this.database.keeper.onTrouble = () => this.changed();
        page.on("work", () => page.send("keep_up"));
        page.on("files", changes => this.files.takeFromCore(changes));
        page.on("done", result => this.#errands.shift()?.resolve(result));
        page.on("refused", reason => this.#errands.shift()?.reject(new Error(textOf(reason))));
        page.on("whereabouts", text => {
            [this.at, this.cart] = [Number(textOf(text)[0]), textOf(text).slice(1)];
            this.changed();
        });
        page.on("crash", reason => {
            [this.#running, this.at, this.cart] = [false, AT_SHELF, ""];
            for (const errand of this.#errands.splice(0)) errand.reject(new Error(reason));
        });
    }

    /** Starts the core, at the shelf. */
    start() {
        this.#running = true;
        this.page.start(
            [["files", [...this.files.entries.values()]], ["start_console", pageRelay()]]);
    }

    /**
     * @param {() => void} watcher is called when the files, their keeping or the whereabouts
     *     change
     */
    watch(watcher) {
        this.#watchers.push(watcher);
    }

    changed() {
        this.#watchers.forEach(watcher => watcher());
    }

    /** @param {number} goal */
    go(goal, cart = "") {
        this.page.send("go", goal, cart);
    }

    /** The cart in the editors, or nothing. */
    edited() {
        return this.at === AT_EDITORS ? this.cart : "";
    }

    /** Has the shelf look for carts again, if it is showing. */
    refreshShelf(cart = this.cart) {
        if (this.at === AT_SHELF) this.go(AT_SHELF, cart);
    }

    /**
     * Runs a function of errands.c, after all the events so far.
     * @param {CoreEvent} event
     * @returns {Promise<Uint8Array>}
     */
    errand(...event) {
        if (!this.#running) return Promise.reject(new Error("The console has stopped."));
        this.page.send(...event);
        return new Promise((resolve, reject) => this.#errands.push({resolve, reject}));
    }

    /** @param {CoreEvent} event */
    async ask(...event) {
        return textOf(await this.errand(...event));
    }
}
