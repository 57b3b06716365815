"""Headless Firefox, driven by WebDriver BiDi."""

import atexit
import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from support import PATIENCE
from web.tab import ALT, CTRL, DESKTOP, META, SHIFT, Tab, character_of

# Offline, it reaches only this machine.
FLAGS = ["--headless", "--offline", "--remote-debugging-port=0"]
PREFERENCES = {
    "security.fileuri.strict_origin_policy": True,
    "network.dns.disablePrefetch": True,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.w3c_touch_events.enabled": 1,
    "dom.disable_beforeunload": False,
    "media.volume_scale": "0.0",
    "browser.download.alwaysOpenPanel": False,
}

# WebDriver names keys by characters from U+E000 on. The rest lie where they do on a US keyboard.
NAMED_KEYS = {
    **dict(Backspace=3, Tab=4, Enter=6, ShiftLeft=8, ControlLeft=9, AltLeft=10, Escape=12),
    **dict(PageUp=14, PageDown=15, End=16, Home=17, Delete=23, MetaLeft=0x3D),
    **dict(ArrowLeft=18, ArrowUp=19, ArrowRight=20, ArrowDown=21),
    **{f"F{number}": 0x30 + number for number in range(1, 13)},
}
MODIFIERS = {ALT: "AltLeft", CTRL: "ControlLeft", META: "MetaLeft", SHIFT: "ShiftLeft"}
BUTTONS = ["left", "middle", "right"]

# Firefox takes touches, but cannot be told that they are its only pointer.
COARSE_POINTER = """const ask = matchMedia;
window.matchMedia = query => query == "(pointer: coarse)" ? {matches: true} : ask(query)"""


