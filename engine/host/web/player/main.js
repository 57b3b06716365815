// The page of an exported game.

const game = openPage(page => new ExportedGame(page).begin());

Object.assign(window, {
    cairn: {playReplay: async (/** @type {string} */ text) => (await game).playReplay(text)},
});
