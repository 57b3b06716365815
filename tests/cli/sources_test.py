"""tools/sources.py uses an archive only if it has the pinned hash, and needs no network for it."""

import hashlib
import shutil
import subprocess
import sys
import tarfile

from support import ROOT, CairnTest


class SourcesTest(CairnTest):
    def setUp(self):
        super().setUp()
        self.tool = self.write("checkout/tools/sources.py", (ROOT / "tools/sources.py").read_text())
        self.home = self.tool.parents[2]
        self.archive = self.write("downloads/any-name.tar.gz", "")
        with tarfile.open(self.archive, "w:gz") as archive:
            archive.add(self.write("source", "one\n"), "thing-1.0/src/a.c")
        digest = hashlib.sha256(self.archive.read_bytes()).hexdigest()
        self.makers = self.home / "thing.tar.gz"
        pin = f"[thing]\nmakers = {self.makers.as_uri()} {digest}\ndebian = pool/t {digest}\n"
        self.pins = self.write("pins.ini", pin)

    def unpack(self, **environment):
        """With no PATH it finds no apt, so the makers' address is the only one that it tries."""
        command = [sys.executable, self.tool, self.pins, "thing", self.home / "out"]
        environment["PATH"] = ""
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    def test_a_folder_of_archives_serves_offline(self):
        self.assertEqual(self.unpack(CAIRN_SOURCES=str(self.archive.parent)).returncode, 0)
        self.assertEqual((self.home / "out/src/a.c").read_text(), "one\n")

    def test_a_download_is_checked_and_kept(self):
        self.makers.write_bytes(b"something else")
        refusal = self.unpack()
        self.assertIn("its SHA-256 is", refusal.stderr)
        self.assertIn("CAIRN_SOURCES", refusal.stderr)
        self.assertFalse((self.home / "out").exists())
        shutil.copy(self.archive, self.makers)
        self.assertEqual(self.unpack().returncode, 0)
        self.makers.unlink()
        shutil.rmtree(self.home / "out")
        self.assertEqual(self.unpack().returncode, 0)
