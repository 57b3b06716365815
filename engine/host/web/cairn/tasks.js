// The core's long work, such as a cart's tests. It runs in a Worker of its own, so that the game
// goes on and it can be stopped. tasks.c is the other side.

/** @param {Page} page */
function serveTasks(page) {
    /** @type {Runner?} */
    let runner = null;
    page.on("task", (/** @type {Uint8Array} */ order) => {
        const [number, work] = new Uint32Array(order.buffer, 0, 2);
        const end = () => page.send("task_news", number, new Uint8Array(), true);
        const passOn = (/** @type {Report} */ {news}) => {
            for (const [name, bytes] of news) {
                if (name === "told") page.send("task_news", number, bytes, false);
                if (name === "ended") end();
            }
        };
        const fail = (/** @type {string} */ reason) => {
            toast(`The tests have crashed: ${reason}`);
            end();
        };
        const events = /** @type {CoreEvent[]} */ ([["task_work", work, order.subarray(8)]]);
        runner = new Runner({module: page.module, events}, passOn, fail);
    });
    for (const name of ["task-closed", "crash"]) page.on(name, () => runner?.end());
}
