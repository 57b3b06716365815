"""Headless Chromium, driven over its DevTools pipe."""

import atexit
import base64
import fcntl
import json
import os
import select
import shutil
import signal
import subprocess
import tempfile

from support import PATIENCE
from web.tab import CTRL, META, Tab, character_of

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe --mute-audio""".split()
# The pages of the browser's own toolbar, which would double the cost of each window.
FLAGS += [
    "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
]
NO_NAMES = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE ::1, EXCLUDE localhost"
)

# Chromium's own default actions, such as scrolling and closing a dialog, go by these numbers.
VIRTUAL_KEYS = {"Backspace": 8, "Enter": 13, "Escape": 27, "Space": 32, "ArrowDown": 40}
VIRTUAL_KEYS |= {f"Key{chr(number)}": number for number in range(ord("A"), ord("Z") + 1)}


class Chromium:
    program = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    )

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

        flags = [*FLAGS, NO_NAMES, *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        self.process = subprocess.Popen(
            [self.program, *flags, f"--user-data-dir={self.profile}", "about:blank"],
            env={**os.environ, "HOME": self.profile, "TMPDIR": self.profile},
            preexec_fn=connect,
            close_fds=False,
            start_new_session=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(self.close)
        os.close(their_input)
        os.close(their_output)
        self.unread, self.calls, self.listeners = b"", 0, {}

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.input)
        os.close(self.output)
        shutil.rmtree(self.profile, ignore_errors=True)

    def add_user(self, downloads):
        """A user's tabs share their storage, and download to that folder."""
        user = self.call("Target.createBrowserContext")["browserContextId"]
        where = {"behavior": "allow", "downloadPath": str(downloads)}
        self.call("Browser.setDownloadBehavior", browserContextId=user, **where)
        return user

    def remove_user(self, user):
        self.call("Target.disposeBrowserContext", browserContextId=user)

    def open_tab(self, user):
        return ChromiumTab(self, user)

    def send(self, method, session=None, **params):
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": params}
        if session:
            message["sessionId"] = session
        with open(self.output, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message).encode() + b"\0")
        return self.calls

    def call(self, method, session=None, **params):
        """Waits for the answer, and passes the events that come before it to their listeners."""
        number = self.send(method, session, **params)
        while (message := self.receive()).get("id") != number:
            if "method" in message and (listener := self.listeners.get(message.get("sessionId"))):
                listener(message["method"], message["params"])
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


class ChromiumTab(Tab):
    """Each has a window of its own, so that none is hidden."""

    def __init__(self, browser, user):
        super().__init__(browser)
        window = {"url": "about:blank", "browserContextId": user, "newWindow": True}
        self.target = browser.call("Target.createTarget", **window)["targetId"]
        attached = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)
        self.session, self.held = attached["sessionId"], "none"
        browser.listeners[self.session] = self.notice
        for domain in ["Page", "Runtime", "Network", "Log"]:
            self.call(f"{domain}.enable")
        self.call(
            "Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True
        )

    def close(self):
        self.browser.call("Target.closeTarget", targetId=self.target)

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def notice(self, event, params):
        if event == "Target.attachedToTarget":
            self.browser.listeners[params["sessionId"]] = self.notice
            for method in ["Runtime.enable", "Network.enable", "Runtime.runIfWaitingForDebugger"]:
                self.browser.send(method, params["sessionId"])
        elif event == "Page.javascriptDialogOpening":
            self.lines.append(f"the browser asks: {params['type']}")
            self.browser.send("Page.handleJavaScriptDialog", self.session, accept=True)
        elif event == "Runtime.consoleAPICalled":
            self.lines += str(params["args"][-1].get("value")).split("\n")
        elif event == "Network.requestWillBeSent":
            self.requests.append(params["request"]["url"])
        elif event == "Runtime.exceptionThrown":
            self.problems.append(params["exceptionDetails"])
        elif event == "Log.entryAdded" and params["entry"]["level"] == "error":
            if params["entry"]["source"] != "worker":
                self.problems.append(params["entry"]["text"])

    def run_first(self, script):
        self.call("Page.addScriptToEvaluateOnNewDocument", source=script)

    def navigate(self, url):
        self.call("Page.navigate", url=url)

    def reload(self):
        url = self.run("window.stale = location.href").split("#")[0]
        self.call("Page.reload")
        self.until(lambda: self.is_loaded_anew())
        self.requests = [each for each in self.requests if each != url]

    def is_loaded_anew(self):
        try:
            return self.run("!window.stale && document.readyState == 'complete'")
        except AssertionError:  # the old page went while it was being asked
            return False

    def focus(self):
        self.call("Page.bringToFront")

    def resize(self, device):
        self.call("Emulation.setDeviceMetricsOverride", **device)
        self.call("Emulation.setTouchEmulationEnabled", enabled=device["mobile"], maxTouchPoints=5)

    def run(self, script):
        answer = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in answer, answer["result"].get("description", answer)
        return answer["result"].get("value")

    def key(self, code, down, key=None, modifiers=0):
        key = key or character_of(code)
        text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "") if down else ""
        self.call(
            "Input.dispatchKeyEvent",
            type="keyDown" if down else "keyUp",
            code=code,
            key=key,
            text="" if modifiers & (CTRL | META) else text,
            modifiers=modifiers,
            windowsVirtualKeyCode=VIRTUAL_KEYS.get(code, 0),
        )

    def mouse(self, kind, x, y, button="left", pointer="mouse"):
        """`kind` is Pressed, Moved or Released."""
        button = self.held if kind == "Moved" else button
        self.held = "none" if kind == "Released" else button
        event = {"type": f"mouse{kind}", "x": x, "y": y, "button": button, "pointerType": pointer}
        self.call("Input.dispatchMouseEvent", clickCount=1, **event)

    def wheel(self, place, down):
        x, y = place
        self.call("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=down)

    def touch(self, kind, *places):
        """`kind` is Start, Move or End."""
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)]
        self.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)

    def pick(self, selector, *paths):
        field = self.call("Runtime.evaluate", expression=f"document.querySelector(`{selector}`)")
        files = list(map(str, paths))
        self.call("DOM.setFileInputFiles", files=files, objectId=field["result"]["objectId"])

    def drop(self, *paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in ["dragEnter", "dragOver", "drop"]:
            self.call("Input.dispatchDragEvent", type=kind, x=200, y=200, data=data)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
