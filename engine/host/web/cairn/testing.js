// A cart's tests, which run in a Worker of their own so that the game goes on and they can be
// stopped.

const MAX_SAID = 20000; // characters of what a test printed that are shown

const TESTS_ADVICE =
    "This cart has no tests. They are Lua files in its folder tests/: in the code " +
    "editor, make a file called tests/game. The starters have examples.";

/**
 * @param {Workshop} shop
 * @param {string} cart
 */
function showTests(shop, cart) {
    const summary = paragraph("Running…"), list = make("div", {className: "list"});
    const sheet = showSheet(`Tests of ${leafOf(cart)}`, summary, list);
    let passed = 0, failed = 0;
    const conclude = (/** @type {string} */ text, /** @type {boolean} */ good) => {
        runner.end();
        Object.assign(summary, {textContent: text, className: good ? "good" : "bad"});
        list.querySelector(".bad")?.scrollIntoView({block: "nearest"});
    };
    /** @type {Record<string, (text: string) => unknown>} */
    const listeners = {
        said: text => text && list.append(make("pre", {}, text.slice(-MAX_SAID))),
        passed: text => (passed++, list.append(make("pre", {className: "good"}, `✓ ${text}`))),
        failed: text => (failed++, list.append(make("pre", {className: "bad"}, `✗ ${text}`))),
        done: () => conclude(passed + failed ? `${passed} passed, ${failed} failed.` : TESTS_ADVICE,
                             !failed),
        refused: text => conclude(text, false),
    };
    const files = [...shop.files.entries.values()].filter(({path}) => isWithin(path, cart));
    const runner =
        new Runner({module: shop.page.module, events: [["files", files], ["test", cart]]},
                   ({news}) => news.forEach(([name, text]) => listeners[name]?.(textOf(text))),
                   reason => conclude(reason, false));
    sheet.onclose = () => runner.end();
}
