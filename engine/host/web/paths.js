// What the page's copy of the files and the Worker's have in common.

function newStamp() {
    return Math.ceil(Math.random() * Number.MAX_SAFE_INTEGER);
}

/** @param {string} path */
function leafOf(path) {
    return path.slice(path.lastIndexOf("/") + 1);
}