class Firefox:
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")

    def __init__(self):
        self.profile = Path(tempfile.mkdtemp(prefix="cairn-test-"))
        lines = [
            f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()
        ]
        (self.profile / "user.js").write_text("\n".join(lines))
        self.process = subprocess.Popen(
            [self.program, *FLAGS, "--profile", self.profile],
            env={**os.environ, "HOME": str(self.profile), "TMPDIR": str(self.profile)},
            start_new_session=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(self.close)
        self.calls, self.tabs = 0, {}
        self.connect()
        self.call(
            "session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}}
        )
        events = ["log.entryAdded", "network.beforeRequestSent", "browsingContext.userPromptOpened"]
        self.call("session.subscribe", events=events)

    def connect(self):
        address, deadline = self.profile / "WebDriverBiDiServer.json", time.monotonic() + PATIENCE
        while not (address.exists() and address.stat().st_size):
            assert self.process.poll() is None and time.monotonic() < deadline, "no Firefox"
            time.sleep(0.05)
        port = json.loads(address.read_text())["ws_port"]
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
            self.stream = connection.makefile("rwb")
        self.stream.write(
            f"GET /session HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        self.stream.flush()
        answer = self.stream.readline()
        assert b" 101 " in answer, answer + self.stream.read(500)
        while self.stream.readline().strip():
            pass

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        shutil.rmtree(self.profile, ignore_errors=True)

    def add_user(self, downloads):
        """A user's tabs share their storage, and download to that folder."""
        user = self.call("browser.createUserContext")["userContext"]
        where = {"type": "allowed", "destinationFolder": str(downloads)}
        self.call("browser.setDownloadBehavior", downloadBehavior=where, userContexts=[user])
        return user

    def remove_user(self, user):
        self.call("browser.removeUserContext", userContext=user)

    def open_tab(self, user):
        return FirefoxTab(self, user)

    def call(self, method, **params):
        """Waits for the answer, and passes the events that come before it to their tabs."""
        self.calls += 1
        text = json.dumps({"id": self.calls, "method": method, "params": params}).encode()
        self.stream.write(frame_of(text))
        self.stream.flush()
        while (message := self.receive()).get("id") != self.calls:
            event = message["params"]
            if tab := self.tabs.get(event.get("source", event).get("context")):
                tab.notice(message["method"], event)
        assert "error" not in message, f"{method}: {message['error']}: {message['message']}"
        return message["result"]

    def receive(self):
        header = self.stream.read(2)
        assert header[:1] == b"\x81", "Firefox has ended"
        size = header[1]
        if size >= 126:
            size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
        return json.loads(self.stream.read(size))


class FirefoxTab(Tab):
    """Each has a window of its own, so that none is hidden."""

    def __init__(self, browser, user):
        super().__init__(browser)
        made = browser.call("browsingContext.create", type="window", userContext=user)
        self.context, self.fingers = made["context"], 0
        browser.tabs[self.context] = self

    def close(self):
        self.call("browsingContext.close")

    def call(self, method, **params):
        return self.browser.call(method, context=self.context, **params)

    def notice(self, event, params):
        if event == "network.beforeRequestSent":
            self.requests.append(params["request"]["url"])
        elif event == "browsingContext.userPromptOpened":
            self.lines.append(f"the browser asks: {params['type']}")
        elif params["type"] == "console":
            self.lines += str(params["args"][-1].get("value")).split("\n")
        elif params["level"] == "error":
            self.problems.append(params["text"])

    def visit(self, url, device=DESKTOP, first=None):
        if device["mobile"]:
            self.run_first(COARSE_POINTER)
        super().visit(url, device, first)

    def run_first(self, script):
        function = f"() => {{ {script} }}"
        self.browser.call(
            "script.addPreloadScript", functionDeclaration=function, contexts=[self.context]
        )

    def navigate(self, url):
        self.call("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        url = self.call("browsingContext.reload", wait="complete")["url"]
        self.requests = [each for each in self.requests if each not in (url, url.split("#")[0])]

    def focus(self):
        self.call("browsingContext.activate")

    def resize(self, device):
        size = {"width": device["width"], "height": device["height"]}
        ratio = device["deviceScaleFactor"]
        self.call("browsingContext.setViewport", viewport=size, devicePixelRatio=ratio)

    def run(self, script):
        target = {"target": {"context": self.context}, "awaitPromise": True}
        answer = self.browser.call("script.evaluate", expression=script, **target)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return plain(answer["result"])

    def act(self, *sources):
        self.call("input.performActions", actions=sources)

    def key(self, code, down, key=None, modifiers=0):
        """A character is always typed by its key on a US keyboard."""
        names = [name for bit, name in MODIFIERS.items() if modifiers & bit]
        names.append(code if code in NAMED_KEYS else key or character_of(code))
        values = [chr(0xE000 + NAMED_KEYS[name]) if name in NAMED_KEYS else name for name in names]
        kind, order = ("keyDown", values) if down else ("keyUp", values[::-1])
        actions = [{"type": kind, "value": value} for value in order]
        self.act({"type": "key", "id": "keys", "actions": actions})

    def mouse(self, kind, x, y, button="left"):
        """`kind` is Pressed, Moved or Released."""
        self.act(pointer("mouse", 0, (x, y), kind, BUTTONS.index(button)))

    def wheel(self, place, down):
        x, y = map(round, place)
        turn = {"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": down}
        self.act({"type": "wheel", "id": "wheel", "actions": [turn]})

    def touch(self, kind, *places):
        """`kind` is Start, Move or End."""
        fingers = [None] * self.fingers if kind == "End" else places
        self.fingers = len(places)
        self.act(*(pointer("touch", number, place, kind) for number, place in enumerate(fingers)))

    def tap(self, place):
        """In one call, since on a busy machine two would make a long press."""
        finger = pointer("touch", 0, place, "Start")
        finger["actions"] += pointer("touch", 0, None, "End")["actions"]
        self.act(finger)

    def pick(self, selector, *paths):
        found = self.call("browsingContext.locateNodes", locator={"type": "css", "value": selector})
        self.call("input.setFiles", element=found["nodes"][0], files=list(map(str, paths)))

    def screenshot(self):
        return base64.b64decode(self.call("browsingContext.captureScreenshot")["data"])


def frame_of(text):
    """A WebSocket frame with a mask of ones. Its length must take the shortest of three forms."""
    code, size = (len(text), 0) if len(text) < 126 else (126, 2) if len(text) < 65536 else (127, 8)
    length = len(text).to_bytes(size, "big") if size else b""
    return bytes([0x81, 0x80 | code, *length, *(byte ^ 0xFF for byte in bytes(4) + text)])


def pointer(device, number, place, kind, button=0):
    """The actions that take a pointer to `place`, if any, and press or release it."""
    actions = [{"type": "pointerMove", "x": place[0], "y": place[1]}] if place else []
    if not kind.startswith("Move"):
        change = "pointerDown" if kind in ("Pressed", "Start") else "pointerUp"
        actions.append({"type": change, "button": button})
    source = {"type": "pointer", "id": f"{device}{number}", "parameters": {"pointerType": device}}
    return {**source, "actions": actions}


def plain(remote):
    """A value of the page's, as JSON would have it."""
    value = remote.get("value")
    if remote["type"] == "array":
        return list(map(plain, value))
    if remote["type"] == "object":
        return {name: plain(member) for name, member in value or []}
    return value
