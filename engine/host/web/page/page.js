// What every page does: it gathers events, asks the Worker for the frames that are due at each
// refresh of the monitor, and carries out what the Worker reports.

const HURRIED_TICKS = 10;
const UNREFRESHED_MS = 100;
const CORNER_LINGER_MS = 2000;

/** @param {CoreEvent} event */
function isPress([name, ...values]) {
    return name === "text" || name === "pointer_button" || (name === "key" && values[3]);
}

class Page {
    /** @type {CoreEvent[]} */
    #events = [];
    /** @type {Send} */
    send = (...event) => void this.#events.push(event);
    /** While set, frames run as fast as they can, and unheard. */
    hurrying = false;
    #pressInWorker = false;
    #refreshed = 0; // the time of a refresh that the Worker has not been told of, or 0
    #lastRefresh = 0;
    /** @type {Runner?} */
    #runner = null;
    /** @type {Map<string, ((data: any) => void)[]>} */
    #listeners = new Map();

    #display = new Display(this.send);
    #typing = new Typing(this.send);
    keyboard = new Keyboard(this.send, this.#typing);
    touchPad = new TouchPad(this.send);
    #pads = new Pads(this.send, () => this.#onPad());
    #speaker;

    /** @param {Map<string, Uint8Array>} bundle */
    constructor(bundle) {
        this.module = /** @type {Uint8Array} */ (bundle.get("core.wasm"));
        this.#speaker = new Speaker(/** @type {Uint8Array} */ (bundle.get("sound.wasm")));
        new Pointer(this.send);
        passOnPastes(this.send);
        this.#listenToUser();
        this.on("buttons", names => this.touchPad.offer(textOf(names).split(" ").filter(Boolean)));
        this.on("fullscreen", () => this.#display.setFullscreen(true));
        this.on("windowed", () => this.#display.setFullscreen(false));
        this.on("download", ({name, bytes}) => download(name, bytes));
        this.on("copy", async text => {
            if (!await copyText(textOf(text))) this.notify("The browser did not allow copying");
        });
        requestAnimationFrame(now => this.#refresh(now));
    }

    /**
     * Listens for news from the Worker, such as web_tell's. The page adds "status" after each
     * report, "crash" with its reason, and "work" just before it sends the events so far.
     * @param {string} name
     * @param {(data: any) => void} listener
     */
    on(name, listener) {
        this.#listeners.set(name, [...this.#listeners.get(name) ?? [], listener]);
    }

    /** @param {string} trouble to show over the game for a while */
    notify(trouble) {
        this.send("notify", trouble, true);
    }

    /**
     * Starts a new Worker, in place of any other.
     * @param {CoreEvent[]} events that make it open its first session
     */
    start(events) {
        dialog("message").onclose = null;
        dialog("message").close();
        this.stop();
        this.#events = [];
        this.#display.introduce();
        this.keyboard.introduce();
        this.touchPad.offer([]);
        this.touchPad.introduce();
        this.#followFocus();
        this.#runner = new Runner({module: this.module, touchScreen: TouchPad.isShown(), events},
                                  report => this.#follow(report), reason => this.#fail(reason),
                                  () => this.#beat());
    }

    /** Whether the user has pressed or typed something whose result has not come back. */
    isBehind() {
        return this.#pressInWorker || this.#events.some(isPress);
    }

    stop() {
        this.#runner?.end();
    }

    /**
     * @param {string} name
     * @param {any} [data]
     */
    #tell(name, data) {
        for (const listener of this.#listeners.get(name) ?? []) listener(data);
    }

    #listenToUser() {
        element("menu").onclick = () => this.send("toggle_menu");
        addEventListener("keydown", () => {
            if (!this.#typing.hasFocus()) this.touchPad.setShown(false);
        });
        // A click gives the page the keyboard, but does not take it from the text field.
        addEventListener("mousedown", event => {
            if (dialogIsOpen()) return;
            event.preventDefault();
            if (controlHasKeys()) /** @type {HTMLElement} */
                (document.activeElement).blur();
            if (!document.hasFocus()) focus();
        });
        addEventListener("touchend", () => document.hasFocus() || focus());
        for (const change of ["focus", "blur", "visibilitychange"])
            addEventListener(change, () => this.#followFocus());
        addEventListener("contextmenu", event => dialogIsOpen() || event.preventDefault());
        let timer = 0;
        addEventListener("mousemove", () => {
            document.body.classList.add("pointing");
            clearTimeout(timer);
            timer = setTimeout(() => document.body.classList.remove("pointing"), CORNER_LINGER_MS);
        });
    }

    /** In a frame, nothing else would show that the keys go elsewhere. */
    #followFocus() {
        const waiting = window !== top && !document.hasFocus();
        element("wake").textContent = TouchPad.isShown() ? "Tap to play" : "Click to play";
        element("wake").hidden = !waiting;
        this.send("pause", (waiting || document.hidden) && !this.hurrying);
    }

    /** @returns {boolean} whether a dialog took the press */
    #onPad() {
        this.touchPad.setShown(false);
        this.#speaker.wake();
        const button = document.querySelector("dialog[open] button");
        if (button instanceof HTMLElement) button.click();
        return button !== null;
    }

    /** @param {number} now */
    #refresh(now) {
        requestAnimationFrame(next => this.#refresh(next));
        this.#pads.poll();
        this.#refreshed = this.#lastRefresh = now;
        this.#runOwed();
    }

    #beat() {
        if (performance.now() - this.#lastRefresh < UNREFRESHED_MS) return;
        this.#refreshed = performance.now();
        this.#runOwed();
    }

    #runOwed() {
        if (!(this.hurrying || this.#refreshed) || !this.#runner?.idle) return;
        this.#tell("work");
        if (this.hurrying) this.send("hurry", HURRIED_TICKS);
        if (!this.hurrying) this.send("catch_up", this.#refreshed);
        this.#pressInWorker = this.#events.some(isPress);
        this.#runner.run({events: this.#events.splice(0)});
        this.#refreshed = 0;
    }

    /** @param {Report} report */
    #follow({sound, scene, status, news}) {
        if (!this.hurrying) sound.forEach(frame => this.#speaker.play(frame));
        this.#pressInWorker = false;
        if (scene) this.#display.show(scene);
        this.#typing.follow(Boolean(status.typing));
        this.touchPad.follow(status);
        this.keyboard.ctrlIsButton = Boolean(status.ctrlIsButton);
        this.keyboard.editing = Boolean(status.editing);
        document.body.classList.toggle("no-pointer", Boolean(status.hidePointer));
        for (const [name, data] of news) this.#tell(name, data);
        this.#tell("status", status);
        this.#runOwed();
    }

    /** @param {string} reason */
    #fail(reason) {
        console.error("%s", reason);
        this.#tell("crash", reason);
    }
}

/**
 * Hands the page to `begin`.
 * @template T
 * @param {(page: Page, bundle: Map<string, Uint8Array>) => T} begin
 * @returns {Promise<T>}
 */
function openPage(begin) {
    const opened = unpacked.then(bundle => begin(new Page(bundle), bundle));
    opened.catch(refuseToStart);
    return opened;
}
