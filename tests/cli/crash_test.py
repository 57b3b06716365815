"""Whenever the program dies or the disk fills, each file that it writes is the old one or the new.

A limit on the size of files stands for a disk that fills at a chosen byte. CAIRN_CRASH_TRIES raises
the number of tries.
"""

import os
import random
import time

from support import CairnTest, full_at

TRIES = int(os.environ.get("CAIRN_CRASH_TRIES", 2))
LONGEST_WRITE = 0.02  # seconds
GAME = """saveData { ("%s"):rep(9000) }
function update() clear(#loadData()[1] // 9000) playTone(frame() * 99) end"""
RUN = ("run", "game", "--headless", "--frames", 3)
WRITERS = [
    (*RUN, "--save", "out/my.save"),
    (*RUN, "--record", "out/run.replay"),
    (*RUN, "--screenshot", "out/last.png"),
    (*RUN, "--gif", "out/run.gif"),
    (*RUN, "--wav", "out/run.wav"),
    ("pack", "game", "-o", "out/cart.png"),
    ("export", "game", "--exe", "-o", "out/program"),
]


class CrashTest(CairnTest):
    def versions(self, command):
        """The file that `command` writes, holding its old version, and the new one's bytes."""
        path = self.write(command[-1], "")
        written = []
        for edition in ("new", "was old"):
            self.cart(GAME % edition + f" playTone({len(edition) * 99})")
            self.cairn(*command)
            written.append(path.read_bytes())
        self.cart(GAME % "new" + " playTone(297)")
        self.assertNotEqual(*written)
        return path, written[1], written[0]

    def test_a_disk_that_fills_at_any_byte(self):
        chance = random.Random(1)
        for command in WRITERS:
            path, old, new = self.versions(command)
            files = set(path.parent.iterdir())
            for size in (len(new) - 1, *(chance.randrange(len(new)) for _ in range(TRIES))):
                result = self.cairn(*command, status=1, preexec_fn=full_at(size))
                self.assertIn(f"{path.name}: cannot write", result.stderr)
                self.assertEqual(set(path.parent.iterdir()), files)
                self.assertTrue(path.read_bytes() == old, (path.name, size))

    def test_being_killed_while_writing(self):
        chance = random.Random(2)
        for command in WRITERS:
            path, old, new = self.versions(command)
            for _ in range(2 * TRIES):
                path.write_bytes(old)
                untouched = path.parent.stat().st_mtime_ns, path.stat().st_mtime_ns
                process = self.start(*command)
                while process.poll() is None:
                    if (path.parent.stat().st_mtime_ns, path.stat().st_mtime_ns) != untouched:
                        time.sleep(LONGEST_WRITE * chance.random() ** 4)
                        process.kill()
                    time.sleep(LONGEST_WRITE / 100)
                self.assertTrue(path.read_bytes() in (old, new), path.name)
            self.cairn(*command)
            self.assertTrue(path.read_bytes() == new, path.name)

    def test_unpacking_onto_a_full_disk_leaves_nothing(self):
        self.cart("", {"z/notes.txt": "x" * 9000})
        self.cairn("pack", "game", "-o", "cart.png")
        result = self.cairn("unpack", "cart.png", "copy", status=1, preexec_fn=full_at(4000))
        self.assertIn("notes.txt: cannot write", result.stderr)
        self.assertFalse((self.dir / "copy").exists())
