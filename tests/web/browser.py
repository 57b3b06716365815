"""Headless Chromium, driven over its DevTools pipe, for tests of exported pages."""

import base64
import fcntl
import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import CAIRN, PATIENCE, CairnTest

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
PLAYER = Path(CAIRN).parent / "cairn-share/web/player.html"
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe --mute-audio""".split()
DESKTOP = {"width": 640, "height": 480, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 390, "height": 760, "deviceScaleFactor": 2, "mobile": True}
CTRL, SHIFT = 2, 8

# Chromium's own default actions, such as scrolling and closing a dialog, go by these numbers.
VIRTUAL_KEYS = {"Backspace": 8, "Enter": 13, "Escape": 27, "Space": 32, "ArrowDown": 40}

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


class Browser:
    def __init__(self):
        self.profile = tempfile.mkdtemp(prefix="cairn-test-")
        their_input, self.output = os.pipe()
        self.input, their_output = os.pipe()

        def connect():
            ends = [
                fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (their_input, their_output)
            ]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [CHROMIUM, *FLAGS, *as_root, f"--user-data-dir={self.profile}", "about:blank"],
            env={**os.environ, "HOME": self.profile, "TMPDIR": self.profile},
            preexec_fn=connect,
            close_fds=False,
            start_new_session=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.unread, self.calls, self.listener = b"", 0, None

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.input)
        os.close(self.output)
        shutil.rmtree(self.profile, ignore_errors=True)

    def send(self, method, session=None, **params):
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": params}
        if session:
            message["sessionId"] = session
        with open(self.output, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message).encode() + b"\0")
        return self.calls

    def call(self, method, session=None, **params):
        """Waits for the answer, and passes the events that come before it to `listener`."""
        number = self.send(method, session, **params)
        while (message := self.receive()).get("id") != number:
            if "method" in message and self.listener:
                self.listener(message["method"], message["params"])
        assert "error" not in message, f"{method}: {message['error']}"
        return message["result"]

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.input], [], [], PATIENCE)[0], "Chromium does not answer"
            data = os.read(self.input, 1 << 20)
            assert data, "Chromium has ended"
            self.unread += data
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)


class Tab:
    """A tab that notes what it and its Workers log, request and throw."""

    def __init__(self, browser):
        self.browser = browser
        self.lines, self.requests, self.problems = [], [], []
        self.target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        attached = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)
        self.session = attached["sessionId"]
        browser.listener = self.notice
        for domain in ["Page", "Runtime", "Network", "Log"]:
            self.call(f"{domain}.enable")
        self.call(
            "Target.setAutoAttach",
            autoAttach=True,
            waitForDebuggerOnStart=True,
            flatten=True,
        )

    def close(self):
        self.browser.call("Target.closeTarget", targetId=self.target)

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def notice(self, event, params):
        if event == "Target.attachedToTarget":
            for method in ["Runtime.enable", "Network.enable", "Runtime.runIfWaitingForDebugger"]:
                self.browser.send(method, params["sessionId"])
        elif event == "Runtime.consoleAPICalled":
            self.lines += str(params["args"][-1].get("value")).split("\n")
        elif event == "Network.requestWillBeSent":
            self.requests.append(params["request"]["url"])
        elif event == "Runtime.exceptionThrown":
            self.problems.append(params["exceptionDetails"])
        elif event == "Log.entryAdded" and params["entry"]["level"] == "error":
            if params["entry"]["source"] != "worker":
                self.problems.append(params["entry"]["text"])

    def visit(self, url, device=DESKTOP, first=None):
        """`first` is a script to run before the page's own, here and in later pages."""
        self.resize(device)
        self.call("Emulation.setTouchEmulationEnabled", enabled=device["mobile"], maxTouchPoints=5)
        if first:
            self.call("Page.addScriptToEvaluateOnNewDocument", source=first)
        self.call("Page.navigate", url=url)
        self.until(
            lambda: self.run("location.protocol != 'about:' && document.readyState") == "complete"
        )
        self.requests = [each for each in self.requests if each != url]

    def resize(self, device):
        self.call("Emulation.setDeviceMetricsOverride", **device)

    def run(self, script):
        answer = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in answer, answer["result"].get("description", answer)
        return answer["result"].get("value")

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE / 4
        while not (value := condition()):
            assert (
                time.monotonic() < deadline
            ), f"waited in vain: {self.lines[-20:]} {self.problems}"
            time.sleep(0.01)
            self.run("0")
        return value

    def expect(self, text):
        """Waits for a line that holds `text`, and forgets it and those before it."""
        line = self.until(lambda: next((line for line in self.lines if text in line), None))
        del self.lines[: self.lines.index(line) + 1]
        return line

    def message(self):
        """The text of the open dialog, once there is one."""
        return self.until(lambda: self.run("document.querySelector('dialog[open]')?.innerText"))

    def key(self, code, down, key=None, modifiers=0):
        key = key or (code[3:].lower() if code.startswith("Key") else code)
        text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "") if down else ""
        self.call(
            "Input.dispatchKeyEvent",
            type="keyDown" if down else "keyUp",
            code=code,
            key=key,
            text="" if modifiers & CTRL else text,
            modifiers=modifiers,
            windowsVirtualKeyCode=VIRTUAL_KEYS.get(code, 0),
        )

    def press(self, *codes, **options):
        for code in codes:
            self.key(code, True, **options)
            self.key(code, False, **options)

    def mouse(self, kind, x, y):
        button = "none" if kind == "Moved" else "left"
        self.call(
            "Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, button=button, clickCount=1
        )

    def click(self, place):
        self.mouse("Pressed", *place)
        self.mouse("Released", *place)

    def touch(self, kind, *places):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)]
        self.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)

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

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])


needs_player = unittest.skipUnless(PLAYER.exists(), "needs the web player: run tools/build-web")


@needs_player
@unittest.skipUnless(CHROMIUM, "needs Chromium")
class PageTest(CairnTest):
    """Every test also checks that its page asked no network or file for anything, nor threw."""

    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        super().setUp()
        self.tab = Tab(self.browser)
        self.addCleanup(self.tab.close)

    def tearDown(self):
        self.tab.run("try { localStorage.clear() } catch {}")
        outside = [url for url in self.tab.requests if not url.startswith(("blob:", "data:"))]
        self.assertEqual(outside, [])
        self.assertEqual(self.tab.problems, [])

    def export(self, cart):
        page = self.dir / f"{Path(cart).name}.html"
        self.cairn("export", cart, "--html", "-o", page)
        return page.as_uri()

    def visit(self, main, files=None, name="game", **options):
        """Opens the page of a cart made of `main` and `files`."""
        self.tab.visit(self.export(self.cart(main, files, name)), **options)
        return self.tab
