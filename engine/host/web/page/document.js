// What a page needs even before its bundle is unpacked, and its other small helpers: elements, text
// and bytes, downloads, and the dialog that tells why nothing is running.

const DOWNLOAD_MS = 60000; // for which the browser may still come for the bytes

/** @param {string} id */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function dialog(id) {
    return /** @type {HTMLDialogElement} */ (element(id));
}

/** @param {string} text */
function fromBase64(text) {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
    return bytes;
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
    return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
}

/** @param {string} id */
function embeddedText(id) {
    return element(id).textContent ?? "";
}

/** @param {Uint8Array} bytes */
function textOf(bytes) {
    return new TextDecoder().decode(bytes);
}

/** @param {string} text */
function bytesOf(text) {
    return new TextEncoder().encode(text);
}

/**
 * @param {string} name
 * @param {BlobPart} data
 */
function download(name, data) {
    const href = URL.createObjectURL(new Blob([data], {type: "application/octet-stream"}));
    Object.assign(document.createElement("a"), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {unknown} error */
function reasonOf(error) {
    return error instanceof Error ? error.message || error.name : String(error);
}

/**
 * A dialog that only its button closes.
 * @param {string} heading
 * @param {string} detail
 */
function showMessage(heading, detail) {
    element("heading").textContent = heading;
    element("detail").textContent = detail;
    // A browser lets a page refuse only the first Esc.
    dialog("message").onclose = () => dialog("message").open || dialog("message").showModal();
    if (!dialog("message").open) dialog("message").showModal();
}

/** @param {unknown} error */
function refuseToStart(error) {
    element("again").hidden = true;
    showMessage("This page cannot start",
                `The file is damaged, or the browser is too old: ${error}`);
}

function dialogIsOpen() {
    return document.querySelector("dialog[open]") !== null;
}

/** Whether a dialog or one of the page's own controls has the keyboard, in place of the core. */
function controlHasKeys() {
    return dialogIsOpen() || Boolean(document.activeElement?.closest("[data-keeps-keys]"));
}
