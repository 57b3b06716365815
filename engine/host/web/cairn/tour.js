// The tour of a first visit: a card that says what to try next, and moves on when that is done.

const TOURED = "/config/toured";
const GRAVITY = /(?<=GRAVITY *= *)[\d.]+/;

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} text
 * @property {[string, () => unknown]} [action]
 * @property {() => boolean} [isDone]
 */

class Tour {
    /** @type {Step[]} */
    #steps = [];
    #folder = "";
    /** @type {Contents} the game's files as they were made */
    #first = new Map();
    #shop;

    /** @param {Workshop} shop */
    constructor(shop) {
        this.#shop = shop;
        shop.page.on("status", () => this.#steps[0]?.isDone?.() && this.#next());
        // The offer shows at the shelf, and the steps in the editors of the tour's own game.
        shop.watch(() => {
            if (!this.#folder && shop.edited()) this.#steps = []; // they have found their own way
            const inPlace = this.#folder ? shop.edited() === this.#folder : shop.at === AT_SHELF;
            element("tour").hidden = this.#steps.length === 0 || !inPlace;
        });
    }

    offerToNewcomer() {
        const {files} = this.#shop;
        if (files.read(TOURED) || files.namesIn(PROJECTS).length > 0) return;
        this.#steps = [{
            title: "New here?",
            text: "Make a game and change it as it runs. It takes a minute.",
            action: ["Take the tour", () => this.begin()],
        }];
        this.#show("No thanks");
    }

    async begin() {
        const shop = this.#shop;
        this.#putAway();
        this.#folder = await freeFolder(shop, "my-first-game");
        await shop.errand("new_cart", this.#folder, "basic");
        this.#first = shop.files.contents(this.#folder);
        shop.go(AT_EDITORS, this.#folder);
        const ctrl = IS_APPLE ? "⌘" : "Ctrl+";
        this.#steps = [
            {
                title: "1 of 3: change the code",
                text:
                    "Click after the 0.02 of GRAVITY, and make it 0.002. The gems slow down while they fall.",
                action: ["Do it for me", () => this.#setGravity("0.002")],
                isDone: () => ![0, NaN, this.#gravity(this.#first.get(MAIN_FILE))].includes(
                    this.#gravity(this.#read(MAIN_FILE))),
            },
            {
                title: "2 of 3: paint",
                text: "Click Sprites at the top, pick a colour, and draw on the hero. " +
                          `The game shows each stroke, and ${ctrl}Z takes it back.`,
                action: ["Skip", () => this.#next()],
                isDone: () => this.#read("sprites.png") !== this.#first.get("sprites.png"),
            },
            {
                title: "3 of 3: play",
                text:
                    "Click the game, and catch a gem with ← and →. Drag the bar under it to go back in time.",
                action: ["Skip", () => this.#next()],
                isDone: () => !shop.page.keyboard.editing,
            },
            {
                title: "That is your game",
                text: "Catch gems with ← and →, and press Esc to edit again. It is saved in this " +
                          "browser as you work, and Share gives it to a friend.",
                action: ["Share it", () => (this.#end(), showSharing(shop, this.#folder))],
            },
        ];
        this.#show();
    }

    /** @param {string} name */
    #read(name) {
        return this.#shop.files.read(`${this.#folder}/${name}`);
    }

    /** @param {Uint8Array|null|undefined} code */
    #gravity(code) {
        return Number(code && textOf(code).match(GRAVITY)?.[0]);
    }

    /** @param {string} number */
    #setGravity(number) {
        const code = textOf(this.#read(MAIN_FILE) ?? new Uint8Array());
        if (!GRAVITY.test(code)) return this.#next();
        this.#shop.files.write(this.#folder, [[MAIN_FILE, bytesOf(code.replace(GRAVITY, number))]]);
    }

    #next() {
        this.#steps.shift();
        this.#show();
    }

    #show(leave = this.#steps.length > 1 ? "End the tour" : "Done") {
        const [{title, text, action}] = this.#steps;
        const buttons =
            [...action ? [button(...action, true)] : [], button(leave, () => this.#end())];
        element("tour").replaceChildren(make("b", {}, title), paragraph(text), row(...buttons));
        this.#shop.changed();
    }

    #putAway() {
        this.#steps = [];
        element("tour").hidden = true;
    }

    #end() {
        this.#putAway();
        this.#shop.files.write("/config", [[leafOf(TOURED), new Uint8Array(1)]]);
    }
}
