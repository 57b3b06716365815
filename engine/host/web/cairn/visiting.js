// Strangers' carts: from a link's fragment, from ?cart=URL, or from the page itself. One is played
// from a folder that is not kept, and a cart's save goes by its folder, so it reaches no other.

const LINK_START = "#cart=";
const VISITS = "/data/visits";

/**
 * @param {Workshop} shop
 * @param {string} source its name, for errors
 * @param {Uint8Array} bytes a cartridge or a package
 * @param {string} parent
 * @returns {Promise<string>} its folder; nothing for a picture that is no cartridge
 */
function unpackCart(shop, source, bytes, parent) {
    return shop.ask("unpack", bytes, parent).catch(error => {
        throw new Error(`${source}: ${reasonOf(error)}`);
    });
}

/**
 * The same origin always gets the same folder, and so the same save. The whole of it is compared,
 * since a stranger could match a hash.
 * @param {Workshop} shop
 * @param {string} origin
 */
function folderForVisit(shop, origin) {
    const known = [...shop.files.contents(VISITS)].find(([, bytes]) => textOf(bytes) === origin);
    const name = known?.[0] ?? String(newStamp());
    if (!known) shop.files.write(VISITS, [[name, bytesOf(origin)]]);
    return `${VISITING}/${name}`;
}

/** @param {URL} url */
async function fetchCartridge(url) {
    if (!/^https?:$/.test(url.protocol)) throw new Error(`${url} is not a web address.`);
    const response =
        await fetch(url, {credentials: "omit", referrerPolicy: "no-referrer"}).catch(() => {
            throw new Error(
                `${url} cannot be fetched. Its site may be down, or may not let other sites ` +
                "read it (CORS). Download it, and drop it on this page.");
        });
    if (!response.ok || !response.body)
        throw new Error(`${url}: the site answers ${response.status}.`);
    const bytes = await readAtMost(response.body, MAX_BYTES / 2);
    if (!bytes || !isPng(bytes)) throw new Error(`${url} is not a cartridge.`);
    return bytes;
}

/** @param {string} text */
function fromLink(text) {
    try {
        return fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    } catch {
        throw new Error("The link is cut short or damaged. Ask for it again, or for a file.");
    }
}

/** @param {Uint8Array} cart a package */
function linkTo(cart) {
    const text = toBase64(cart).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    return location.href.replace(/[?#].*/, "") + LINK_START + text;
}

/** Whether `cairn export --workbench` has put a cart in the page. */
function hasOwnCart() {
    return /^[^@]/.test(embeddedText("cart"));
}

/**
 * The cart that the page was opened on, if any.
 * @returns {{source: string, origin: string, read: () => Promise<Uint8Array>}?}
 */
function visitingCart() {
    const address = new URLSearchParams(location.search).get("cart");
    if (location.hash.startsWith(LINK_START)) {
        const text = location.hash.slice(LINK_START.length);
        return {source: "The link", origin: `link ${text}`, read: async () => fromLink(text)};
    }
    if (address) {
        const url = make("a", {href: address}).href;
        return {source: url, origin: `url ${url}`, read: async () => fetchCartridge(new URL(url))};
    }
    const read = async () => fromDense(embeddedText("cart"));
    return hasOwnCart() ? {source: "This page", origin: `page ${location.pathname}`, read} : null;
}

/**
 * Plays the cart that the page was opened on, if any.
 * @param {Workshop} shop
 */
async function visit(shop) {
    const given = visitingCart();
    if (!given) return;
    const bytes = await given.read(), parent = folderForVisit(shop, given.origin);
    shop.files.remove(parent);
    const folder = await unpackCart(shop, given.source, bytes, parent);
    if (!folder) throw new Error(`${given.source} is a picture with no cart in it.`);
    shop.go(AT_PLAY, folder);
}
