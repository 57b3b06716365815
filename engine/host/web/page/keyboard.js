// Keys, by their place on the keyboard, and the text that they write.

/** KeyboardEvent codes in the order of input/keys.h, from two of its numbers. */
const KEY_RUNS = {
    4: `${Array.from("ABCDEFGHIJKLMNOPQRSTUVWXYZ", letter => `Key${letter}`).join(" ")}
        Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0
        Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash IntlHash
        Semicolon Quote Backquote Comma Period Slash CapsLock
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause
        Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp
        NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter
        Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0
        NumpadDecimal IntlBackslash ContextMenu`,
    224: "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
};

const KEYS = new Map(Object.entries(KEY_RUNS).flatMap(
    ([first, codes]) => codes.split(/\s+/).map((code, index) => [code, Number(first) + index])));

const MODIFIER_SHIFT = 1, MODIFIER_CTRL = 2, MODIFIER_ALT = 4;
const LATIN_1_LAST = 0xff;
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

/**
 * A Mac's ways to move in text, as the key and modifiers that do the same elsewhere.
 * @type {Record<string, [string, number]>}
 */
const APPLE_MOVES = {
    "Meta ArrowLeft": ["Home", 0],
    "Meta ArrowRight": ["End", 0],
    "Meta ArrowUp": ["Home", MODIFIER_CTRL],
    "Meta ArrowDown": ["End", MODIFIER_CTRL],
    "Alt ArrowLeft": ["ArrowLeft", MODIFIER_CTRL],
    "Alt ArrowRight": ["ArrowRight", MODIFIER_CTRL],
    "Alt Backspace": ["Backspace", MODIFIER_CTRL],
};

/** With a Mac's Option these write signs, so its Control stands for their Alt. */
const OPTION_TYPES = /^[-+=0w]$/;

/**
 * The code point of a text of one character, or else 0.
 * @param {string} text
 */
function onlyCharacter(text) {
    return [...text].length === 1 ? text.codePointAt(0) ?? 0 : 0;
}

/** @param {KeyboardEvent|MouseEvent} event */
function modifiersOf(event) {
    if (IS_APPLE && event.ctrlKey && "key" in event && OPTION_TYPES.test(event.key))
        return MODIFIER_ALT;
    const ctrl = event.ctrlKey || (IS_APPLE && event.metaKey);
    return (event.shiftKey ? MODIFIER_SHIFT : 0) | (ctrl ? MODIFIER_CTRL : 0) |
           (event.altKey ? MODIFIER_ALT : 0);
}

/**
 * Whether AltGr or a Mac's Option is choosing a character, and so starts no shortcut.
 * @param {KeyboardEvent} event
 */
function isThirdLevel(event) {
    const option = IS_APPLE && event.altKey && !event.ctrlKey && !event.metaKey;
    return (option || event.getModifierState("AltGraph")) &&
           (event.key === "Dead" || onlyCharacter(event.key) !== 0);
}

/**
 * The key's character for shortcuts. Layouts without Latin letters use the US places.
 * @param {KeyboardEvent} event
 */
function symbolOf(event) {
    const character = onlyCharacter(event.key.toLowerCase());
    if (character <= LATIN_1_LAST) return character;
    return /^Key/.test(event.code) ? onlyCharacter(event.code.slice(3).toLowerCase()) : 0;
}

/**
 * @param {Send} send
 * @param {string} code
 */
function pressKey(send, code, symbol = 0, modifiers = 0) {
    for (const down of [true, false]) send("key", KEYS.get(code), symbol, modifiers, down, false);
}

class Keyboard {
    /**
     * What is printed on each key, as far as is known.
     * @type {Map<string, string>}
     */
    #labels = new Map();
    #send;
    #typing;
    /** Set while Ctrl is one of the game's buttons, and while an editor has the keys. */
    ctrlIsButton = false;
    editing = false;
    /** Set in a page that has the workbench, whose keys the browser then does not get. */
    hasWorkbench = false;

