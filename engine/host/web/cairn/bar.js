// The bar at the top: its buttons, and a line that says where the work is kept.

const HELP = `Drop a cartridge, a zip, a folder, a picture or a Lua file on the page to open it.

In the editors, Esc gives the keys to the game and takes them back, Ctrl+K lists every command, and F1 lists the keys for rewinding and the prompt. Typing a function's name shows what it does.

The browser keeps a few keys for itself, so Ctrl+J makes a file here, and the Shelf button closes the editors. On a Mac, ⌘ works as Ctrl. On a touch screen, two fingers scroll.`;

/** @param {Tour} tour */
function showHelp(tour) {
    const notices = (hasOwnCart() ? embeddedText("cart-notices") : "") + embeddedText("notices");
    showPopup("Cairn in a browser", paragraph(HELP),
              row(button("Take the tour", () => (closePopups(), tour.begin()), true),
                  button("Licences",
                         () => showPopup("Licences", make("pre", {className: "list"}, notices)))));
}

/**
 * Where the open cart is kept, in a few words, and what is wrong with that place, if anything.
 * @param {Workshop} shop
 * @returns {{text: string, trouble: string}}
 */
function storageStatus(shop) {
    const failing = shop.realFolders.find(({keeper}) => keeper.trouble && keeper.isBehind());
    const folder = failing ?? shop.realFolders.find(({path}) => path === shop.cart);
    if (folder?.keeper.trouble) {
        const trouble =
            `The folder ${leafOf(folder.path)} cannot be used: ${folder.keeper.trouble}`;
        return {text: "Not saved: the folder fails", trouble};
    }
    const {trouble} = shop.database.keeper;
    if (trouble) return {text: "Not saved: back up now", trouble};
    if (folder) return {text: "In your folder: Ctrl+S saves", trouble};
    return {
        text: isWithin(shop.cart, VISITING) ? "Edit makes you a copy" : "Saved in this browser",
        trouble
    };
}

/**
 * @param {Workshop} shop
 * @param {string} trouble
 */
async function showTrouble(shop, trouble) {
    const inFolder = isWithin(shop.cart, REAL_FOLDERS);
    const text = `${trouble} Cairn goes on trying, but until then your changes last only while ` +
                 "this tab is open.";
    if (!await choose("Your work is not being saved", text, "Download it now")) return;
    await (inFolder ? downloadFolder(shop, shop.cart) : backUp(shop));
}

/**
 * @param {Workshop} shop
 * @param {Tour} tour
 */
function setUpBar(shop, tour) {
    element("bar").hidden = false;
    /** @type {Record<string, () => unknown>} */
    const actions = {
        shelf: () => shop.go(AT_SHELF, shop.cart),
        new: () => shop.go(AT_NEW_CART),
        projects: () => showProjects(shop),
        open: () => showOpening(shop),
        play: () => shop.go(AT_PLAY, shop.cart),
        edit: () => editCart(shop, shop.cart),
        share: () => showSharing(shop, shop.cart),
        place: () => storageStatus(shop).trouble ? showTrouble(shop, storageStatus(shop).trouble)
                                                 : showProjects(shop),
        backup: () => backUp(shop),
        help: () => showHelp(tour),
    };
    for (const [id, action] of Object.entries(actions)) {
        element(id).onclick = () => (element(id).blur(), attempt(action));
    }
    for (const name of ["edit", "projects"]) shop.page.on(name, () => attempt(actions[name]));
    shop.page.on("share", cart => showSharing(shop, textOf(cart)));

    let told = false; // of the present trouble. That waits until the editors are open.
    shop.watch(() => {
        const {at, cart} = shop, {text, trouble} = storageStatus(shop);
        element("name").textContent = leafOf(cart);
        element("play").hidden = !cart || at === AT_PLAY;
        element("edit").hidden = !cart || at === AT_EDITORS;
        element("share").hidden = !cart;
        element("place").textContent = text;
        element("place").classList.toggle("trouble", Boolean(trouble));
        const bare = hasOwnCart() && isWithin(cart, VISITING);
        document.title = bare                       ? embeddedText("cart-title")
                         : at === AT_SHELF || !cart ? "Cairn"
                                                    : `${leafOf(cart)} – Cairn`;
        document.body.classList.toggle("editors", at === AT_EDITORS);
        document.body.classList.toggle("bare", bare);
        if (trouble && !told && at === AT_EDITORS) attempt(() => showTrouble(shop, trouble));
        told = Boolean(trouble) && (told || at === AT_EDITORS);
    });
}
