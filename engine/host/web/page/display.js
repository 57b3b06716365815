// The canvas, with a pixel for each of the device's so that the game stays sharp, and fullscreen.

const UNEVENNESS_HIDES = 4; // from this scale on, a pixel that is one too wide does not show

/** @param {Scene} scene */
function arrangementOf({backdrop, layers}) {
    return backdrop + layers.map(({place}) => place).join();
}

/**
 * Where a layer's change shows on the canvas, with a pixel around it for smoothing.
 * @param {Layer} layer
 * @returns {Area[]}
 */
function changedAreas({size, changed, place}) {
    if (!changed) return [];
    const [[x, width], [y, height]] = [0, 1].map(axis => {
        const scale = place[axis + 2] / size[axis], start = Math.floor(changed[axis] * scale) - 1;
        return [place[axis] + start, Math.ceil(changed[axis + 2] * scale) + 3];
    });
    return [[x, y, width, height]];
}

/**
 * @param {Area} a
 * @param {Area} b
 */
function overlap(a, b) {
    return [0, 1].every(axis => a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2]);
}

class Display {
    #canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    #context =
        /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", {alpha: false}));
    /**
     * One for each layer, at its own size.
     * @type {HTMLCanvasElement[]}
     */
    #planes = [];
    #enlarged = document.createElement("canvas");
    /** @type {Scene?} */
    #scene = null;
    #send;

    /** @param {Send} send */
    constructor(send) {
        this.#send = send;
        const observer = new ResizeObserver(([entry]) => this.#resize(entry));
        try {
            observer.observe(this.#canvas, {box: "device-pixel-content-box"});
        } catch {
            observer.observe(this.#canvas); // Safari
        }
        document.onfullscreenchange = () => this.#tellFullscreen();
        element("fullscreen").hidden = !document.fullscreenEnabled;
        element("fullscreen").onclick = () => this.setFullscreen(!document.fullscreenElement);
    }

    /** Tells a new core how things stand. */
    introduce() {
        this.#send("resize", this.#canvas.width, this.#canvas.height);
        this.#tellFullscreen();
    }

    /** @param {Scene} scene */
    show(scene) {
        if (!this.#scene) element("loading").remove();
        const rearranged = !this.#scene || arrangementOf(scene) !== arrangementOf(this.#scene);
        this.#scene = scene;
        scene.layers.forEach(({size: [width, height], changed, rgba}, index) => {
            const plane = this.#planes[index] ??= document.createElement("canvas");
            if (!changed || !rgba) return;
            if (plane.width !== width) plane.width = width;
            if (plane.height !== height) plane.height = height;
            plane.getContext("2d")?.putImageData(new ImageData(rgba, width), 0, 0, ...changed);
        });
        this.#paint(rearranged ? undefined : scene.layers.flatMap(changedAreas));
    }

    /** @param {Area[]} areas of the canvas */
    #paint(areas = [[0, 0, this.#canvas.width, this.#canvas.height]]) {
        if (!this.#scene) return;
        const context = this.#context, {backdrop, layers} = this.#scene;
        for (const area of areas) {
            context.save();
            context.beginPath();
            context.rect(...area);
            context.clip();
            context.fillStyle = backdrop;
            context.fill();
            layers.forEach(({place}, index) => {
                if (!overlap(place, area)) return;
                const plane = this.#planes[index], scale = place[3] / plane.height;
                const smooth = !Number.isInteger(scale) && scale < UNEVENNESS_HIDES;
                context.imageSmoothingEnabled = smooth;
                context.drawImage(smooth ? this.#enlarge(plane, Math.ceil(scale)) : plane,
                                  ...place);
            });
            context.restore();
        }
    }

    /**
     * Smoothing down from the whole scale above blends only the seams between pixels.
     * @param {HTMLCanvasElement} plane
     * @param {number} scale
     */
    #enlarge(plane, scale) {
        const large = this.#enlarged;
        if (large.width !== plane.width * scale) large.width = plane.width * scale;
        if (large.height !== plane.height * scale) large.height = plane.height * scale;
        const context = /** @type {CanvasRenderingContext2D} */ (large.getContext("2d"));
        context.imageSmoothingEnabled = false;
        context.drawImage(plane, 0, 0, large.width, large.height);
        return large;
    }

    /** @param {boolean} on */
    async setFullscreen(on) {
        try {
            await (on ? document.documentElement.requestFullscreen({navigationUI: "hide"})
                      : document.exitFullscreen());
        } catch {
            this.#tellFullscreen();
        }
    }

    #tellFullscreen() {
        this.#send("fullscreen", Boolean(document.fullscreenElement));
    }

    /** @param {ResizeObserverEntry} entry */
    #resize({contentRect, devicePixelContentBoxSize}) {
        /** The browser's own count knows how it rounds, but is wrong when it emulates a device. */
        const choose = (/** @type {number} */ size, /** @type {number} */ exact) => {
            const scaled = size * devicePixelRatio;
            return Math.max(1, Math.abs(exact - scaled) <= 1 ? exact : Math.round(scaled));
        };
        const exact = devicePixelContentBoxSize?.[0];
        this.#canvas.width = choose(contentRect.width, exact?.inlineSize);
        this.#canvas.height = choose(contentRect.height, exact?.blockSize);
        this.#paint();
        this.introduce();
    }
}
