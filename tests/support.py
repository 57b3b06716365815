"""What the end-to-end tests share: running the program on carts made in a scratch folder."""

import os
import resource
import shutil
import signal
import struct
import subprocess
import tempfile
import time
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CAIRN = os.environ.get("CAIRN", str(ROOT / "build" / "cairn"))
# What runs a program that was built for another system, such as qemu.
RUNNER = os.environ.get("CAIRN_RUNNER", "").split()
WINDOWS = CAIRN.endswith(".exe")
unix_only = unittest.skipIf(WINDOWS, "needs pipes, links, signals or names that Windows has not")
SANITIZED = b"__asan_init" in Path(CAIRN).read_bytes()
PATIENCE = 120  # seconds; only a hang takes this long, however busy the machine


def png_chunks(file):
    """The chunks of a PNG, each a kind and its data."""
    at = 8
    while at < len(file):
        size, kind = struct.unpack_from(">I4s", file, at)
        yield kind, file[at + 8 : at + 8 + size]
        at += size + 12


def read_screenshot(path):
    """The RGB of one of Cairn's screenshots, whose rows are unfiltered indices or RGBA."""
    chunks = {}
    for kind, data in png_chunks(path.read_bytes()):
        chunks[kind] = chunks.get(kind, b"") + data
    rows, colors = bytearray(zlib.decompress(chunks[b"IDAT"])), chunks.get(b"PLTE")
    pitch = len(rows) // struct.unpack_from(">II", chunks[b"IHDR"])[1]
    assert not any(rows[::pitch])
    del rows[::pitch]
    if colors:
        return b"".join(colors[3 * index : 3 * index + 3] for index in rows)
    del rows[3::4]
    return bytes(rows)


class CairnTest(unittest.TestCase):
    """Each test has a folder, `self.dir`, which is also the program's home and working folder."""

    def setUp(self):
        self.dir = Path(tempfile.mkdtemp(prefix="cairn-test-"))
        self.addCleanup(shutil.rmtree, self.dir, ignore_errors=True)
        hidden = (
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "XDG_DATA_HOME",
            "XDG_CONFIG_HOME",
            "XDG_CACHE_HOME",
            "XDG_STATE_HOME",
        )
        self.env = {name: value for name, value in os.environ.items() if name not in hidden}
        self.env.update(HOME=str(self.dir / "home"), SDL_AUDIODRIVER="dummy")

    def write(self, name, content):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def cart(self, main, files=None, name="game"):
        for file, content in {"main.lua": main, **(files or {})}.items():
            self.write(f"{name}/{file}", content)
        return self.dir / name

    def cairn(self, *arguments, status=0, program=CAIRN, **options):
        """Runs the program to its end, and checks its exit status."""
        options = {"cwd": self.dir, "env": self.env, "timeout": PATIENCE, **options}
        command = [*RUNNER, program, *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, errors="replace", **options)
        self.assertEqual(result.returncode, status, result.stdout[-2000:] + result.stderr[-4000:])
        return result

    def copy_of_cairn(self):
        """A copy of the program, whose players are those that the test puts in cairn-share/."""
        (self.dir / "cairn-share").mkdir(exist_ok=True)
        return shutil.copy(CAIRN, self.dir / Path(CAIRN).name)

    def play(self, main, *arguments, frames=1, files=None, status=0):
        """Runs a cart made of `main` and `files` with no window."""
        cart = self.cart(main, files)
        return self.cairn("run", cart, "--headless", "--frames", frames, *arguments, status=status)

    def start(self, *arguments, program=CAIRN, **options):
        """Starts the program in the background. It is ended with the test."""
        command = [*(RUNNER if str(program).endswith((CAIRN, ".exe")) else []), program, *arguments]
        process = Background(self.dir, command, **{"env": self.env, **options})
        self.addCleanup(process.end)
        return process


class Background(subprocess.Popen):
    """A running program whose output so far can be read at any time."""

    def __init__(self, folder, command, **options):
        self.logs = [tempfile.NamedTemporaryFile(prefix="cairn-log-") for _ in range(2)]
        options = {"cwd": folder, "stdout": self.logs[0], "stderr": self.logs[1], **options}
        super().__init__(list(map(str, command)), **options)

    def out(self):
        return Path(self.logs[0].name).read_text(errors="replace")

    def err(self):
        return Path(self.logs[1].name).read_text(errors="replace")

    def until(self, condition):
        """Waits for `condition()` to be true, and returns its value."""
        deadline = time.monotonic() + PATIENCE / 4
        while True:
            ended = self.poll() is not None
            if value := condition():
                return value
            if ended or time.monotonic() > deadline:
                why = f"ended with status {self.returncode}" if ended else "waited in vain"
                raise AssertionError(f"{why}:\n{self.out()[-2000:]}\n{self.err()[-4000:]}")
            time.sleep(0.01)

    def end(self):
        self.kill()
        self.wait()
        for log in self.logs:
            log.close()


def png_file(*chunks):
    """A PNG of these chunks, each a kind and its data."""
    file = b"\x89PNG\r\n\x1a\n"
    for kind, data in chunks:
        file += struct.pack(">I", len(data)) + kind + data
        file += struct.pack(">I", zlib.crc32(kind + data))
    return file


def png(rows):
    """An RGBA PNG of rows of (r, g, b, a)."""
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    pixels = b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows)
    return png_file((b"IHDR", header), (b"IDAT", zlib.compress(pixels)), (b"IEND", b""))


def full_at(size):
    """A `preexec_fn` after which files cannot grow past `size`, as if the disk were full."""

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        if WINDOWS:  # which has no such signal for the program to ignore, so Wine would die of it
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    return fill


def fnv(data):
    """The checksum in save files and cartridges: FNV-1a in 64 bits."""
    value = 0xCBF29CE484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value
