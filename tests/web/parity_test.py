"""A page plays a replay exactly as the native program does."""

import json
import random
import shutil
import struct
import wave

import art
from parity import PARITY, PARITY_DIGEST, PARITY_FRAMES, parity_digest
from web.browser import PageTest
from support import ROOT, png, read_screenshot

BUNDLED = sorted(path.parent for path in ROOT.glob("carts/*/main.lua"))
FRAMES = 1200

# Keeps the sound that the Worker reports.
EAVESDROP = """window.heard = [];
window.Worker = class extends Worker {
    constructor(url) {
        super(url);
        const frames = window.heard = [];
        this.addEventListener("message", ({data}) => frames.push(...data.sound ?? []));
    }
};
localStorage["cairn/settings"] = btoa("volume 10")"""


def mashing(seed):
    """A replay that starts a game and then presses buttons at random."""
    rng = random.Random(seed)
    lines, frame = [f"seed {seed}", "40 a", "42 -", "80 a", "82 -"], 100
    while frame < FRAMES:
        buttons = rng.sample(["left", "right", "up", "down", "a", "a"], rng.randint(1, 2))
        lines += [f"{frame} {' '.join(sorted(set(buttons)))}", f"{frame + rng.randint(1, 7)} -"]
        frame += rng.randint(8, 12)
    return "\n".join(lines)


class Parity(PageTest):
    def check(self, cart, replay, *options):
        self.write("run.replay", replay)
        options = ["--headless", "--replay", "run.replay", "--screenshot", "end.png", *options]
        native = self.cairn("run", cart, *options)
        expected = read_screenshot(self.dir / "end.png")
        self.assertGreater(len(set(expected)), 3)

        self.tab.visit(self.export(cart), first=EAVESDROP)
        status = self.tab.run(f"cairn.playReplay({json.dumps(replay)})")
        self.assertFalse(status["failed"], self.tab.lines[-20:])
        self.assertTrue(
            self.tab.screen(len(expected) // 3 // 128) == expected, "the screens differ"
        )
        return native.stdout.splitlines()

    def check_printed(self, printed):
        self.tab.until(lambda: self.tab.lines[-1:] == printed[-1:])
        for line, expected in zip(self.tab.lines[-len(printed) :], printed, strict=True):
            self.assertEqual(line, expected)

    def test_each_bundled_cart_reaches_the_same_screen_with_the_same_sound(self):
        for cart in [*BUNDLED, ROOT / "tests/fixtures/api-sound"]:
            with self.subTest(cart.name):
                self.check(cart, mashing(7), "--wav", "run.wav", "--stereo")
                with wave.open(str(self.dir / "run.wav")) as sound:
                    samples = sound.readframes(sound.getnframes())
                frames = struct.iter_unpack("<1470h", samples)
                expected = [sum(map(abs, frame)) for frame in frames]
                heard = self.tab.run("heard.map(f => f.reduce((sum, s) => sum + Math.abs(s), 0))")
                self.assertGreater(max(expected), 0)
                # The volume rises through the first frame, and a little beyond.
                self.assertTrue(heard[2 : len(expected)] == expected[2:], "the sounds differ")

    def test_a_whole_game_of_8bomb(self):
        self.check("8bomb", (ROOT / "carts/8bomb/tests/whole.replay").read_text())

    def test_the_parity_cart_prints_what_it_does_everywhere(self):
        printed = self.check(PARITY, f"{PARITY_FRAMES} -")
        self.check_printed(printed)
        self.assertEqual(parity_digest("\n".join(printed)), PARITY_DIGEST)

    def test_every_api_function_agrees(self):
        cart = ROOT / "tests/fixtures/api-v1"
        self.check_printed(self.check(cart, (cart / "tests/run.replay").read_text()))

    def test_palettes_textures_ways_and_data_agree(self):
        self.check_printed(self.check(ROOT / "tests/fixtures/api-drawing", "seed 1\n1 -"))

    def test_sticks_the_wheel_and_a_carts_own_buttons_agree(self):
        cart = self.dir / "input"
        shutil.copytree(ROOT / "tests/fixtures/api-input", cart)
        with open(cart / "main.lua", "a") as main:
            main.write("function draw() circFill(frame(), 9, 5, frame() % 32) end")
        self.check_printed(self.check(cart, (cart / "tests/run.replay").read_text()))

    def test_the_action_starters_reach_the_same_screen(self):
        for name in ("adventure", "racer"):
            with self.subTest(name):
                self.check(ROOT / "starters" / name, mashing(7))

    def test_tiled_ldtk_and_aseprite_files_give_the_same_results(self):
        self.check_printed(self.check(ROOT / "tests/fixtures/api-art", "seed 1\n9 -"))

    def test_the_small_player_plays_the_frames_of_a_png(self):
        data = art.sheet_data([art.cut(x, 0, 1, 1) for x in range(3)], art.tag("go", 1, 2))
        main = "function draw() drawAnimation('hero', 'go', frame(), frame(), 0) end"
        cart = self.cart(main, {"hero.png": art.picture("rgb"), "hero.json": data})
        self.check(cart, "seed 1\n20 -")
        self.cairn("export", cart, "--html", "-o", "small.html")
        self.assertLess((self.dir / "small.html").stat().st_size, 400_000)

    def test_images_keep_their_pixels_and_the_cart_its_hash(self):
        rng = random.Random(1)
        noise = [[tuple(rng.randbytes(4)) for _ in range(40)] for _ in range(24)]
        files = {"sprites.png": png(noise), "art/b.png": png(noise[::-1]), "map.csv": "1,2\n-1,7"}
        main = "function draw() clear(2) map(3, 3) drawImage(image('art/b'), 40, 40) end"
        for palette in [{}, {"palette.hex": "102030\nff0000\nff0000\n00ff80\n4040ff"}]:
            cart = self.cart(main, {**files, **palette})
            self.cairn("run", cart, "--headless", "--frames", 2, "--record", "made.replay")
            self.check(cart, (self.dir / "made.replay").read_text())
            self.assertEqual([line for line in self.tab.lines if "palette" not in line], [])
