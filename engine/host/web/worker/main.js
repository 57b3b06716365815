// The Worker: it runs the core as the page asks. messages.js has the protocol.

const core = new Core();

/**
 * @param {Launch} launch
 * @returns {Promise<Report>}
 */
async function start({module, cart, save, settings, replay, seed}) {
    await core.load(module);
    if (!core.give("load_cart", cart)) throw core.complaint();
    if (replay && !core.give("load_replay", replay)) throw core.complaint();
    if (settings) core.give("load_settings", settings);
    const saveDamaged = save !== null && !core.give("load_save", save);
    if (!core.call("start", seed)) throw core.complaint();
    return {...core.takeReport(), saveDamaged};
}

/**
 * @param {Work} work
 * @returns {Report}
 */
function run({events, now, settings, ticks}) {
    if (settings) core.give("load_settings", settings);
    for (const [name, ...values] of events) core.call(name, ...values);
    if (ticks > 0) {
        core.call("hurry", ticks);
    } else {
        core.call("catch_up", now);
    }
    return core.takeReport();
}

onmessage = async (/** @type {MessageEvent<Launch|Work>} */ {data}) => {
    try {
        const report = "module" in data ? await start(data) : run(data);
        const transfer =
            (report.scene?.layers ?? []).flatMap(layer => layer.image?.data.buffer ?? []);
        postMessage(report, {transfer});
    } catch (error) {
        postMessage({crash: error instanceof Error ? error.message : String(error)});
    }
};
