// The page of an online game. A server sends it with no cart, and then its address says what to do:
//
//     /play#CODE                                join that game
//     /play?game=NAME&players=N&public=ROOM     host one of a relay's games
//
// With a cart it is an exported game, which is played alone until its menu goes online.

const FILE_KEY = "cairn/file"; // and a path: the player's name, and each cart's data for them
const SERVED = embeddedText("cart") === "";

/** @returns {Change[]} */
function storedFiles() {
    try {
        return Object.keys(localStorage).filter(key => key.startsWith(FILE_KEY)).map(key => {
            return {
                path: key.slice(FILE_KEY.length),
                bytes: new Store(key).bytes,
                stamp: 1,
                base: 0
            };
        });
    } catch {
        return []; // storage is blocked
    }
}

/** @param {string} path */
function forgetFile(path) {
    try {
        localStorage.removeItem(FILE_KEY + path);
    } catch {
        // Storage is blocked, so it was never there.
    }
}

/** @param {string} name */
async function fetchGame(name) {
    const answer = await fetch(`/games/${encodeURIComponent(name)}`);
    if (!answer.ok) throw new Error(`This server has no game called ${name}.`);
    return new Uint8Array(await answer.arrayBuffer());
}

class OnlineGame extends ExportedGame {
    #cart;
    #mark;

    /**
     * @param {Page} page
     * @param {Uint8Array} cart empty for a guest's page
     * @param {Uint8Array} mark empty, unless a game is to be taken up again
     */
    constructor(page, cart, mark) {
        super(page);
        this.#cart = cart;
        this.#mark = mark;
        page.on("files", (/** @type {Change[]} */ changes) => {
            for (const {path, bytes} of changes) {
                if (!bytes)
                    forgetFile(path);
                else if (!new Store(FILE_KEY + path).write(bytes))
                    page.notify("This browser is not keeping your name and records");
            }
        });
    }

    /**
     * @param {number} seed
     * @returns {CoreEvent[]}
     */
    launch(seed) {
        const asked = new URLSearchParams(location.search), mark = this.#mark;
        const invite =
            SERVED && !this.#cart.length ? `${location.origin}/play${location.hash}` : "";
        this.#mark = new Uint8Array();
        /** @type {CoreEvent[]} */
        const cart = this.#cart.length > 0 ? [["load_cart", this.#cart]] : [];
        return [
            ["files", storedFiles()], ...cart,
            [
                "start_online", seed, pageRelay(), SERVED, invite, Number(asked.get("players")),
                asked.get("public") ?? "", mark
            ]
        ];
    }

    showEnd() {
        showMessage(SERVED ? "You have left the game" : "The game has ended", "");
    }
}

/**
 * Sets what the dialog at the end offers.
 * @param {boolean} hosted
 */
function offerWayOn(hosted) {
    element("again").textContent = hosted ? "Start another" : "Join again";
    if (!pageRelay()) return;
    const list = Object.assign(document.createElement("button"), {textContent: "All games"});
    list.onclick = () => location.assign("/");
    element("again").after(" ", list);
}

openPage(async page => {
    const tab = new OnlineTab(page, link => {
        if (SERVED) history.replaceState(null, "", `/play${new URL(link).hash}`);
    });
    const kept = await tab.recall();
    let cart = fromDense(embeddedText("cart"));
    if (SERVED) {
        tab.game = kept?.game ?? new URLSearchParams(location.search).get("game") ?? "";
        document.body.dataset.save = `served/${tab.game}`;
        onhashchange = () => location.reload();
        offerWayOn(tab.game !== "");
        try {
            if (tab.game) cart = await fetchGame(tab.game);
            if (!tab.game && !location.hash)
                throw new Error("The link has lost its end, from the # on.");
        } catch (error) {
            element("again").hidden = true;
            return showMessage("There is no game here", reasonOf(error));
        }
    }
    new OnlineGame(page, cart, fromBase64(kept?.mark ?? "")).begin();
});
