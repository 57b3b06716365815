// Text for a cart or an editor that asks for it. An unseen field takes it, so that dead keys, input
// methods and soft keyboards all work; each change to the field becomes erasures and new text.

// A soft keyboard sends nothing for Backspace unless there is something to erase.
const PADDING = " ".repeat(64);
const LONGEST_FIELD = 1000;
const BACKSPACE = 8;

class Typing {
    #field = /** @type {HTMLTextAreaElement} */ (element("typing"));
    /**
     * The field's characters, as the cart has had them.
     * @type {string[]}
     */
    #sent = [];
    #send;

    /** @param {Send} send */
    constructor(send) {
        this.#send = send;
        const field = this.#field;
        field.oninput = event => this.#change(/** @type {InputEvent} */ (event).isComposing);
        field.addEventListener("compositionend", () => this.#change(false));
        field.onfocus = field.onblur = () => {
            document.body.classList.toggle("writing", this.hasFocus());
            this.reset();
        };
        element("keyboard").onclick = () => this.hasFocus() ? field.blur() : field.focus();
    }

    hasFocus() {
        return document.activeElement === this.#field;
    }

    /**
     * On a touch screen the user calls up the soft keyboard, since it hides the buttons.
     * @param {boolean} wanted
     */
    follow(wanted) {
        document.body.classList.toggle("typing", wanted);
        if (wanted === this.hasFocus()) return;
        if (!wanted) return this.#field.blur();
        const free = document.hasFocus() && !controlHasKeys() && !TouchPad.isShown();
        if (free) this.#field.focus({preventScroll: true});
    }

    reset() {
        this.#field.value = PADDING;
        this.#sent = [...PADDING];
    }

    /** @param {boolean} composing */
    #change(composing) {
        // Soft keyboards compose whole words, which should show as they grow.
        if (composing && !TouchPad.isShown()) return;
        const now = [...this.#field.value];
        let same = 0;
        while (same < now.length && now[same] === this.#sent[same]) same++;
        for (let i = same; i < this.#sent.length; i++) this.#send("text", BACKSPACE);
        for (const character of now.slice(same)) this.#send("text", onlyCharacter(character));
        this.#sent = now;
        if (!composing && (now.length < PADDING.length || now.length > LONGEST_FIELD)) this.reset();
    }
}
