// Bringing files in, by a drop or a picker. What comes in never replaces a project, and replaces a
// file of the open one only when the user says so.

/** Where a loose file belongs in a cart, by its ending. The rest go at the top. */
const HOMES = new Map([
    ["sound", "sounds/"], ["wav", "sounds/"], ["ogg", "music/"], ["music", "music/"],
    ["replay", "tests/"]
]);

const PICO8_ENDING = /\.p8( ?\(\d+\))?(\.png)?$/i; // a browser numbers a second download

/** Those that the editors take up themselves, as editors/frame/drop.lua lists them. */
const FOR_EDITORS = /\.(hex|gpl|pal|wav|ogg|mp3|flac|aiff?|m4a|opus)$/i,
      DROPPED = `${VISITING}/dropped`;

const PICTURE_GAME = `-- Your picture is sprites.png, the sprite sheet. Ctrl+2 edits it.

function draw()
  clear(0)
  drawImage(image("sprites"), 0, 0)
end
`;

/**
 * @typedef {[string, File][]} Offered files with their paths, which start with any folder's name
 */

/**
 * @param {any} entry of a drop
 * @param {Offered} found
 */
async function gatherDropped(entry, found) {
    const path = entry.fullPath.slice(1);
    if (NEVER_WANTED.test(path)) return;
    checkAmount(path.split("/")[0], found.length, 0);
    if (entry.isFile) return void found.push([path, await new Promise(entry.file.bind(entry))]);
    const reader = entry.createReader();
    for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length > 0;) {
        for (const inner of batch) await gatherDropped(inner, found);
    }
}

/**
 * Each outermost folder that has a main.lua becomes a project.
 * @param {Workshop} shop
 * @param {string} source the name of the zip or the folder
 * @param {Contents} contents
 */
async function addProjectsIn(shop, source, contents) {
    const names = [...contents.keys()], added = [];
    const roots =
        names.filter(name => leafOf(name) === MAIN_FILE)
            .map(name => name.slice(0, -MAIN_FILE.length))
            .filter((root, _, all) => !all.some(other => other !== root && root.startsWith(other)));
    if (roots.length === 0) {
        const likely = names.find(name => leafOf(name).toLowerCase() === MAIN_FILE);
        throw new Error(`${source} has no ${MAIN_FILE}, so it is not a cart.` +
                        (likely ? ` Rename ${likely}: capitals count.` : ""));
    }
    for (const root of roots) {
        const own = [...contents].filter(([name]) => name.startsWith(root));
        added.push(await addProject(
            shop, leafOf(root.slice(0, -1)) || stemOf(source),
            new Map(own.map(([name, bytes]) => [name.slice(root.length), bytes]))));
    }
    return added;
}

/**
 * @param {string} name of a loose file
 */
function placeInCart(name) {
    return (HOMES.get(name.split(".").pop()?.toLowerCase() ?? "") ?? "") + name;
}

/**
 * Letter case does not count, since some systems would take the two for one file.
 * @param {string[]} names
 * @param {string} name
 */
function findName(names, name) {
    return names.find(other => other.toLowerCase() === name.toLowerCase());
}

/**
 * @param {Workshop} shop
 * @param {string} folder
 * @param {Contents} loose
 */
async function addToProject(shop, folder, loose) {
    const added = new Map();
    for (const [given, bytes] of loose) {
        const own = [...shop.files.contents(folder).keys()], all = [...own, ...added.keys()];
        const wish = placeInCart(given), old = findName(own, wish);
        const choice = old && await choose(`${leafOf(folder)} has a ${old}`,
                                           "Add this one under another name, or replace that one?",
                                           "Keep both", "Replace it");
        if (choice === "") continue;
        let name = old ?? wish;
        for (let n = 2; choice !== "Replace it" && findName(all, name); n++) {
            name = wish.replace(/(\.[^./]*)?$/, `${n}$1`);
        }
        added.set(name, bytes);
    }
    shop.files.write(folder, added);
    if (added.size > 0) toast(`Added ${[...added.keys()].join(", ")} to ${leafOf(folder)}.`);
}

/**
 * A Lua file is the game's code. With none, a picture is its sprite sheet.
 * @param {Workshop} shop
 * @param {Contents} loose
 */
