// Giving a cart away, as a link or as a file that is made in the page.

/** Browsers take far longer links, but mail and chat programs often do not. */
const LONGEST_LINK = 32000;

/** ship.h's ShipForm. */
const SHIP_CARTRIDGE = 0, SHIP_PAGE = 1, SHIP_ZIPPED_PAGE = 2;

/** Enough more of the stream for a decoder that looks ahead. */
const STREAM_SLACK = 32;

/**
 * Gives the core the web players, each with its start of this page's bundle. See assemble.py.
 * @param {Workshop} shop
 */
async function supplyPlayers(shop) {
    const text = embeddedText("bundle"), stream = fromDense(text);
    for (const [name, bytes] of shop.bundle) {
        if (!isWithin(name, "web") || shop.files.read(`${SHARED}/${name}`)) continue;
        const [, before, size, after] =
            textOf(bytes).match(/^(.*id="bundle" data-size="(\d+)">)(.*)$/s) ?? [];
        const {needed} = await unpackStart(stream, Number(size));
        const groups = Math.ceil((needed + STREAM_SLACK) / GROUP_BYTES);
        const page = before + text.slice(0, groups * (GROUP_BYTES + 1)) + after;
        shop.files.write(SHARED, [[name, bytesOf(page)]]);
    }
}

/**
 * @param {Workshop} shop
 * @param {string} cart
 */
async function downloadFolder(shop, cart) {
    const name = leafOf(cart), files = [...shop.files.contents(cart)];
    download(`${name}.zip`,
             await writeZip(new Map(files.map(([path, bytes]) => [`${name}/${path}`, bytes]))));
}

/**
 * @param {Workshop} shop
 * @param {string} cart
 */
async function makeLink(shop, cart) {
    const link = linkTo(await shop.errand("package", cart));
    if (link.length <= LONGEST_LINK) return link;
    throw new Error(
        `This cart is too large for a link: it needs ${link.length.toLocaleString("en")} ` +
        `characters, and the limit is ${LONGEST_LINK.toLocaleString("en")}. Send a ` +
        "cartridge instead, or put one on a site and add ?cart=ITS-ADDRESS to this page's.");
}

/**
 * @param {Workshop} shop
 * @param {string} cart
 */
function showSharing(shop, cart) {
    const name = leafOf(cart), outcome = make("div", {ariaLive: "polite"});

    const shareLink = async () => {
        const link = await makeLink(shop, cart);
        const field = make("input", {value: link, readOnly: true, ariaLabel: "The link"});
        field.onfocus = () => field.select();
        const copied = await copyText(link) ? "The link is copied." : "Copy the link from here.";
        const local =
            location.protocol === "file:" || /^(localhost|127\.|\[::1)/.test(location.host);
        const caveat = " It opens only on this computer, since this page is not on a web site.";
        return [paragraph(copied + (local ? caveat : ""), local ? "bad" : "good"), field];
    };
    const ship = (/** @type {number} */ form, /** @type {string} */ ending) => async () => {
        if (form !== SHIP_CARTRIDGE) await supplyPlayers(shop);
        const remarks = await shop.ask("ship", cart, form, `${PROJECTS}/${name}${ending}`);
        return [
            paragraph(`Downloaded ${name}${ending}.`, "good"),
            make("pre", {className: "bad"}, remarks)
        ];
    };
    const shareFolder = async () => {
        await downloadFolder(shop, cart);
        return [paragraph(`Downloaded ${name}.zip.`, "good")];
    };

    /** @type {[string, string, string, () => Promise<Node[]>][]} */
    const ways = [
        [
            "A link", "The whole game is in it, so it needs no server. For small carts.",
            "Copy link", shareLink
        ],
        [
            "A cartridge", "A picture that any Cairn plays and edits.", "Cartridge",
            ship(SHIP_CARTRIDGE, ".png")
        ],
        [
            "A web page", "One file that plays anywhere, with no editors.", "Web page",
            ship(SHIP_PAGE, ".html")
        ],
        [
            "For itch.io", "That page in a zip. Upload it as an HTML game.", "itch.io zip",
            ship(SHIP_ZIPPED_PAGE, "-web.zip")
        ],
        ["Its folder", "Every file, for git or another editor.", "Folder zip", shareFolder],
    ];
    const rows = ways.map(([title, note, label, action]) =>
                              row(caption(title, note), button(label, async () => {
                                      outcome.replaceChildren(paragraph("Working…"));
                                      outcome.replaceChildren(...await action().catch(
                                          error => [paragraph(reasonOf(error), "bad")]));
                                      outcome.scrollIntoView({block: "nearest"});
                                  })));
    if (isWithin(cart, REAL_FOLDERS))
        outcome.append(paragraph("It is shared as it was last saved."));
    showPopup(`Share ${name}`, make("div", {}, ...rows), outcome);
}
