"""What a test does with a tab, whichever browser it is in. chromium.py and firefox.py add the rest."""

import base64
import time

from support import PATIENCE

DESKTOP = {"width": 640, "height": 480, "deviceScaleFactor": 1, "mobile": False}
LAPTOP = {**DESKTOP, "width": 1280, "height": 750}
PHONE = {"width": 390, "height": 760, "deviceScaleFactor": 2, "mobile": True}
TABLET = {"width": 1024, "height": 768, "deviceScaleFactor": 1, "mobile": True}
ALT, CTRL, META, SHIFT = 1, 2, 4, 8

# The game's part of the canvas as RGB, or null unless each of its pixels is a square of one colour.
READ_SCREEN = """(height => {
    const canvas = document.getElementById("screen");
    const scale = Math.floor(Math.min(canvas.width / 128, canvas.height / height));
    const [w, h] = [128 * scale, height * scale];
    const [left, top] = [(canvas.width - w) >> 1, (canvas.height - h) >> 1];
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(left, top, w, h).data.buffer);
    let rgb = "";
    for (let y = 0; y < h; y++) for (let x = 0; x < w; x++) {
        const pixel = pixels[y * w + x];
        if (pixel !== pixels[(y - y % scale) * w + x - x % scale]) return null;
        if (x % scale + y % scale === 0) {
            rgb += String.fromCharCode(pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255);
        }
    }
    return btoa(rgb);
})"""


def character_of(code):
    """What a key writes on a US keyboard, or else its name."""
    signs = {"Space": " ", "Minus": "-", "Equal": "=", "Slash": "/", "Backquote": "`"}
    return code[-1].lower() if code.startswith(("Key", "Digit")) else signs.get(code, code)


def code_of(character):
    if character.isascii() and character.isalnum():
        return f"Digit{character}" if character.isdigit() else f"Key{character.upper()}"
    return {"\n": "Enter", " ": "Space"}.get(character, "")


class Tab:
    """A tab that notes what it and its Workers log, request and throw."""

    def __init__(self, browser):
        self.browser = browser
        self.lines, self.requests, self.problems = [], [], []

    def visit(self, url, device=DESKTOP, first=None):
        """`first` is a script to run before the page's own, here and in later pages."""
        self.resize(device)
        if first:
            self.run_first(first)
        self.navigate(url)
        self.until(
            lambda: self.run("location.protocol != 'about:' && document.readyState") == "complete"
        )
        self.requests = [each for each in self.requests if each not in (url, url.split("#")[0])]

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE / 4
        while not (value := condition()):
            assert (
                time.monotonic() < deadline
            ), f"waited in vain: {self.lines[-20:]} {self.problems}"
            time.sleep(0.02)
            self.run("0")
        return value

    def expect(self, text):
        """Waits for a line that holds `text`, and forgets it and those before it."""
        line = self.until(lambda: next((line for line in self.lines if text in line), None))
        del self.lines[: self.lines.index(line) + 1]
        return line

    def message(self):
        """The text of the uppermost dialog, once there is one."""
        last = "[...document.querySelectorAll('dialog[open]')].pop()?.innerText"
        return self.until(lambda: self.run(last))

    def press(self, *codes, **options):
        for code in codes:
            self.key(code, True, **options)
            self.key(code, False, **options)

    def type(self, text):
        for character in text:
            self.press(code_of(character), key=None if character == "\n" else character)

    def click(self, place, button="left"):
        self.mouse("Pressed", *place, button)
        self.mouse("Released", *place, button)

    def tap(self, place):
        self.touch("Start", place)
        self.touch("End")

    def box(self, selector):
        return self.run(f"document.querySelector(`{selector}`).getBoundingClientRect().toJSON()")

    def place(self, selector, across=0.5, down=0.5):
        box = self.box(selector)
        return box["x"] + box["width"] * across, box["y"] + box["height"] * down

    def screen(self, height=128):
        rgb = self.run(f"{READ_SCREEN}({height})")
        return rgb and base64.b64decode(rgb)
