// The system's clipboard. A page may read it only when the user pastes, and write it only soon
// after a key or a click.

/**
 * @param {string} text
 * @returns {Promise<boolean>} whether the browser allowed it
 */
async function copyText(text) {
    if (navigator.clipboard)
        return navigator.clipboard.writeText(text).then(() => true, () => false);
    // A page served without HTTPS has only the older way.
    document.oncopy = event => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
    };
    const copied = document.execCommand("copy");
    document.oncopy = null;
    return copied;
}

/**
 * However the user pastes, the core sees the text arrive and Ctrl+V pressed.
 * @param {Send} send
 */
function passOnPastes(send) {
    addEventListener("paste", event => {
        if (controlHasKeys()) return;
        event.preventDefault();
        send("clipboard",
             /** @type {ClipboardEvent} */ (event).clipboardData?.getData("text") ?? "");
        pressKey(send, "KeyV", onlyCharacter("v"), MODIFIER_CTRL);
    });
}