function addProjectOf(shop, loose) {
    const names = [...loose.keys()], code = names.filter(name => /\.lua$/i.test(name));
    const role = code.length > 0 ? MAIN_FILE : "sprites.png";
    const first = findName(names, role) ?? code[0] ?? names.find(name => /\.png$/i.test(name));
    if (!first) {
        throw new Error(`${names[0]} is not a cartridge, a zip, a picture or a Lua file. ` +
                        "To add it to a project, open that in the editors first.");
    }
    const contents = new Map([[MAIN_FILE, bytesOf(PICTURE_GAME)]]);
    for (const [name, bytes] of loose)
        contents.set(name === first ? role : placeInCart(name), bytes);
    return addProject(shop, first === MAIN_FILE ? "my-game" : stemOf(first), contents);
}

/**
 * @param {Workshop} shop
 * @param {Contents} loose
 * @returns {Promise<string[]>} any new project
 */
async function addLoose(shop, loose) {
    const folder = shop.edited(), names = [...loose.keys()], add = `Add to ${leafOf(folder)}`;
    if (!folder) return [await addProjectOf(shop, loose)];
    if (names.length === 1 && FOR_EDITORS.test(names[0])) {
        shop.files.remove(DROPPED);
        shop.files.write(DROPPED, loose);
        shop.page.send("drop", `${DROPPED}/${names[0]}`);
        return [];
    }
    const choice =
        names.some(name => /\.lua$/i.test(name))
            ? await choose(names.join(", "), "Is it a part of this game, or a game of its own?",
                           add, "New project")
            : add;
    if (choice === add) await addToProject(shop, folder, loose);
    return choice === "New project" ? [await addProjectOf(shop, loose)] : [];
}

/**
 * @param {Workshop} shop
 * @param {string} name
 * @param {Uint8Array} bytes
 */
async function addPico8Cart(shop, name, bytes) {
    const folder = await freeFolder(shop, name.replace(PICO8_ENDING, ""));
    const remarks = await shop.ask("import", name, bytes, folder);
    showPopup(`From ${name}`,
              paragraph("Cairn does not run PICO-8's code. The new project has this cart's art, " +
                        "map and sound, and the code as text."),
              make("pre", {className: "list"}, remarks));
    return folder;
}

/**
 * @param {Workshop} shop
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Promise<string[]?>} the new projects; null unless it is a zip or a cartridge
 */
async function addPacked(shop, name, bytes) {
    if (/\.zip$/i.test(name)) return addProjectsIn(shop, name, await readZip(name, bytes));
    if (PICO8_ENDING.test(name)) return [await addPico8Cart(shop, name, bytes)];
    if (!isPng(bytes)) return null;
    const parent = `${VISITING}/${newStamp()}`,
          folder = await unpackCart(shop, name, bytes, parent);
    const contents = shop.files.contents(folder || parent);
    shop.files.remove(parent);
    return folder ? [await addProject(shop, leafOf(folder), contents)] : null;
}

/**
 * @param {Workshop} shop
 * @param {Offered} offered
 */
async function bringIn(shop, offered) {
    if (offered.length === 0) throw new Error("There are no files in that.");
    const source = offered[0][0].split("/")[0], added = [], loose = new Map(),
          inFolders = new Map();
    checkAmount(source, offered.length, offered.reduce((sum, [, file]) => sum + file.size, 0));
    closePopups();
    try {
        for (const [path, file] of offered.filter(([path]) => !NEVER_WANTED.test(path))) {
            const bytes = await bytesOfBlob(file), inFolder = path.includes("/");
            const projects = inFolder ? null : await addPacked(shop, path, bytes);
            added.push(...projects ?? []);
            if (!projects) (inFolder ? inFolders : loose).set(path, bytes);
        }
        // A cart's files, picked with its folders but without the one around them.
        if (loose.has(MAIN_FILE) && inFolders.size > 0) {
            added.push(...await addProjectsIn(shop, "my-game", new Map([...loose, ...inFolders])));
        } else {
            if (inFolders.size > 0) added.push(...await addProjectsIn(shop, source, inFolders));
            if (loose.size > 0) added.push(...await addLoose(shop, loose));
        }
    } finally {
        if (added.length > 0) toast(`Added to your projects: ${added.map(leafOf).join(", ")}.`);
        if (added.length === 1) shop.go(AT_EDITORS, added[0]);
        if (added.length > 1) shop.go(AT_SHELF, added[0]);
    }
}

