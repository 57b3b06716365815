// What a tab does while it is in an online game: it keeps a mark, by which a reload takes the same
// seat.

const MARK_KEY = "cairn/online"; // in the tab's own storage
const ANSWER_MS = 200;
const NEWLINE = 10;

/** @returns {string} the relay that this page hosts through; empty for none */
function pageRelay() {
    const relay = document.body.dataset.relay ?? "";
    return relay === "/" ? location.origin : relay.startsWith("@") ? "" : relay;
}

/**
 * @typedef {object} Mark
 * @property {string} href of the page that made it
 * @property {string} tab tells a reload from a copy of a tab that is still open
 * @property {string} game what was being hosted, in the page's own terms
 * @property {string} mark the core's, in base 64
 */

class OnlineTab {
    /** For the next marks. */
    game = "";
    #name = String(Math.random());
    #channel = new BroadcastChannel(MARK_KEY);
    #warned = false;
    #page;

    /**
     * @param {Page} page
     * @param {(link: string) => void} [onLink] is called before each mark is kept
     */
    constructor(page, onLink) {
        this.#page = page;
        page.on("work", () => page.send("keep_mark"));
        page.on("crash", () => this.#keep(null));
        page.on("mark", (/** @type {Uint8Array} */ told) => {
            const end = told.indexOf(NEWLINE);
            if (end >= 0) onLink?.(textOf(told.subarray(0, end)));
            this.#keep(end < 0 ? null : told.subarray(end + 1));
        });
        this.#channel.addEventListener("message", ({data}) => {
            if (data.asked === this.#name) this.#channel.postMessage({here: this.#name});
        });
    }

    /** @returns {Promise<Mark?>} the one that this tab kept before it was reloaded */
    async recall() {
        /** @type {Mark?} */
        let kept = null;
        try {
            kept = JSON.parse(sessionStorage.getItem(MARK_KEY) ?? "null");
        } catch {
            // Storage is blocked, as #keep has said.
        }
        if (kept?.href !== location.href) return null;
        const {tab} = kept;
        return new Promise(resolve => {
            this.#channel.addEventListener("message",
                                           ({data}) => data.here === tab && resolve(null));
            this.#channel.postMessage({asked: tab});
            setTimeout(resolve, ANSWER_MS, kept);
        });
    }

    /** @param {Uint8Array?} mark */
    #keep(mark) {
        try {
            sessionStorage.removeItem(MARK_KEY);
            if (!mark) return;
            const kept = {href: location.href, tab: this.#name, game: this.game};
            sessionStorage.setItem(MARK_KEY, JSON.stringify({...kept, mark: toBase64(mark)}));
        } catch {
            if (this.#warned || !mark) return;
            this.#warned = true;
            this.#page.notify(
                "This browser keeps nothing for the page, so a reload loses your seat");
        }
    }
}
