// The types of what passes between the page and its Worker. The page sends one Work at a time. The
// Worker answers each with a Report, or with a Crash if it cannot go on.

/**
 * An exported function of the core without its `web_`, or one of the Worker's EVENTS, and its
 * arguments.
 * @typedef {[string, ...any[]]} CoreEvent
 * @typedef {(...event: CoreEvent) => void} Send
 */

/**
 * @typedef {object} Work
 * @property {Uint8Array} [module] the core, in the first
 * @property {boolean} [touchScreen] likewise
 * @property {CoreEvent[]} events
 * @property {(Uint8ClampedArray|undefined)[]} [spares] the last scene's pixels, to be used again
 */

/** @typedef {[number, number, number, number]} Area x, y, width and height */

/**
 * @typedef {object} Layer
 * @property {[number, number]} size
 * @property {Area} [changed] in the layer at this depth since the last scene, if anything has
 * @property {Uint8ClampedArray} [rgba] the whole layer's, but right only where it has changed. A
 *     browser would copy an ImageData in place of handing it over.
 * @property {Area} place on the canvas
 */

/**
 * @typedef {object} Scene
 * @property {string} backdrop a CSS colour
 * @property {Layer[]} layers from the back
 */

/**
 * All but the first three are 0 or 1. Before a session has started there is only `ended`.
 * @typedef {object} Status
 * @property {number} frame
 * @property {number} cart its address, which changes whenever an edit reaches the game
 * @property {number} height of the game's screen
 * @property {number} failed the scene shows the cart's error
 * @property {number} ended
 * @property {number} typing text is wanted
 * @property {number} editing by an editor or a prompt, and not by the game
 * @property {number} ctrlIsButton
 * @property {number} foldPad the cart has no need of the touch pad
 * @property {number} hidePointer
 */

/**
 * @typedef {object} Report
 * @property {Int16Array[]} sound a frame in each
 * @property {Status} status
 * @property {Scene} [scene] if it has changed
 * @property {[string, any][]} news for the page's listeners of those names
 */

/** @typedef {{crash: string}} Crash */

/**
 * Comes unasked, about once a frame, while the core must run even if the page is not refreshed.
 * @typedef {{beat: true}} Beat
 */

/**
 * A file that was written or removed. Each writing gets a random stamp, and 0 stands for no file.
 * @typedef {object} Change
 * @property {string} path
 * @property {Uint8Array?} bytes
 * @property {number} stamp
 * @property {number} base the stamp of what its writer thought was there
 */
