"""The cart that must print the same on every system, and a digest of what that is."""

import hashlib

from support import ROOT

PARITY = ROOT / "tests/fixtures/parity"
PARITY_FRAMES = 300
PARITY_DIGEST = "480982878d158402fa21441330c5aab0beca84fd9ea6583a0670457f9587dace"


def parity_digest(printed):
    return hashlib.sha256(printed.strip().encode()).hexdigest()
