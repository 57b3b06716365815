// The on-screen controls, which the core sees as one more pad. A finger belongs to the group that
// it came down on, and may slide between that group's buttons or stray outside it.

const PAD_ON_SCREEN = -1;
const DEAD_ZONE = 0.1;               // of the cross's width
const DIRECTION_REACH = Math.PI / 3; // either side of a direction; diagonals get the overlap
const BUTTON_REACH = 1.2;            // from a button's centre, in its own widths

const SCREEN_WIDTH = 128;
const DIRECTIONS = ["left", "right", "up", "down"];
const FACE = ["a", "b", "x", "y"];

/** @typedef {(buttons: HTMLElement[], event: PointerEvent) => HTMLElement[]} Chooser */

/**
 * @param {Element} target
 * @param {PointerEvent} event
 */
function offsetFrom(target, event) {
    const box = target.getBoundingClientRect();
    const x = event.clientX - box.left - box.width / 2;
    const y = event.clientY - box.top - box.height / 2;
    return {angle: Math.atan2(y, x), widths: Math.hypot(x, y) / box.width};
}

/**
 * The cross's buttons go clockwise from the right.
 * @type {Chooser}
 */
function chooseDirections(buttons, event) {
    const {angle, widths} = offsetFrom(element("cross"), event);
    if (widths < DEAD_ZONE) return [];
    return buttons.filter((_, i) => Math.cos(angle - i * Math.PI / 2) > Math.cos(DIRECTION_REACH));
}

/** @type {Chooser} */
function chooseNearest(buttons, event) {
    const distances = buttons.map(button => offsetFrom(button, event).widths);
    const least = Math.min(...distances);
    return least < BUTTON_REACH ? [buttons[distances.indexOf(least)]] : [];
}

/** @param {HTMLElement} group */
function shownIn(group) {
    return /** @type {HTMLElement[]} */ ([...group.querySelectorAll("span:not([hidden])")]);
}

/**
 * @param {HTMLElement} button
 * @param {string} [name] without one it is hidden
 */
function nameButton(button, name = "") {
    const words = name.replace(/([a-z])([A-Z])|_/g, "$1 $2").toLowerCase();
    button.hidden = !name;
    button.dataset.button = name;
    button.textContent = FACE.includes(name) ? name.toUpperCase() : words;
    button.classList.toggle("named", !FACE.includes(name));
    return button;
}

class TouchPad {
    /**
     * The buttons under each finger.
     * @type {Map<number, HTMLElement[]>}
     */
    #fingers = new Map();
    /**
     * The names of those that the core has been told are down.
     * @type {Set<string>}
     */
    #down = new Set();
    /** Whether the cart asks for it to be put away, and whether the user has said otherwise. */
    #foldWanted = false;
    #overruled = false;
    #send;

    /** @param {Send} send */
    constructor(send) {
        this.#send = send;
        this.#addGroup(element("cross"), chooseDirections);
        this.#addGroup(element("face"), chooseNearest);
        this.#addGroup(element("start"), chooseNearest);
        this.#addGroup(element("more"), chooseNearest);
        element("fold").onclick = () => this.#overruled = !this.#overruled;
        this.offer([]);
        this.setShown(matchMedia("(pointer: coarse)").matches);
        // Not before the finger lifts, or the game would move from under it.
        addEventListener("touchend", () => this.setShown(true));
    }

    static isShown() {
        return document.body.classList.contains("touching");
    }

    /**
     * Hidden, it gives up its player for a real pad to take.
     * @param {boolean} shown
     */
    setShown(shown) {
        if (shown === TouchPad.isShown()) return;
        document.body.classList.toggle("touching", shown);
        this.introduce();
    }

    /**
     * Shows the buttons that the cart uses. Its own take the places that A, B, X and Y leave free,
     * and then a group of their own.
     * @param {string[]} names
     */
    offer(names) {
        const others = names.filter(name => ![...FACE, ...DIRECTIONS, "start"].includes(name));
        [...element("face").children].forEach((place, i) => {
            nameButton(/** @type {HTMLElement} */ (place),
                       names.includes(FACE[i]) ? FACE[i] : others.shift());
        });
        element("more").replaceChildren(
            ...others.map(name => nameButton(document.createElement("span"), name)));
        element("cross").hidden = !DIRECTIONS.some(name => names.includes(name));
        element("start").hidden = !names.includes("start");
        for (const group of [element("face"), element("more")])
            group.hidden = shownIn(group).length === 0;
        this.#update();
    }

    /**
     * Put away, it leaves a strip of buttons, on whichever side the game has room to spare.
     * @param {Status} status
     */
    follow({foldPad, height, editing}) {
        if (Boolean(foldPad) !== this.#foldWanted) this.#overruled = false;
        this.#foldWanted = Boolean(foldPad);
        const classes = document.body.classList;
        classes.toggle("folded", Boolean(editing) || this.#foldWanted !== this.#overruled);
        classes.toggle("editing", Boolean(editing));
        classes.toggle("wide", height > 0 && innerWidth / innerHeight > SCREEN_WIDTH / height);
    }

    /** Tells the core whether the pad is there, even idle, since it then shows no keys. */
    introduce() {
        if (TouchPad.isShown()) {
            this.#send("pad_stick", PAD_ON_SCREEN, 0, 0, 0);
        } else {
            this.#send("pad_removed", PAD_ON_SCREEN);
        }
    }

    /**
     * @param {HTMLElement} group
     * @param {Chooser} choose
     */
    #addGroup(group, choose) {
        group.onpointerdown = event => {
            group.setPointerCapture(event.pointerId);
            this.#fingers.set(event.pointerId, choose(shownIn(group), event));
            this.#update();
        };
        group.onpointermove = event => {
            if (!this.#fingers.has(event.pointerId)) return;
            this.#fingers.set(event.pointerId, choose(shownIn(group), event));
            this.#update();
        };
        group.onpointerup = group.onpointercancel = event => {
            this.#fingers.delete(event.pointerId);
            this.#update();
        };
        // iOS would take a quick second tap for a zoom, and a long one for a magnifier.
        group.addEventListener("touchstart", event => event.preventDefault(), {passive: false});
    }

    #update() {
        const held = [...this.#fingers.values()].flat().filter(button => button.isConnected);
        for (const button of document.querySelectorAll("[data-button]")) {
            button.classList.toggle("down", held.includes(/** @type {HTMLElement} */ (button)));
        }
        const now = new Set(held.map(button => button.dataset.button ?? ""));
        for (const name of new Set([...this.#down, ...now])) {
            if (now.has(name) !== this.#down.has(name))
                this.#send("touch_button", name, now.has(name));
        }
        this.#down = now;
    }
}