    /**
     * @param {Send} send
     * @param {Typing} typing
     */
    constructor(send, typing) {
        this.#send = send;
        this.#typing = typing;
        addEventListener("keydown", event => this.#down(event));
        addEventListener("keyup", event => this.#up(event));
        addEventListener("blur", () => send("focus_lost"));
        element("keys").onclick = () => pressKey(send, "F1");
        this.#learnLayout();
    }

    /** Tells a new core how things stand. */
    introduce() {
        this.#labels.forEach((label, code) => this.#label(code, label));
    }

    async #learnLayout() {
        try {
            const layout = await /** @type {any} */ (navigator).keyboard.getLayoutMap();
            for (const [code, label] of layout) this.#label(code, label);
        } catch {
            // Most browsers do not tell, so labels are also learnt as keys are pressed.
        }
    }

    /**
     * @param {string} code
     * @param {string} label
     */
    #label(code, label) {
        const character = onlyCharacter(label.toUpperCase());
        const latin = character > 0x20 && character <= LATIN_1_LAST;
        if (!latin || !KEYS.has(code) || code.startsWith("Numpad")) return;
        this.#labels.set(code, label);
        this.#send("key_label", KEYS.get(code) ?? 0, character);
    }

    /**
     * The browser keeps its zoom, its tabs and its own tools, and it does the pasting. Beside a
     * game alone it keeps most other shortcuts too, and Shift+Tab leads out of an embedded page.
     * @param {KeyboardEvent} event
     */
    #isForBrowser(event) {
        if (/^F\d+$/.test(event.code))
            return !this.hasWorkbench && !["F1", "F11"].includes(event.code);
        if (event.code === "Tab") return event.ctrlKey || (event.shiftKey && !this.editing);
        if (event.metaKey && !(IS_APPLE && this.hasWorkbench)) return true;
        if (event.code === "Insert") return event.shiftKey;
        if (!(modifiersOf(event) & MODIFIER_CTRL) || event.altKey) return false;
        const symbol = String.fromCodePoint(symbolOf(event));
        if (symbol === "v" && this.#typing.hasFocus()) return true;
        if (this.ctrlIsButton && event.ctrlKey && !this.editing) return false;
        if (!this.hasWorkbench) return symbol !== "r" && !/^(Arrow|Control|Space)/.test(event.code);
        if (/^Digit[1-7]/.test(event.code)) return false; // where AZERTY has signs
        return /[-+=0]/.test(symbol) || (event.shiftKey && /[cijkmrt]/.test(symbol)) ||
               /^Page/.test(event.code);
    }

    /**
     * @param {KeyboardEvent} event
     * @param {boolean} down
     */
    #sendKey(event, down) {
        let code = event.code || event.key; // a soft keyboard gives no code
        let modifiers = modifiersOf(event) & (isThirdLevel(event) ? MODIFIER_SHIFT : ~0);
        const move = APPLE_MOVES[`${event.metaKey ? "Meta" : event.altKey ? "Alt" : ""} ${code}`];
        if (IS_APPLE && this.editing && move) {
            [code, modifiers] = [move[0], move[1] | (modifiers & MODIFIER_SHIFT)];
        }
        const key = KEYS.get(code), symbol = isThirdLevel(event) ? 0 : symbolOf(event);
        if (key) this.#send("key", key, symbol, modifiers, down, event.repeat);
    }

    /** @param {KeyboardEvent} event */
    #down(event) {
        if (controlHasKeys() || event.isComposing || this.#isForBrowser(event)) return;
        const character = onlyCharacter(event.key), thirdLevel = isThirdLevel(event);
        if (character && !modifiersOf(event) && !thirdLevel) this.#label(event.code, event.key);
        this.#sendKey(event, true);

        const shortcut = modifiersOf(event) & MODIFIER_CTRL && !event.altKey && !thirdLevel;
        const writes = character || ["Dead", "Process", "Unidentified"].includes(event.key);
        const field = this.#typing.hasFocus() && (thirdLevel || event.ctrlKey || !event.altKey);
        if (writes && !shortcut && field) return;
        event.preventDefault();
        if (character && !shortcut) this.#send("text", character);
        if (!writes && !/^(Shift|Control|Alt|Meta)/.test(event.key)) this.#typing.reset();
    }

    /** @param {KeyboardEvent} event */
    #up(event) {
        // macOS reports no release of a key that was let go while Command was held.
        if (event.key === "Meta") this.#send("focus_lost");
        this.#sendKey(event, false);
    }
}
