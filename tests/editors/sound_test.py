"""What the sound and music editors play is what the game plays."""

import shutil
import wave

from editors.rig import drive
from support import ROOT, CairnTest

RECORDINGS = ROOT / "tests" / "fixtures" / "api-sound"


class Listening(CairnTest):
    def test_each_sample_of_both_channels_is_the_same(self):
        cart = self.cart("function draw() end")
        for name in "sounds/hum.wav", "sounds/pluck.wav", "sounds/zap.ogg", "music/theme.ogg":
            (cart / name).parent.mkdir(exist_ok=True)
            shutil.copy(RECORDINGS / name, cart / name)
        dropped = shutil.copy(cart / "sounds/pluck.wav", self.dir / "My hit, take #2.WAV")
        heard = {}
        for line in drive(self, cart, "listening.lua", dropped).splitlines():
            kind, _, rest = line.partition(" ")
            if kind == "heard":
                samples = heard[rest] = bytearray()
            elif kind == "frame":
                samples += bytes.fromhex(rest)
        self.assertEqual(len(heard), 6)
        for call, samples in heard.items():
            with self.subTest(call):
                (cart / "main.lua").write_text(f"function init() {call} end")
                out = self.dir / "out.wav"
                self.cairn("run", cart, "--headless", "--frames", 50, "--wav", out, "--stereo")
                with wave.open(str(out)) as played:
                    expected = played.readframes(played.getnframes())
                self.assertGreater(len(set(expected)), 100)
                differing = [i for i, byte in enumerate(expected) if samples[i] != byte]
                self.assertEqual((differing[:1], len(differing)), ([], 0))
