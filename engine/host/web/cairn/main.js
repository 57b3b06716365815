// The whole console: starting it, coming back to where the user was, and not losing work on the way
// out.

const LAST_PLACE = "cairn/last-place"; // in the tab's own storage

/**
 * @param {Workshop} shop
 * @returns {boolean} whether this is a reload, and it has gone back to the cart that was open
 */
function resume(shop) {
    try {
        const {href, at, cart} = JSON.parse(sessionStorage.getItem(LAST_PLACE) ?? "{}");
        if (href !== location.href || !shop.files.read(`${cart}/${MAIN_FILE}`)) return false;
        shop.go(at, cart);
        return true;
    } catch {
        return false; // storage is blocked
    }
}

/** @param {{at: number, cart: string}} place */
function notePlace({at, cart}) {
    try {
        sessionStorage.setItem(LAST_PLACE, JSON.stringify({href: location.href, at, cart}));
    } catch {
        // A reload then leads to the shelf.
    }
}

/**
 * @param {Workshop} shop
 * @param {OnlineTab} tab
 * @param {Mark?} kept
 */
function followOnlineGames(shop, tab, kept) {
    shop.watch(() => shop.at === AT_ONLINE || (tab.game = shop.cart));
    if (!kept) return;
    shop.go(AT_SHELF, kept.game);
    shop.page.send("resume", kept.game, fromBase64(kept.mark));
}

/** @param {Workshop} shop */
function guardWork(shop) {
    addEventListener("beforeunload", event => {
        const unkept = [...shop.files.keepers].some(keeper => keeper.isBehind());
        const hasWork = shop.files.namesIn(PROJECTS).length + shop.realFolders.length > 0;
        if ((unkept && hasWork) || (shop.edited() && shop.page.isBehind())) event.preventDefault();
    });
    let asked = false;
    shop.watch(() => {
        if (asked || !isWithin(shop.edited(), PROJECTS)) return;
        asked = true;
        shop.database.askToLast();
    });
    element("again").textContent = "Start again";
    element("again").onclick = () => shop.start();
    element("again").after(button("Back up", () => backUp(shop)));
    shop.page.on("crash", reason => {
        notePlace({at: AT_SHELF, cart: ""});
        showMessage("The console has stopped, but your projects are safe", reason);
    });
}

openPage(async (page, bundle) => {
    const shop = new Workshop(page, bundle), tour = new Tour(shop);
    page.keyboard.hasWorkbench = true;
    setUpBar(shop, tour);
    serveTasks(page);
    guardWork(shop);
    takeFilesOffered(shop);
    followOtherTabs(shop);
    const tab = new OnlineTab(page);
    const [kept] = await Promise.all([tab.recall(), shop.database.keeper.refresh()]);
    shop.start();
    const resumed = resume(shop);
    page.on("whereabouts", () => notePlace(shop));
    addEventListener("hashchange",
                     () => location.hash.startsWith(LINK_START) && attempt(() => visit(shop)));
    if (!visitingCart()) tour.offerToNewcomer();
    if (!resumed) await attempt(() => visit(shop));
    followOnlineGames(shop, tab, kept);
});
