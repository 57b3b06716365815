// Gamepads, which browsers only let a page poll. Their changes become events.

const FIRST_CROSS_BUTTON = 12; // in the standard mapping; up, down, left and right follow
const HAT_STEPS = 3.5;         // in each 1 of an axis that gives a hat's eight directions

/** @typedef {{buttons: boolean[], sticks: number[][]}} PadState */

/**
 * The cross of a pad that the browser does not know. Linux gives it as axes 6 and 7, and other
 * systems as axis 9, which goes clockwise from up at -1, and rests beyond 1.
 * @param {readonly number[]} axes
 * @returns {boolean[]} up, down, left and right
 */
function readHat(axes) {
    if (axes.length <= 9) return [-axes[7], axes[7], -axes[6], axes[6]].map(lean => lean > 0.5);
    const step = (axes[9] + 1) * HAT_STEPS, eighth = Math.round(step);
    const leans = eighth <= 7 && Math.abs(step - eighth) < 0.2;
    return [0, 4, 6, 2].map(side => leans && (eighth - side + 9) % 8 <= 2);
}

/**
 * An unknown pad is taken for a plain USB one, as in a window, and has only a left stick.
 * @param {Gamepad} pad
 * @returns {PadState}
 */
function readPad({mapping, buttons, axes}) {
    const [x = 0, y = 0, rightX = 0, rightY = 0] = axes;
    const pressed = buttons.map(button => button.pressed);
    if (mapping !== "") return {buttons: pressed, sticks: [[x, y], [rightX, rightY]]};
    const plain = Array.from({length: FIRST_CROSS_BUTTON}, (_, i) => Boolean(pressed[i]));
    return {buttons: [...plain, ...readHat(axes)], sticks: [[x, y]]};
}

/** @returns {Gamepad[]} */
function connectedPads() {
    try {
        return /** @type {Gamepad[]} */ (
            [...navigator.getGamepads()].filter(pad => pad?.connected));
    } catch {
        return []; // a frame may be denied them
    }
}

class Pads {
    /** @type {Map<number, PadState>} */
    #known = new Map();
    #send;
    #onUse;

    /**
     * @param {Send} send
     * @param {() => boolean} onUse sees each press first, and returns whether it took it
     */
    constructor(send, onUse) {
        this.#send = send;
        this.#onUse = onUse;
    }

    poll() {
        const pads = connectedPads();
        for (const index of this.#known.keys()) {
            if (pads.some(pad => pad.index === index)) continue;
            this.#known.delete(index);
            this.#send("pad_removed", index);
        }
        for (const pad of pads) this.#read(pad);
    }

    /** @param {Gamepad} pad */
    #read(pad) {
        const now = readPad(pad);
        const before = this.#known.get(pad.index) ?? {buttons: [], sticks: []};
        this.#known.set(pad.index, now);
        now.buttons.forEach((down, number) => {
            if (down === Boolean(before.buttons[number])) return;
            if (down && this.#onUse()) return;
            this.#send("pad_button", pad.index, number, down);
        });
        now.sticks.forEach(([x, y], side) => {
            const [oldX, oldY] = before.sticks[side] ?? [0, 0];
            if (x !== oldX || y !== oldY) this.#send("pad_stick", pad.index, side, x, y);
        });
    }
}
