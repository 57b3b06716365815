"""The cart that must print the same on every system, and a digest of what that is."""

import hashlib

from support import ROOT

PARITY = ROOT / "tests/fixtures/parity"
PARITY_FRAMES = 300
PARITY_DIGEST = "8722e3be130ef080045f18f16aeb2085b5a1048bc0a6345efc42600a7f408c77"


def parity_digest(printed):
    return hashlib.sha256(printed.strip().encode()).hexdigest()
