// The mouse, a pen or a finger on the canvas, and the wheel. Two fingers turn the wheel.

/** The bits of PointerEvent.buttons for each of event.h's buttons. 32 is a pen's other end. */
const BUTTON_BITS = [1 | 32, 2, 4];
/** How far a notch goes in each WheelEvent.deltaMode: pixels, lines and pages. */
const NOTCH = [100, 3, 1];
const FINGER_NOTCH = 24; // CSS pixels

class Pointer {
    #canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    /**
     * The last event of the pointer that is down.
     * @type {PointerEvent?}
     */
    #pressing = null;
    /**
     * The last event of the second finger, while it is down.
     * @type {PointerEvent?}
     */
    #scrolling = null;
    #held = 0;
    #turned = [0, 0]; // parts of a notch that have not been sent
    #send;

    /** @param {Send} send */
    constructor(send) {
        this.#send = send;
        const canvas = this.#canvas;
        canvas.onpointerdown = event => this.#press(event);
        canvas.onpointermove = event => this.#move(event);
        canvas.onpointerup = canvas.onpointercancel = event => this.#release(event);
        // A finger leaves whenever it lifts, while another may still be scrolling at its place.
        canvas.onpointerleave = event => event.pointerType === "touch" || send("pointer_gone");
        canvas.addEventListener("wheel", event => this.#wheel(event), {passive: false});
    }

    /** @param {MouseEvent} event */
    #moveTo(event) {
        const box = this.#canvas.getBoundingClientRect();
        const x = Math.floor((event.clientX - box.left) * this.#canvas.width / box.width);
        const y = Math.floor((event.clientY - box.top) * this.#canvas.height / box.height);
        this.#send("pointer_move", x, y, modifiersOf(event));
        return [x, y];
    }

    /**
     * @param {PointerEvent} event
     * @param {number} buttons those that are down now
     */
    #follow(event, buttons) {
        const [x, y] = this.#moveTo(event), modifiers = modifiersOf(event);
        BUTTON_BITS.forEach((bits, button) => {
            const down = Boolean(buttons & bits);
            if (down !== Boolean(this.#held & bits)) {
                this.#send("pointer_button", x, y, button, modifiers, down);
            }
        });
        this.#held = buttons;
        this.#pressing = buttons ? event : null;
    }

    /** @param {PointerEvent} event */
    #press(event) {
        const first = this.#pressing, byTouch = event.pointerType === "touch";
        // A hand may rest on the screen before the pen does, and after.
        if (first?.pointerType === "touch") this.#follow(first, 0);
        if (first?.pointerType === "touch" && byTouch) this.#scrolling = event;
        if (this.#pressing || (byTouch && this.#scrolling)) return;
        this.#canvas.setPointerCapture(event.pointerId);
        this.#follow(event, event.buttons);
    }

    /** @param {PointerEvent} event */
    #move(event) {
        const before = this.#scrolling;
        if (event.pointerId === before?.pointerId) {
            this.#turn((before.clientX - event.clientX) / FINGER_NOTCH,
                       (event.clientY - before.clientY) / FINGER_NOTCH, 0);
            this.#scrolling = event;
        } else if (event.pointerId === this.#pressing?.pointerId) {
            this.#follow(event, event.buttons);
        } else if (!this.#pressing && event.pointerType !== "touch") {
            this.#follow(event, 0);
        }
    }

    /** @param {PointerEvent} event */
    #release(event) {
        if (event.pointerId === this.#scrolling?.pointerId) this.#scrolling = null;
        if (event.pointerId !== this.#pressing?.pointerId) return;
        this.#follow(event.type === "pointercancel" ? this.#pressing : event, 0);
    }

    /**
     * With Ctrl it zooms the page. A mouse's notch is a large step, whose size varies by system.
     * @param {WheelEvent} event
     */
    #wheel(event) {
        if (event.ctrlKey) return;
        event.preventDefault();
        this.#moveTo(event); // the mouse may not have moved since the page was opened
        const [right, down] = [event.deltaX, event.deltaY].map(delta => {
            const notches = delta / NOTCH[event.deltaMode];
            return Math.abs(notches) >= 0.5 ? Math.sign(notches) * Math.round(Math.abs(notches))
                                            : notches * 2;
        });
        // Browsers turn the wheel sideways under Shift, which the core wants to see for itself.
        const turn = event.shiftKey ? [0, -(down || right)] : [right, -down];
        this.#turn(turn[0], turn[1], modifiersOf(event));
    }

    /**
     * @param {number} right
     * @param {number} away
     * @param {number} modifiers
     */
    #turn(right, away, modifiers) {
        const total = [this.#turned[0] + right, this.#turned[1] + away];
        const whole = total.map(Math.trunc);
        this.#turned = total.map(part => part % 1);
        if (whole.some(Boolean)) this.#send("wheel", ...whole, modifiers);
    }
}
