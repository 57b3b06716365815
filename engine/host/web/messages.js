// The types of what passes between the page and its Worker. The page sends a Launch, and then one
// Work at a time. The Worker answers each with a Report, or with a Crash if it cannot go on.

/**
 * @typedef {object} Launch
 * @property {Uint8Array} module the core
 * @property {Uint8Array} cart
 * @property {Uint8Array?} save
 * @property {Uint8Array?} settings
 * @property {Uint8Array?} replay
 * @property {number} seed
 */

/**
 * A function of web.h without its `web_`, and its arguments.
 * @typedef {'key'|'key_label'|'text'|'pointer_move'|'pointer_button'|'pad_button'|'pad_stick'|
 *     'pad_removed'|'resize'|'focus_lost'|'fullscreen'|'toggle_menu'|'storage_failed'|
 *     'save_taken'} EventName
 * @typedef {[EventName, ...(number|boolean)[]]} CoreEvent
 * @typedef {(...event: CoreEvent) => void} Send
 */

/**
 * @typedef {object} Work
 * @property {CoreEvent[]} events
 * @property {number} now the time of the monitor's last refresh, in milliseconds
 * @property {Uint8Array?} settings as another tab has just stored them
 * @property {number} ticks to run whatever the time; with 0, those that are due
 */

/**
 * @typedef {object} Layer
 * @property {ImageData?} image null if it is as it was
 * @property {[number, number, number, number]} place x, y, width and height on the canvas
 */

/**
 * @typedef {object} Scene
 * @property {string} backdrop a CSS colour
 * @property {Layer[]} layers from the back
 */

/**
 * @typedef {object} Status
 * @property {number} frame
 * @property {boolean} failed the scene shows the cart's error
 * @property {boolean} ended
 * @property {boolean} typing the cart wants text
 * @property {boolean} hidePointer
 */

/**
 * What is left out has not changed.
 * @typedef {object} Report
 * @property {Int16Array[]} sound a frame in each
 * @property {Status} [status]
 * @property {Scene} [scene]
 * @property {Uint8Array} [save]
 * @property {Uint8Array} [settings]
 * @property {boolean} [saveDamaged]
 * @property {boolean} [fullscreen]
 * @property {boolean} [showLicences]
 */

/** @typedef {{crash: string}} Crash */
