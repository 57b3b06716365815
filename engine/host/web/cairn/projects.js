// The user's projects: making room for one, the list of them, and their backup.

const LONGEST_WISH = 32; // characters, which leaves room for a number

/**
 * The folder for a new project, which is never that of another.
 * @param {Workshop} shop
 * @param {string} wish any text at all
 */
async function freeFolder(shop, wish) {
    const letters = [...wish.replace(/[\0-\x1f\x7f/\\:*?"<>|]/g, "-")].slice(0, LONGEST_WISH);
    const claim = async (/** @type {string} */ name) =>
        shop.ask("claim", await shop.ask("free_name", name));
    return claim(letters.join("").replace(/^[. ]+|[. ]+$/g, "")).catch(() => claim("game"));
}

/**
 * @param {Workshop} shop
 * @param {string} wish
 * @param {Contents} contents
 * @returns {Promise<string>} its folder
 */
async function addProject(shop, wish, contents) {
    let folder;
    do {
        folder = await freeFolder(shop, wish);
    } while (shop.files.contents(folder).size > 0); // another took it during the wait
    shop.files.remove(SAVES + folder);
    shop.files.write(folder, contents);
    return folder;
}

/**
 * Opens the editors. A bundled game or a stranger's is first copied to a new project.
 * @param {Workshop} shop
 * @param {string} cart
 */
async function editCart(shop, cart) {
    let folder = cart;
    if (isWithin(cart, VISITING)) {
        folder = await addProject(shop, leafOf(cart), shop.files.contents(cart));
    } else if (isWithin(cart, SHARED)) {
        await shop.errand("new_cart", folder = await freeFolder(shop, `my-${leafOf(cart)}`), cart);
    }
    if (folder !== cart) toast(`You are editing your own copy, the project ${leafOf(folder)}.`);
    if (folder !== shop.edited()) shop.go(AT_EDITORS, folder);
}

/**
 * @param {Workshop} shop
 * @param {string} folder
 */
async function leaveIfIn(shop, folder) {
    if (shop.at === AT_SHELF || shop.cart !== folder) return;
    shop.go(AT_SHELF);
    await shop.errand("free_name", ""); // any errand's answer comes after the cart's last files
    if (shop.at !== AT_SHELF) throw new Error("The editors have a question. Answer that first.");
}

/**
 * @param {Workshop} shop
 * @param {string} folder
 * @param {string} name
 */
async function renameProject(shop, folder, name) {
    if (name === leafOf(folder)) return;
    const recased = name.toLowerCase() === leafOf(folder).toLowerCase();
    const target = recased ? `${PROJECTS}/${name}` : await shop.ask("claim", name);
    const editing = shop.edited() === folder;
    await leaveIfIn(shop, folder);
    if (shop.files.contents(target).size > 0) throw new Error("That name is taken.");
    for (const root of ["", SAVES]) {
        shop.files.remove(root + target);
        shop.files.write(root + target, shop.files.contents(root + folder));
        shop.files.remove(root + folder);
    }
    if (editing) shop.go(AT_EDITORS, target);
    if (!editing) shop.refreshShelf(target);
}

/**
 * @param {Workshop} shop
 * @param {string} folder
 */
async function deleteProject(shop, folder) {
    const keepZip = "Download it, then delete";
    const choice = await choose(`Delete ${leafOf(folder)}?`, "Its files and its save go for good.",
                                keepZip, "Delete");
    if (!choice) return;
    await leaveIfIn(shop, folder);
    if (choice === keepZip) await downloadFolder(shop, folder);
    for (const root of ["", SAVES]) shop.files.remove(root + folder);
    shop.refreshShelf();
}

/**
 * Dropping the zip on the page brings the projects back, beside any that are there.
 * @param {Workshop} shop
 */
async function backUp(shop) {
    const contents = shop.files.contents(PROJECTS), count = shop.files.namesIn(PROJECTS).length;
    if (count === 0) return toast("There are no projects to back up yet.");
    const name = `cairn-backup-${new Date().toLocaleDateString("sv")}.zip`; // Sweden's is ISO's
    download(name, await writeZip(contents));
    toast(`${name} has ${counted(count, "project")}. Drop it on this page to bring them back.`);
}

/** @param {Workshop} shop */
function whereWorkLives(shop) {
    const {trouble} = shop.database.keeper;
    if (trouble) return `${trouble} Changes last only while this tab is open, so back them up.`;
    const site = location.protocol === "file:" ? "this file" : location.host;
    return `Projects are saved as you work, in this browser's storage for ${site}, and nowhere ` +
           "else. Clearing its site data deletes them, and so does closing a private window. " +
           (shop.database.lasting ? "The browser has agreed not to clear them by itself."
                                  : "The browser has not promised to keep them if space runs low.");
}

/** @param {Workshop} shop */
function showProjects(shop) {
    const list = make("div", {className: "list"});
    const describe = (/** @type {string} */ name) => {
        const folder = `${PROJECTS}/${name}`, contents = shop.files.contents(folder);
        const bytes = [...contents.values()].reduce((sum, {length}) => sum + length, 0);
        const copy = async () =>
            shop.refreshShelf(await addProject(shop, `${name}-copy`, shop.files.contents(folder)));
        return row(
            caption(name, `${counted(contents.size, "file")}, ${Math.ceil(bytes / 1000)} KB`),
            button("Open", () => editCart(shop, folder).then(closePopups), true),
            button("Rename",
                   () => askForText(`Rename ${name}`, name,
                                    text => renameProject(shop, folder, text).then(fill))),
            button("Copy", () => copy().then(fill)),
            button("Delete", () => deleteProject(shop, folder).then(fill)));
    };
    const fill = () => {
        const names = shop.files.namesIn(PROJECTS).sort((a, b) => a.localeCompare(b));
        list.replaceChildren(...names.map(describe));
        if (names.length === 0) list.append(paragraph("There are none yet."));
    };
    fill();
    const makeNew = () => (closePopups(), shop.go(AT_NEW_CART));
    const where = paragraph(whereWorkLives(shop), shop.database.keeper.trouble ? "bad" : "");
    showPopup("Your projects", list,
              row(button("New project", makeNew), button("Back up all", () => backUp(shop))),
              where);
}

/**
 * Tells of what other tabs do to this one's work.
 * @param {Workshop} shop
 */
function followOtherTabs(shop) {
    shop.database.onClash = (project, copy) => showPopup(
        "Two tabs changed one file",
        paragraph(`${project} is as this tab has it. The other tab's version is now the project ${
            copy}.`));
    shop.files.onRemovedOutside = async removed => {
        const folder = shop.edited();
        if (removed.some(({path}) => isWithin(path, PROJECTS) && leafOf(path) === MAIN_FILE)) {
            shop.refreshShelf();
        }
        if (!isWithin(folder, PROJECTS) || shop.files.contents(folder).size > 0) return;
        const lost = removed.filter(({path}) => isWithin(path, folder));
        shop.files.write(folder,
                         lost.map(({path, bytes}) => [path.slice(folder.length + 1), bytes]));
        const text = " was renamed or deleted there. It is open here, so it has been kept.";
        showPopup("Another tab removed this project", paragraph(leafOf(folder) + text));
    };
}
