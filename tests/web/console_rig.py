"""What the tests of the whole console, cairn.html, share."""

import functools
import http.server
import json
import threading

from web.browser import PLAYER, PageTest
from web.tab import CTRL, LAPTOP

CONSOLE = PLAYER.with_name("cairn.html")

# Tells its frame once a second, its word when that changes, and what it has saved.
TALKER = """local word = "one"
local told
function update()
  if word ~= told then print("word " .. word .. ".") end
  told = word
  if pressed("a") then
    saveData { presses = (loadData() or { presses = 0 }).presses + 1 }
    print("presses " .. loadData().presses)
  end
end
function draw() clear(3) end
"""

# The middle of the button with this label, in the uppermost dialog or else in the page. With
# `beside`, it is in a row that starts with those words.
FIND_BUTTON = """((label, beside) => {
    const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
    const button = [...within.querySelectorAll("button")].find(button =>
        button.offsetWidth && button.innerText.trim() == label &&
        (!beside || button.parentNode.innerText.split("\\n")[0] == beside));
    button?.scrollIntoView({block: "nearest"});
    const box = button?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
})"""

# Each path in the database with its bytes, as Latin-1. It makes no database where there is none.
READ_STORE = """new Promise(resolve => {
    const opening = IDBFactory.prototype.open.call(indexedDB, "cairn");
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onerror = event => (event.preventDefault(), resolve({}));
    opening.onsuccess = () => {
        const all = opening.result.transaction("files").objectStore("files").getAll();
        all.onsuccess = () => resolve(Object.fromEntries(all.result
            .filter(({path}) => !path.includes("/.cairn/"))
            .map(({path, bytes}) => [path, Array.from(bytes, b => String.fromCharCode(b)).join("")])));
        opening.result.close();
    };
})"""


class Site(http.server.SimpleHTTPRequestHandler):
    """A plain static host. Only what is under /open/ may be read by other sites."""

    def end_headers(self):
        if self.path.startswith("/open/"):
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass


class ConsoleTest(PageTest):
    """Its methods act on `self.tab`, which a test may point at another."""

    def serve(self):
        """Serves the test's folder, with the console in it, and gives the address."""
        (self.dir / "cairn.html").unlink(missing_ok=True)
        (self.dir / "cairn.html").symlink_to(CONSOLE)
        handler = functools.partial(Site, directory=self.dir)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    def open(self, url=None, device=LAPTOP, **options):
        self.tab.visit(url or CONSOLE.resolve().as_uri(), device, **options)
        return self.started()

    def started(self):
        self.tab.until(lambda: self.tab.run("!document.getElementById('loading')"))
        return self.tab

    def reload(self):
        self.tab.lines.clear()
        self.tab.reload()
        return self.started()

    def choose(self, *labels, beside="", by_touch=False):
        for label in labels:
            find = f"{FIND_BUTTON}({json.dumps(label)}, {json.dumps(beside)})"
            place = self.tab.until(lambda: self.tab.run(find))
            (self.tab.tap if by_touch else self.tab.click)(place)

    def shows(self, text, selector="body"):
        """Waits for the page to show `text`, and gives all that it shows."""
        read = f"document.querySelector(`{selector}`)?.innerText ?? ''"
        try:
            return self.tab.until(lambda: text in (shown := self.tab.run(read)) and shown)
        except AssertionError:
            self.fail(f"{text!r} is not in {self.tab.run(read)!r}")

    def editing(self, name):
        """Waits for the editors to have that project, and the keys."""
        self.shows(name, "#name")
        self.tab.until(lambda: self.tab.run("document.body.matches('.editors.editing')"))

    def bring(self, *paths):
        self.tab.pick("#file-picker", *paths)

    def edit(self, main=TALKER, name="mine", **options):
        """Opens the console, and makes a project of one file."""
        self.open(**options)
        self.bring(self.write(f"{name}.lua", main))
        self.editing(name)
        return self.tab

    def append(self, line):
        """Types a line at the end of the code."""
        self.tab.press("End", modifiers=CTRL)
        self.tab.type(line + "\n")

    def stored(self, folder="/cairn-carts"):
        """The files that the browser keeps there, by their names within it."""
        files = self.tab.run(READ_STORE).items()
        start = folder + "/"
        return {p[len(start) :]: t.encode("latin-1") for p, t in files if p.startswith(start)}

    def keeps(self, name, text):
        try:
            self.tab.until(lambda: text.encode() in self.stored().get(name, b""))
        except AssertionError:
            self.fail(f"{name} does not hold {text!r}: {str(self.stored())[:2000]}")

    def projects(self):
        return sorted({name.split("/")[0] for name in self.stored()})

    def downloaded(self, pattern):
        """Waits for a whole file of that name, which browsers first make empty or under another."""

        def found():
            whole = not list(self.downloads.glob("*.part"))
            return whole and next((p for p in self.downloads.glob(pattern) if p.stat().st_size), 0)

        return self.tab.until(found)
