"""A private X server, on which tests work the real window with real key and mouse events."""

import atexit
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
from functools import lru_cache
from pathlib import Path

from support import PATIENCE, WINDOWS, CairnTest

WIDTH, HEIGHT = 800, 600


class Desktop:
    def __init__(self):
        self.folder = tempfile.TemporaryDirectory(prefix="cairn-desktop-")
        ready, announce = os.pipe()
        options = f"-displayfd {announce} -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset"
        command = ["Xvfb", *options.split(), "-nocursor", "-fbdir", self.folder.name]
        self.server = subprocess.Popen(command, pass_fds=[announce], stderr=subprocess.DEVNULL)
        atexit.register(self.close)
        os.close(announce)
        with open(ready) as pipe:
            self.display = ":" + pipe.readline().strip()

    def close(self):
        self.server.terminate()
        self.server.wait()
        self.folder.cleanup()

    def row(self, y):
        """The colours of a row of the screen, as 0xRRGGBB, from the server's XWD file."""
        with open(Path(self.folder.name) / "Xvfb_screen0", "rb") as file:
            header = struct.unpack(">25I", file.read(100))
            header_size, row_bytes, color_count = header[0], header[12], header[19]
            file.seek(header_size + 12 * color_count + y * row_bytes)
            return [pixel & 0xFFFFFF for pixel in struct.unpack(f"={WIDTH}I", file.read(4 * WIDTH))]


@lru_cache(maxsize=None)
def desktop():
    return Desktop()


@unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool"), "needs Xvfb and xdotool")
class WindowTest(CairnTest):
    """`open` puts the window at the screen's top left corner, so places in both are the same."""

    def setUp(self):
        super().setUp()
        self.env["DISPLAY"] = desktop().display
        self.env["SDL_VIDEODRIVER"] = "windows" if WINDOWS else "x11"
        if WINDOWS:
            self.lend_wine_the_home()
        # Starting OpenGL with no graphics card costs more than a test does.
        self.env.update(SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0")
        # X11's libraries never free some things. shell_test looks for leaks in our own code.
        self.env["ASAN_OPTIONS"] = self.env.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        self.xdo("mousemove", WIDTH - 1, HEIGHT - 1)

    def lend_wine_the_home(self):
        """Cairn's folder in the application data becomes a link to its place on Linux."""
        (roaming,) = Path(self.env["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming")
        own = self.dir / "home/.local/share/cairn"
        own.mkdir(parents=True)
        (roaming / "Cairn").unlink(missing_ok=True)
        (roaming / "Cairn").symlink_to(own)

    def xdo(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        options = {"capture_output": True, "text": True, "timeout": PATIENCE}
        return subprocess.run(command, env=self.env, check=check, **options).stdout.strip()

    def open(self, *arguments, **options):
        self.game = self.start(*arguments, **options)
        search = ("search", "--onlyvisible", "--pid", self.game.pid)
        self.window = self.game.until(lambda: self.xdo(*search, check=False))
        self.xdo("windowmove", self.window, 0, 0, "windowfocus", self.window)
        return self.game

    def keys(self, keys):
        # SDL takes a key that comes down again within 2 ms for one that repeats.
        self.xdo("key", "--delay", 16, *keys.split())

    def click(self, x, y):
        self.xdo("mousemove", x, y, "click", "--delay", 2, 1)

    def title(self):
        return self.xdo("getwindowname", self.window)

    def lines(self):
        """The whole lines printed so far."""
        return self.game.out().split("\n")[:-1]

    def await_title(self, title):
        self.game.until(lambda: self.title() == title)

    def await_line(self, line, count=1):
        self.game.until(lambda: self.lines().count(line) >= count)

    def await_color(self, x, y, color):
        self.game.until(lambda: desktop().row(y)[x] == color)

    def await_exit(self, status=0):
        self.assertEqual(self.game.wait(PATIENCE), status, self.game.err())
