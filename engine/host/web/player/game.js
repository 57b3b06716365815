// An exported game: its cart, and its save and settings in the browser.

const MAX_SEED = 0x7fffffff;
const SAVE_DAMAGED = "The save is damaged, so the game starts without it";

/**
 * @typedef {{frame: number, failed: boolean, ended: boolean}} Ending
 * @typedef {{resolve: (ending: Ending) => void, reject: (error: Error) => void}} Outcome
 */

class ExportedGame {
    #save = new Store(`cairn/save/${document.body.dataset.save}`);
    #settings = new Store("cairn/settings");
    #controls = new Store(`cairn/controls/${document.body.dataset.save}`);
    /**
     * Set while a replay runs.
     * @type {Outcome?}
     */
    #replaying = null;
    /** What the player has been told is wrong with each store, so as to say it once. */
    #told = new Map();
    #page;

    /** @param {Page} page */
    constructor(page) {
        this.#page = page;
        element("screen").setAttribute("aria-label", document.title);
        element("again").onclick = () => this.#start([]);
        addEventListener("storage", () => {
            if (!this.#settings.isStale()) return;
            this.#settings.read();
            if (this.#settings.bytes) page.send("load_settings", this.#settings.bytes);
        });
        page.on("save", save => this.#keepSave(save));
        page.on("settings", text => this.#keep(this.#settings, text, "the settings"));
        page.on("controls", text => this.#keep(this.#controls, text, "the controls"));
        page.on("saveDamaged", () => {
            this.#save.reject();
            this.#say(this.#save, SAVE_DAMAGED);
        });
        page.on("licences", () => dialog("licences").showModal());
        page.on("report", bytes => download(`${document.title} report.replay`, bytes));
        page.on("status", status => this.#follow(status));
        page.on("crash", reason => {
            this.#endReplay()?.reject(new Error(reason));
            showMessage("The game has stopped", reason);
        });
    }

    begin() {
        this.#start([]);
        if (this.#save.isDamaged()) this.#say(this.#save, SAVE_DAMAGED);
        return this;
    }

    /**
     * @param {number} seed
     * @returns {CoreEvent[]} those that give the core its cart, and start it
     */
    launch(seed) {
        return [["load_cart", fromDense(embeddedText("cart"))], ["start", seed]];
    }

    showEnd() {
        showMessage("The game has ended", "");
    }

    /**
     * Starts afresh and runs a replay as fast as it can, leaving the save alone.
     * @param {string} text
     * @returns {Promise<Ending>} once it has ended, or the cart has failed
     */
    playReplay(text) {
        return new Promise((resolve, reject) =>
                               this.#start([["load_replay", text]], {resolve, reject}));
    }

    /**
     * @param {CoreEvent[]} events
     * @param {Outcome?} replaying
     */
    #start(events, replaying = null) {
        this.#endReplay()?.reject(new Error("the game was started again"));
        this.#replaying = replaying;
        this.#page.hurrying = replaying !== null;
        if (this.#save.bytes) events.push(["load_save", this.#save.bytes]);
        if (this.#settings.bytes) events.push(["load_settings", this.#settings.bytes]);
        if (this.#controls.bytes) events.push(["load_controls", this.#controls.bytes]);
        this.#page.start([...events, ...this.launch(Math.ceil(Math.random() * MAX_SEED))]);
    }

    #endReplay() {
        const outcome = this.#replaying;
        this.#replaying = null;
        this.#page.hurrying = false;
        return outcome;
    }

    /** @param {Status} status */
    #follow(status) {
        const failed = Boolean(status.failed), ended = Boolean(status.ended);
        if (ended || failed) this.#endReplay()?.resolve({frame: status.frame, failed, ended});
        if (!ended) return;
        this.#page.stop();
        this.showEnd();
    }

    /** @param {Uint8Array} save */
    #keepSave(save) {
        if (!this.#save.isStale()) return this.#keep(this.#save, save, "the game's save");
        this.#say(this.#save, "Another tab has saved this game, so this one does not. " +
                                  "Reload the page to go on from there.");
    }

    /**
     * @param {Store} store
     * @param {Uint8Array} bytes
     * @param {string} what
     */
    #keep(store, bytes, what) {
        this.#say(store, store.write(bytes) ? "" : `This browser is not keeping ${what}`);
    }

    /**
     * @param {Store} store
     * @param {string} trouble empty if there is none now
     */
    #say(store, trouble) {
        if (trouble && trouble !== this.#told.get(store)) {
            console.warn("%s", trouble);
            this.#page.notify(trouble);
        }
        this.#told.set(store, trouble);
    }
}