/** @param {Workshop} shop */
async function openRealFolder(shop) {
    const handle = await /** @type {any} */ (window)
                       .showDirectoryPicker({mode: "readwrite"})
                       .catch((/** @type {Error} */ error) =>
                                  error.name === "AbortError" ? null : Promise.reject(error));
    if (!handle) return;
    const same = await Promise.all(shop.realFolders.map(folder => folder.is(handle)));
    const namesakes = shop.realFolders.filter(({path}) => leafOf(path) === handle.name).length;
    const place = `${REAL_FOLDERS}/${namesakes + 1}/${handle.name}`;
    const folder =
        shop.realFolders[same.indexOf(true)] ?? new RealFolder(shop.files, handle, place);
    if (!same.includes(true)) {
        shop.realFolders.push(folder);
        folder.keeper.onTrouble = () => shop.changed();
        folder.watchWhile(() => shop.cart === folder.path);
    }
    await folder.keeper.refresh();
    if (folder.keeper.trouble) throw new Error(folder.keeper.trouble);
    closePopups();
    if (!shop.files.read(`${folder.path}/${MAIN_FILE}`)) {
        const text = "Start a new game there? None of its files will be replaced.";
        if (!await choose(`${handle.name} has no ${MAIN_FILE}`, text, "Start a game")) return;
        await shop.errand("new_cart", folder.path, "basic");
    }
    await editCart(shop, folder.path);
}

/** @param {Workshop} shop */
function showOpening(shop) {
    const live =
        RealFolder.canOpen()
            ? row(caption("A folder, in place",
                          "Ctrl+S saves there, and what another editor saves shows at once."),
                  button("Work in a folder", () => openRealFolder(shop)))
            : paragraph(
                  "This browser cannot work in a folder in place, beside another editor. Chrome and Edge can.");
    showPopup(
        "Open",
        row(caption(
                "Files",
                "A cartridge, a zip or a backup. A picture, a sound or Lua goes into the open project."),
            button("Choose files", () => element("file-picker").click(), true)),
        row(caption("A folder", "It is copied into this browser."),
            button("Choose a folder", () => element("folder-picker").click())),
        live, paragraph("You can also drop any of these on the page."));
}

/** @param {Workshop} shop */
function takeFilesOffered(shop) {
    for (const id of ["file-picker", "folder-picker"]) {
        const picker = /** @type {HTMLInputElement} */ (element(id));
        picker.onchange = () => {
            const files = [...picker.files ?? []];
            picker.value = "";
            attempt(() => bringIn(shop,
                                  files.map(file => [file.webkitRelativePath || file.name, file])));
        };
    }
    const hasFiles = (/** @type {DragEvent} */ event) =>
        event.dataTransfer?.types.includes("Files");
    addEventListener("dragover", event => {
        if (hasFiles(event)) event.preventDefault();
        document.body.classList.toggle("dropping", Boolean(hasFiles(event)));
    });
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    addEventListener("drop", event => {
        document.body.classList.remove("dropping");
        if (!hasFiles(event)) return;
        event.preventDefault();
        // The items last only as long as the event.
        const items = Array.from(event.dataTransfer?.items ?? [],
                                 item => ({
                                     entry: item.webkitGetAsEntry(),
                                     file: item.getAsFile(),
                                     handle: /** @type {any} */ (item).getAsFileSystemHandle?.(),
                                 }));
        attempt(async () => {
            /** @type {Offered} */
            const offered = [];
            for (const {entry, file, handle} of items) {
                // In a page opened from a file, Chromium reads a folder only by its handle.
                const folder = entry?.isDirectory && await handle;
                if (folder) offered.push(...await filesIn(folder, `${folder.name}/`));
                if (entry?.isDirectory && !folder) await gatherDropped(entry, offered);
                if (!entry?.isDirectory && file) offered.push([file.name, file]);
            }
            await bringIn(shop, offered);
        });
    });
}
