"""The machine is the same on any processor, and whoever watches it.

tools/check-portable also runs this on builds for other systems.
"""

import hashlib

from parity import PARITY, PARITY_DIGEST, PARITY_FRAMES, parity_digest
from support import ROOT, CairnTest

# The recordings that the release at commit 429f1c7 made.
RELEASED = {
    "wav": "e5eaa2791ecd3ccb2f46c0d6241de87fc6119b68",
    "gif": "490b95cc687a3f7a0658480e91bc6c2e1f67f940",
}


class ParityTest(CairnTest):
    def printed(self, *options):
        return self.cairn("run", PARITY, "--headless", "--frames", PARITY_FRAMES, *options).stdout

    def test_a_plain_run(self):
        self.assertEqual(parity_digest(self.printed()), PARITY_DIGEST)

    def test_under_the_profiler(self):
        self.assertEqual(parity_digest(self.printed("--profile")), PARITY_DIGEST)

    def test_under_the_test_runner(self):
        lines = self.cairn("test", PARITY).stdout.splitlines()
        printed = "\n".join(line[2:] for line in lines if line.startswith("# "))
        self.assertEqual(parity_digest(printed), PARITY_DIGEST)

    def test_without_fused_multiply_and_add(self):
        self.env["GLIBC_TUNABLES"] = "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4"
        self.assertEqual(parity_digest(self.printed()), PARITY_DIGEST)

    def test_a_released_game_looks_and_sounds_as_it_did(self):
        game = ROOT / "tests/fixtures/games-v1/8bomb"
        files = ["--replay", f"{game}.replay", "--frames", 900, "--wav", "wav", "--gif", "gif"]
        self.cairn("run", f"{game}.png", "--headless", *files)
        for name, expected in RELEASED.items():
            self.assertEqual(hashlib.sha1((self.dir / name).read_bytes()).hexdigest(), expected)
