"""`cairn import`, on PICO-8 carts that are made here."""

import random

from listening import FRAME, RATE, peak, pitch, read_wav, strength
from support import CairnTest, png, read_screenshot

TICK = 183 * RATE // 22050  # samples
A4, A5 = 33, 45  # keys
TRIANGLE, TILTED, SAW, SQUARE, PULSE, ORGAN, NOISE, PHASER, CUSTOM = range(9)
SLIDE, VIBRATO, DROP, FADE_IN, FADE_OUT, FAST_ARPEGGIO = range(1, 7)
LOOP_START, LOOP_END, STOP = 1, 2, 4
OFF = 0x40


def note(key, wave=TRIANGLE, volume=7, effect=0):
    return key, wave, volume, effect


class Pico8:
    """A cart, which can be written in both forms."""

    def __init__(self):
        self.sheet, self.flags, self.map = bytearray(128 * 128), bytearray(256), bytearray(4096)
        self.sounds, self.patterns, self.code = [], [], ""

    def sound(self, notes, speed=16, loop=(0, 0), filters=0):
        self.sounds.append(([filters, speed, *loop], (notes + [(0, 0, 0, 0)] * 32)[:32]))
        return self

    def pattern(self, *channels, marks=0):
        self.patterns.append((marks, [*channels, OFF, OFF, OFF, OFF][:4]))
        return self

    def text(self):
        def rows(digits, width):
            return [digits[at : at + width] for at in range(0, len(digits), width)]

        lines = ["pico-8 cartridge // http://www.pico-8.com", "version 42", "__lua__", self.code]
        lines += ["__gfx__", *rows("".join(f"{c:x}" for c in self.sheet), 128)]
        lines += ["__gff__", *rows(self.flags.hex(), 256), "__map__", *rows(self.map.hex(), 256)]
        lines += ["__sfx__"]
        for head, notes in self.sounds:
            lines += [bytes(head).hex() + "".join("{:02x}{:x}{:x}{:x}".format(*n) for n in notes)]
        lines += ["__music__", *(f"{m:02x} {bytes(sounds).hex()}" for m, sounds in self.patterns)]
        return "\n".join(lines) + "\n"

    def picture(self, code=b""):
        memory = bytes(a | b << 4 for a, b in zip(self.sheet[::2], self.sheet[1::2], strict=True))
        memory += self.map + self.flags
        for marks, sounds in (self.patterns + [(0, [OFF] * 4)] * 64)[:64]:
            memory += bytes(sound | (marks >> at & 1) << 7 for at, sound in enumerate(sounds))
        for head, notes in self.sounds:
            for key, wave, volume, effect in notes:
                bits = key | wave % 8 << 6 | volume << 9 | effect << 12 | wave // 8 << 15
                memory += bits.to_bytes(2, "little")
            memory += bytes(head)
        memory = (memory.ljust(0x4300, b"\0") + code).ljust(160 * 205, b"\0")
        red = [(252 | b >> 4 & 3, b >> 2 & 3, 76 | b & 3, 252 | b >> 6) for b in memory]
        return png([red[at : at + 160] for at in range(0, len(red), 160)])


