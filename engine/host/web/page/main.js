// The page: it gathers events, asks the Worker for the frames that are due at each refresh of the
// monitor, and carries out what the Worker reports.

const REPLAY_BATCH = 10; // frames
const MAX_SEED = 0x7fffffff;
const TOOLS_LINGER_MS = 2000;

/** @typedef {{resolve: (status: Status) => void, reject: (error: Error) => void}} Outcome */

/**
 * @param {string} heading
 * @param {string} detail
 */
function showMessage(heading, detail) {
    element("heading").textContent = heading;
    element("detail").textContent = detail;
    if (!dialog("message").open) dialog("message").showModal();
}

class Page {
    /** @type {CoreEvent[]} */
    #events = [];
    /** @type {Send} */
    #send = (...event) => void this.#events.push(event);
    #refreshed = 0; // the time of a refresh that the Worker has not been told of, or 0
    /** @type {Runner?} */
    #runner = null;
    /**
     * Set while a replay runs.
     * @type {Outcome?}
     */
    #replaying = null;
    #saveKept = true;
    #settingsAreNew = false;

    #save = new Store(`cairn/save/${document.body.dataset.save}`);
    #settings = new Store("cairn/settings");
    #display = new Display(this.#send);
    #typing = new Typing(this.#send);
    #keyboard = new Keyboard(this.#send, this.#typing);
    #touchPad = new TouchPad(this.#send);
    #pads = new Pads(this.#send, () => this.#onPad());
    #speaker;
    #game;

    /** @param {Uint8Array[]} parts */
    constructor([module, soundModule]) {
        this.#game = {module, cart: fromBase64(embeddedText("cart"))};
        this.#speaker = new Speaker(soundModule);
        this.#listen();
        this.#start(null);
        requestAnimationFrame(now => this.#refresh(now));
    }

    /**
     * Starts afresh and runs a replay as fast as it can, leaving the save alone.
     * @param {string} text
     * @returns {Promise<Status>} once it has ended, or the cart has failed
     */
    playReplay(text) {
        return new Promise((resolve, reject) => {
            this.#start(new TextEncoder().encode(text));
            this.#replaying = {resolve, reject};
        });
    }

    #listen() {
        addEventListener("storage", () => {
            if (!this.#settings.isStale()) return;
            this.#settings.read();
            this.#settingsAreNew = true;
        });
        element("menu").onclick = () => this.#send("toggle_menu");
        element("again").onclick = () => this.#start(null);
        dialog("message").addEventListener("cancel", event => event.preventDefault());
        addEventListener("keydown", () => {
            if (!this.#typing.hasFocus()) this.#touchPad.setShown(false);
        });
        // A click gives the page the keyboard, but does not take it from the text field.
        addEventListener("mousedown", event => {
            if (dialogIsOpen()) return;
            event.preventDefault();
            if (!document.hasFocus()) focus();
        });
        addEventListener("contextmenu", event => dialogIsOpen() || event.preventDefault());
        let timer = 0;
        addEventListener("mousemove", () => {
            document.body.classList.add("pointing");
            clearTimeout(timer);
            timer = setTimeout(() => document.body.classList.remove("pointing"), TOOLS_LINGER_MS);
        });
    }

    /** @returns {boolean} whether a dialog took the press */
    #onPad() {
        this.#touchPad.setShown(false);
        this.#speaker.wake();
        const button = document.querySelector("dialog[open] button");
        if (button instanceof HTMLElement) button.click();
        return button !== null;
    }

    /** @param {Uint8Array?} replay */
    #start(replay) {
        dialog("message").close();
        this.#runner?.end();
        this.#replaying?.reject(new Error("the game was started again"));
        this.#replaying = null;
        this.#events = [];
        this.#display.introduce();
        this.#keyboard.introduce();
        this.#touchPad.introduce();
        const seed = Math.ceil(Math.random() * MAX_SEED);
        const stored = {save: this.#save.bytes, settings: this.#settings.bytes};
        this.#runner = new Runner({...this.#game, ...stored, replay, seed},
                                  report => this.#follow(report), reason => this.#fail(reason));
    }

    /** @param {number} now */
    #refresh(now) {
        requestAnimationFrame(next => this.#refresh(next));
        this.#pads.poll();
        this.#refreshed = now;
        this.#runOwed();
    }

    #runOwed() {
        const ticks = this.#replaying ? REPLAY_BATCH : 0;
        if (!(ticks || this.#refreshed) || !this.#runner?.idle) return;
        const settings = this.#settingsAreNew ? this.#settings.bytes : null;
        this.#runner.run({events: this.#events.splice(0), now: this.#refreshed, settings, ticks});
        this.#settingsAreNew = false;
        this.#refreshed = 0;
    }

    /** @param {Report} report */
    #follow(report) {
        if (!this.#replaying) report.sound.forEach(frame => this.#speaker.play(frame));
        if (report.scene) this.#display.show(report.scene);
        if (report.saveDamaged) this.#save.reject();
        if (report.save) this.#keep(report.save);
        if (report.settings) this.#settings.write(report.settings);
        if (report.fullscreen !== undefined) this.#display.setFullscreen(report.fullscreen);
        if (report.showLicences) dialog("licences").showModal();
        if (report.status) this.#followStatus(report.status);
        this.#runOwed();
    }

    /** @param {Status} status */
    #followStatus(status) {
        this.#typing.follow(status.typing);
        document.body.classList.toggle("no-pointer", status.hidePointer);
        if (status.ended || status.failed) {
            this.#replaying?.resolve(status);
            this.#replaying = null;
        }
        if (!status.ended) return;
        this.#runner?.end();
        showMessage("The game has ended", "");
    }

    /** @param {Uint8Array} save */
    #keep(save) {
        const taken = this.#save.isStale();
        const kept = !taken && this.#save.write(save);
        if (this.#saveKept && !kept) this.#send(taken ? "save_taken" : "storage_failed");
        this.#saveKept = kept;
    }

    /** @param {string} reason */
    #fail(reason) {
        console.error("%s", reason);
        this.#replaying?.reject(new Error(reason));
        this.#replaying = null;
        showMessage("The game has stopped", reason);
    }
}

const page =
    Promise.all(["core-module", "sound-module"].map(embeddedBytes)).then(parts => new Page(parts));

page.catch(error => {
    element("again").hidden = true;
    showMessage("The game cannot start",
                `This file is damaged, or the browser is too old: ${error}`);
});

Object.assign(window, {
    cairn: {playReplay: async (/** @type {string} */ text) => (await page).playReplay(text)},
});
