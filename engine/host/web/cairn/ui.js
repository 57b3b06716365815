// The page's own controls: popups and passing notes. Text is only ever set as text.

const TOAST_MS = 5000;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node|string)[]} children
 */
function make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/** @param {string} text */
function paragraph(text, className = "") {
    return make("p", {className}, text);
}

/** @param {(Node|string)[]} children */
function row(...children) {
    return make("div", {className: "row"}, ...children);
}

/**
 * @param {string} title
 * @param {string} note
 */
function caption(title, note) {
    return make("span", {}, make("b", {}, title), make("small", {}, note));
}

/**
 * Whatever goes wrong in the action is shown.
 * @param {() => unknown} action
 */
async function attempt(action) {
    try {
        await action();
    } catch (error) {
        showPopup("That did not work", paragraph(reasonOf(error), "bad"));
    }
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
function button(label, action, main = false) {
    const className = main ? "main" : "";
    return make("button", {type: "button", className, onclick: () => attempt(action)}, label);
}

/**
 * A dialog over any others, which is gone once it is closed.
 * @param {string} title
 * @param {Node[]} contents
 */
function showPopup(title, ...contents) {
    const header = make("header", {}, make("h1", {}, title), button("Close", () => popup.close()));
    /** @type {HTMLDialogElement} */
    const popup = make("dialog", {className: "popup"}, header, ...contents);
    popup.addEventListener("close", () => popup.remove());
    document.body.append(popup);
    popup.showModal();
    return popup;
}

function closePopups() {
    for (const popup of document.querySelectorAll("dialog")) {
        if (popup.className === "popup") popup.close();
    }
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string[]} choices
 * @returns {Promise<string>} the one that was chosen, or nothing if the dialog was closed
 */
function choose(title, text, ...choices) {
    return new Promise(resolve => {
        const buttons = choices.map((label, i) => button(label, () => popup.close(label), i === 0));
        const popup = showPopup(title, paragraph(text), row(...buttons));
        popup.onclose = () => resolve(popup.returnValue);
    });
}

/**
 * Asks until `accept` takes the text without throwing, or the dialog is closed.
 * @param {string} title
 * @param {string} value
 * @param {(text: string) => Promise<void>} accept
 */
function askForText(title, value, accept) {
    const field = make("input", {value, ariaLabel: title, spellcheck: false});
    const complaint = paragraph("", "bad");
    const form = make("form", {}, row(field), complaint, make("button", {className: "main"}, "OK"));
    const popup = showPopup(title, form);
    field.focus();
    field.select();
    form.onsubmit = event => {
        event.preventDefault();
        accept(field.value.trim())
            .then(() => popup.close(), error => complaint.textContent = reasonOf(error));
    };
}

let toastTimer = 0;

/** @param {string} text */
function toast(text) {
    Object.assign(element("toast"), {textContent: text, hidden: false});
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => element("toast").hidden = true, TOAST_MS);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
