// The Worker: it runs the core as the page asks. messages.js has the protocol.

onmessage = async (/** @type {MessageEvent<Work>} */ {data}) => {
    const {module, touchScreen, events, spares} = data;
    try {
        spares?.forEach((rgba, depth) => rgba && core.spares.set(depth, rgba));
        if (module) {
            core.touchScreen = Boolean(touchScreen);
            await core.load(module);
        }
        for (const [name, ...values] of events) {
            if (name in EVENTS) {
                EVENTS[name](...values);
            } else {
                core.call(name, ...values);
            }
        }
        const report = core.takeReport();
        const transfer = (report.scene?.layers ?? []).flatMap(layer => layer.rgba?.buffer ?? []);
        postMessage(report, {transfer});
    } catch (error) {
        postMessage({crash: error instanceof Error ? error.message : String(error)});
    }
};