def pxa(size, fields):
    """Code in the newer packing, from (value, bits) pairs."""
    number = at = 0
    for value, bits in fields:
        number, at = number | value << at, at + bits
    return b"\0pxa" + size.to_bytes(2, "big") + bytes(2) + number.to_bytes(at // 8 + 1, "little")


def random_cart(seed):
    rng, cart = random.Random(seed), Pico8()
    cart.sheet[:] = bytes(byte & 15 for byte in rng.randbytes(128 * 128))
    cart.flags[:], cart.map[:] = rng.randbytes(256), rng.randbytes(4096)
    for _ in range(16):
        notes = [tuple(map(rng.randrange, (64, 16, 8, 8))) for _ in range(32)]
        loop = rng.choice([(0, 0), (0, 0), (5, 0), (3, 11), (0, 40), (128, 0)])
        cart.sound(notes, rng.choice([0, 1, 3, 8, 16, 17]), loop, rng.choice([0, 1, 26, 150]))
    for _ in range(12):
        cart.pattern(*rng.choices([*range(16), OFF], k=4), marks=rng.choice([0, 0, 1, 2, 3, 4]))
    return cart


class ImportTest(CairnTest):
    made = 0

    def bring(self, content, name="in.p8"):
        """Imports a file, and returns the folder. `self.said` is what was reported."""
        self.made += 1
        folder = self.dir / f"made{self.made}"
        self.said = self.cairn("import", self.write(name, content), folder).stderr
        return folder

    def run_in(self, folder, main, *options, frames=1):
        (folder / "main.lua").write_text(main)
        run = self.cairn("run", folder, "--headless", "--frames", frames, *options)
        self.assertEqual(run.stderr, "")
        return run.stdout

    def hear(self, cart, call="playSound('sfx0')", frames=60):
        self.run_in(self.bring(cart.text()), call, "--wav", "out.wav", frames=frames)
        return read_wav(self.dir / "out.wav")[0]

    def check_notes(self, heard, ticks, hertz):
        """Each note lasts `ticks`, and 0 is silence."""
        for at, expected in enumerate(hertz):
            part = heard[at * ticks * TICK + FRAME // 2 + 100 : (at + 1) * ticks * TICK - 100]
            found = pitch(part) if peak(part) > 50 else 0
            self.assertAlmostEqual(found, expected, delta=expected / 100, msg=f"note {at}")

    def test_the_sheet_map_and_flags_keep_their_numbers(self):
        cart = Pico8()
        cart.sheet[8:11] = [8, 0, 15]
        cart.sheet[64 * 128 : 64 * 128 + 2] = [3, 2]
        cart.map[129], cart.flags[1], cart.flags[255] = 200, 0x81, 2
        main = """local sheet = image("sprites")
            print(sheet:get(8, 0), sheet:get(9, 0), sheet:get(10, 0), paletteSize(), paletteColor(8))
            print(getTile(0, 0), getTile(1, 1), getTile(0, 32), mapSize())
            print(tileFlag(1, 0), tileFlag(1, 1), tileFlag(1, 7), tileFlag(255, 1))"""
        expected = "8 255 15 16 255 0 77 nil 200 35 128 64 true false true true"
        self.assertEqual(self.run_in(self.bring(cart.text()), main).split(), expected.split())
        self.assertIn("rows 32 to 63", self.said)

    def test_both_forms_give_the_same_files_and_lose_no_score(self):
        def files(folder):
            names = ["sprites.png", "map.csv", "flags.txt", "assets.lua", "*/*.sound", "*/*.music"]
            return {path.name: path.read_bytes() for name in names for path in folder.glob(name)}

        for seed in range(3):
            cart = random_cart(seed)
            text, picture = self.bring(cart.text()), self.bring(cart.picture(), "in.p8.png")
            self.assertNotIn("Left out", self.said)
            self.assertIn("song0.music", files(text))
            self.assertEqual(files(text), files(picture))
        self.assertEqual(self.run_in(picture, "print(image('label'):get(127, 127))"), "8\n")

    def test_the_code_is_kept_however_it_was_stored(self):
        cart = Pico8()
        cart.code = "#include a.lua\n__index__\n\tif (btn(⬅️)) x-=1"
        kept = (self.bring(cart.text().replace("\n", "\r\n")) / "pico8-code.txt").read_bytes()
        self.assertEqual(kept.decode(), cart.code + "\n")
        self.assertRegex(self.said, "not translated.*\n.*#include")
        letter_a = [(1, 1), (0b011, 3), (ord("a") - 48, 6)]
        again, copy = [(1, 1), (0, 1), (0, 4)], [(0, 1), (3, 2), (1, 5), (7, 3), (1, 3)]
        plain = [(0, 1), (1, 2), (0, 10), (0x97, 8), (0, 8)]
        for stored, text in [
            (b"x=\x8b\x97\xff\x10\n", "x=⬅️❎◝▮\n"),
            (b":c:\0\0\x07\0\0\x0d\0Z\x3b\x3c\x13\x01", "aZ_aZ_\n"),
            (pxa(14, letter_a + again + copy + plain), "a" * 13 + "❎"),
        ]:
            folder = self.bring(Pico8().picture(stored), "in.p8.png")
            self.assertEqual((folder / "pico8-code.txt").read_bytes().decode(), text)

    def test_notes_keep_their_pitch_and_time_on_every_wave(self):
        waves = [TRIANGLE, TILTED, SAW, SQUARE, PULSE, PHASER]
        cart = Pico8().sound([note(A4 + 12 * (at % 2), wave) for at, wave in enumerate(waves)])
        self.check_notes(self.hear(cart), 16, [440, 880] * 3 + [0])
        self.assertIn("phaser", self.said)

    def test_effects_move_the_pitch_and_level(self):
        notes = [note(A4, effect=FADE_IN), note(A5, effect=SLIDE), note(A5, effect=FADE_OUT)]
        heard = self.hear(Pico8().sound([*notes, note(A5, effect=DROP)], speed=32), frames=70)

        def near(notes_in):
            at = int(notes_in * 32 * TICK)
            return heard[at - 300 : at + 300]

        full = peak(near(1.5))
        self.assertLess(peak(near(0.1)), full / 5)
        self.assertGreater(peak(near(0.95)), full * 0.9)
        self.assertAlmostEqual(pitch(near(1.5)), 622, delta=15)
        self.assertAlmostEqual(peak(near(2.5)) / full, 0.5, delta=0.06)
        self.assertLess(pitch(near(3.7)), 440)

    def test_an_arpeggio_goes_round_its_four_notes(self):
        quiet = [note(key, volume=0) for key in (A5, A4 + 7, A5 + 12)]
        cart = Pico8().sound([note(A4, effect=FAST_ARPEGGIO), *quiet], speed=24)
        self.check_notes(self.hear(cart), 4, [440, 880, 659, 1760, 440, 880, 0])

    def test_a_loop_repeats_after_its_lead_in(self):
        cart = Pico8().sound([note(A4 - 12), note(A4), note(A5), note(0)], loop=(1, 3))
        heard = self.hear(cart, "playSound('sfx0', { loop = true })")
        self.check_notes(heard, 16, [220, 440, 880, 440, 880, 440])

    def test_a_sound_or_a_drawn_wave_can_be_an_instrument(self):
        cart = Pico8().sound([note(24), note(36)], speed=8)
        cart.sound([note(A4, CUSTOM), note(A4, CUSTOM), note(A5, CUSTOM)])
        self.check_notes(self.hear(cart, "playSound('sfx1')"), 8, [440, 880, 0, 0, 880, 1760])
        high, low = (0x30, 1, 0, 7), (0x10, 10, 0, 1)  # the bytes 0x70 0x70 and 0x90 0x90
        cart = Pico8().sound([high] * 16 + [low] * 16, speed=0, loop=(128, 0))
        heard = self.hear(cart.sound([note(A4, CUSTOM)]), "playSound('sfx1')")[FRAME : 7 * FRAME]
        self.assertAlmostEqual(strength(heard, 1320) / strength(heard, 440), 1 / 3, delta=0.02)

    def test_music_follows_its_marks_and_mixes_speeds(self):
        cart = Pico8().sound([note(A4 - 12)] * 2, speed=12, loop=(2, 0))
        cart.sound([note(A4), note(A5)], speed=8, loop=(0, 2)).sound([], speed=12, loop=(2, 0))
        cart.pattern(0).pattern(1, 2, marks=LOOP_START | LOOP_END).pattern(0, marks=STOP)
        heard = self.hear(cart, "playMusic('song0')")
        self.check_notes(heard, 8, [220] * 3 + [440, 880, 440] * 3)
        self.check_notes(self.hear(cart, "playMusic('song2')"), 12, [220, 220, 0, 0])

    def test_a_song_past_a_limit_is_reported_and_the_rest_is_kept(self):
        cart = Pico8().sound([note(A4)], speed=255).sound([note(A4)], speed=2)
        for _ in range(20):
            cart.pattern(0, 1)
        folder = self.bring(cart.text())
        self.assertRegex(self.said, "Left out: music/song0.music.* at most 65536 steps")
        self.assertEqual(self.run_in(folder, "playSound('sfx1')"), "")

    def test_the_viewer_shows_four_pages_and_plays(self):
        presses = "10 b\n11 -\n12 right\n18 -\n20 b\n21 -\n22 a\n23 -\n30 b\n31 -\n32 a\n33 -\n"
        options = ["--headless", "--replay", self.write("in.replay", presses), "--wav", "out.wav"]
        for cart, loud in [(Pico8(), False), (random_cart(0), True)]:
            folder, pages = self.bring(cart.text()), set()
            for frames in (9, 19, 29, 60):
                run = self.cairn(
                    "run", folder, *options, "--frames", frames, "--screenshot", "a.png"
                )
                self.assertEqual(run.stderr, "")
                pages.add(read_screenshot(self.dir / "a.png"))
            self.assertEqual(len(pages), 4)
            self.assertEqual(peak(read_wav(self.dir / "out.wav")[0][40 * FRAME :]) > 0, loud)

    def test_a_bad_file_is_named_and_makes_nothing(self):
        head, picture = "pico-8 cartridge\nversion 8\n", Pico8().picture()
        for content, cause in [
            ("print(1)", ": not a PICO-8 cart"),
            (head + "__gfx__\n00\n0x", ":5: a row of __gfx__ has a character that is no digit"),
            (head + "__map__\n" + "0" * 257, ":4: a row of __map__ has more than 256 digits"),
            (head + "__music__\n" + "00 41424344\n" * 65, ":68: __music__ has more than its 64"),
            (head + " " * (2 << 20), ": .*limit"),
            (picture[:-40], ": "),
            (png([[(1, 2, 3, 255)] * 160] * 205), ": the picture has no PICO-8 cart"),
            (png([[(1, 2, 3, 255)]]), ": .*160 x 205"),
            (Pico8().picture(pxa(9, [(0, 1), (3, 2), (4, 5)])), ": .*code does not unpack"),
        ]:
            with self.subTest(cause):
                self.write("bad", content)
                self.assertRegex(self.cairn("import", "bad", "out", status=1).stderr, "bad" + cause)
                self.assertFalse((self.dir / "out").exists())

    def test_it_never_overwrites(self):
        mine = self.cart("-- mine")
        self.cairn("import", self.write("in.p8", Pico8().text()), mine, status=1)
        self.assertEqual([path.read_text() for path in mine.iterdir()], ["-- mine"])

    def test_running_one_says_how_to_import_it(self):
        for name, content in {"game.p8": Pico8().text(), "game.p8.png": Pico8().picture()}.items():
            self.write(name, content)
            said = self.cairn("run", name, "--headless", "--frames", 1, status=1).stderr
            self.assertRegex(said, f"{name}: a PICO-8 cart.*cairn import")
