// The canvas, with a pixel for each of the device's so that the game stays sharp, and fullscreen.

const UNEVENNESS_HIDES = 4; // from this scale on, a pixel that is one too wide does not show

class Display {
    #canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    #context =
        /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", {alpha: false}));
    /**
     * One for each layer, at its own size.
     * @type {HTMLCanvasElement[]}
     */
    #sheets = [];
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
        this.#scene = scene;
        const context = this.#context;
        context.fillStyle = scene.backdrop;
        context.fillRect(0, 0, this.#canvas.width, this.#canvas.height);
        scene.layers.forEach(({image, place}, index) => {
            const sheet = this.#sheets[index] ??= document.createElement("canvas");
            if (image) {
                if (sheet.width !== image.width) sheet.width = image.width;
                if (sheet.height !== image.height) sheet.height = image.height;
                sheet.getContext("2d")?.putImageData(image, 0, 0);
            }
            const scale = place[3] / sheet.height;
            context.imageSmoothingEnabled = !Number.isInteger(scale) && scale < UNEVENNESS_HIDES;
            context.drawImage(
                context.imageSmoothingEnabled ? this.#enlarge(sheet, Math.ceil(scale)) : sheet,
                ...place);
        });
    }

    /**
     * Smoothing down from the whole scale above blends only the seams between pixels.
     * @param {HTMLCanvasElement} sheet
     * @param {number} scale
     */
    #enlarge(sheet, scale) {
        const large = this.#enlarged;
        if (large.width !== sheet.width * scale) large.width = sheet.width * scale;
        if (large.height !== sheet.height * scale) large.height = sheet.height * scale;
        const context = /** @type {CanvasRenderingContext2D} */ (large.getContext("2d"));
        context.imageSmoothingEnabled = false;
        context.drawImage(sheet, 0, 0, large.width, large.height);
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
        if (this.#scene) this.show(this.#scene);
        this.introduce();
    }
}
