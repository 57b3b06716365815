"""A cart that calls every API function, and what the first version printed, drew and played for it.

Replays and shipped games depend on these results. After adding a function to the cart, run this
with CAIRN_ACCEPT=1, and check that expected.txt only gained lines.
"""

import hashlib
import os
import re

from support import ROOT, CairnTest, read_screenshot

CART = ROOT / "tests" / "fixtures" / "api-v1"
INPUT = ROOT / "tests" / "fixtures" / "api-input"
DRAWING = ROOT / "tests" / "fixtures" / "api-drawing"
SOUND = ROOT / "tests" / "fixtures" / "api-sound"
ART = ROOT / "tests" / "fixtures" / "api-art"


class WholeApiTest(CairnTest):
    def check(self, cart, output):
        if os.environ.get("CAIRN_ACCEPT"):
            (cart / "expected.txt").write_text(output)
        self.maxDiff = None
        self.assertEqual(output, (cart / "expected.txt").read_text())

    def test_every_result_is_as_it_was(self):
        run = self.cairn(
            CART, "--headless", "--replay", CART / "tests/run.replay", "--wav", "a.wav"
        )
        sound = hashlib.sha256((self.dir / "a.wav").read_bytes()).hexdigest()
        tested = re.findall(r"^# ([a-zA-Z]+\t.*|test)$", self.cairn("test", CART).stdout, re.M)
        self.check(CART, f"{run.stderr}{run.stdout}sound {sound}\n" + "\n".join(tested) + "\n")

    def test_palettes_textures_ways_and_data_are_as_they_were(self):
        run = self.cairn(DRAWING, "--headless", "--frames", 9, "--seed", 1, "--screenshot", "a.png")
        seen = hashlib.sha256(read_screenshot(self.dir / "a.png")).hexdigest()
        self.check(DRAWING, f"{run.stderr}{run.stdout}screen {seen}\n")

    def test_layered_maps_and_animations_are_as_they_were(self):
        run = self.cairn(ART, "--headless", "--frames", 9)
        self.check(ART, run.stderr + run.stdout)

    def test_sticks_the_wheel_and_a_carts_own_buttons_are_as_they_were(self):
        run = self.cairn(INPUT, "--headless", "--replay", INPUT / "tests/run.replay")
        tested = re.findall(
            r"^# ((?:tilt|turn|choose).*\n)", self.cairn("test", INPUT).stdout, re.M
        )
        self.check(INPUT, run.stderr + run.stdout + "".join(tested))

    def test_recordings_pan_filter_and_echo_are_as_they_were(self):
        heard = ""
        for name, options in {"mono": [], "stereo": ["--stereo"]}.items():
            run = self.cairn(SOUND, "--headless", "--frames", 300, "--wav", "a.wav", *options)
            heard += f"{name} {hashlib.sha256((self.dir / 'a.wav').read_bytes()).hexdigest()}\n"
        self.check(SOUND, run.stderr + run.stdout + heard)

    def test_no_function_is_left_out(self):
        reference = self.cairn("api", "--markdown").stdout
        functions = set(re.findall(r"^\| `([\w.:]+)\(", reference, re.M))
        self.assertGreater(len(functions), 100)
        pinned = "".join(path.read_text() for path in CART.parent.glob("api-*/expected.txt"))
        called = set(re.findall(r"^\S+", pinned, re.M))
        self.assertEqual(functions - called, set(), f"call these in {CART}")
