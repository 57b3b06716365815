"""Recordings, stereo and effects, measured in the sound that a run writes."""

import math
import os
import re
import struct

from listening import FRAME, RATE, peak, pitch, read_wav, strength
from support import ROOT, CairnTest

FIXTURE = ROOT / "tests/fixtures/api-sound"
THEME = (FIXTURE / "music/theme.ogg").read_bytes()
PCM, ADPCM, FLOAT = 1, 2, 3
LEVEL = 12000  # of a tone at half of full scale, once it is in the mix


def tone(hertz, rate=RATE, seconds=0.25):
    return [math.sin(2 * math.pi * hertz * at / rate) / 2 for at in range(int(rate * seconds))]


def chunk(name, body):
    return name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def wav(*channels, rate=RATE, bits=16, encoding=PCM, extra=b""):
    def encode(value):
        if encoding == FLOAT:
            return struct.pack("<f" if bits == 32 else "<d", value)
        whole = round(value * 2 ** (bits - 1))
        return (
            bytes([whole + 128]) if bits == 8 else whole.to_bytes(bits // 8, "little", signed=True)
        )

    block = len(channels) * bits // 8
    shape = struct.pack("<HHIIHH", encoding, len(channels), rate, rate * block, block, bits)
    data = b"".join(encode(value) for frame in zip(*channels, strict=True) for value in frame)
    return chunk(b"RIFF", b"WAVE" + chunk(b"fmt ", shape) + extra + chunk(b"data", data))


def loop(first, last):
    return chunk(b"smpl", struct.pack("<15I", *[0] * 7, 1, 0, 0, 0, first, last, 0, 0))


def middle(samples):
    return samples[2 * FRAME : 6 * FRAME]


class SoundTest(CairnTest):
    def hear(self, main, files=None, frames=8):
        """The left and right channels."""
        self.play(main, "--wav", "out.wav", "--stereo", frames=frames, files=files)
        return read_wav(self.dir / "out.wav")

    def hear_wav(self, file, options="{}", frames=8):
        return self.hear(f"playSound('a', {options})", {"sounds/a.wav": file}, frames)

    def hear_sound(self, text, files=None, frames=8):
        return self.hear("playSound('b')", {"sounds/b.sound": text, **(files or {})}, frames)

    def test_every_depth_and_rate_plays_in_tune_and_as_loud(self):
        shapes = [(8000, 8, PCM), (22050, 16, PCM), (48000, 24, PCM), (96000, 32, PCM)]
        for rate, bits, encoding in [*shapes, (44100, 32, FLOAT), (11025, 64, FLOAT)]:
            with self.subTest(rate=rate, bits=bits):
                file = wav(tone(440, rate), rate=rate, bits=bits, encoding=encoding)
                left, right = self.hear_wav(file)
                self.assertEqual(left, right)
                self.assertAlmostEqual(pitch(middle(left)), 440, delta=0.2)
                self.assertAlmostEqual(strength(middle(left), 440) / LEVEL, 1, delta=0.01)

    def test_channels_keep_their_sides(self):
        low, high, centre = tone(300), tone(2000), tone(5000)
        quiet = [0] * len(low)
        for channels in [(low, high), (low, high, centre, quiet, quiet, quiet)]:
            left, right = map(middle, self.hear_wav(wav(*channels)))
            self.assertGreater(strength(left, 300), 500 * strength(right, 300))
            self.assertGreater(strength(right, 2000), 500 * strength(left, 2000))
        self.assertGreater(min(strength(left, 5000), strength(right, 5000)), LEVEL / 10)

    def test_a_change_of_rate_keeps_the_tone_and_adds_none(self):
        for rate, hertz, ratio, true, false in [
            (8000, 3000, 1, 3000, 5000),
            (22050, 8300, 1, 8300, 13750),
            (48000, 16700, 1, 16700, 12800),
            (96000, 30000, 1, None, 14100),
            (44100, 15000, 2, None, 14100),
            (44100, 16000, 0.5, 8000, 14050),
        ]:
            with self.subTest(rate=rate, hertz=hertz, ratio=ratio):
                file = wav(tone(hertz, rate), rate=rate)
                heard = middle(self.hear_wav(file, f"{{ pitch = {ratio} }}")[0])
                self.assertLess(strength(heard, false), LEVEL / 1000)
                if true:
                    self.assertAlmostEqual(strength(heard, true) / LEVEL, 1, delta=0.02)

    def test_a_loop_that_is_cut_in_mid_wave_does_not_click(self):
        for cycles in (10.25, 10.5, 10.75):
            file = wav(tone(200, seconds=cycles / 200))
            heard = self.hear_wav(file, "{ loop = true }", frames=12)[0][FRAME:]
            steps = [after - before for before, after in zip(heard, heard[1:], strict=False)]
            self.assertGreater(peak(heard[-FRAME:]), LEVEL / 2)
            self.assertLess(peak(steps), 1.5 * LEVEL * 2 * math.pi * 200 / RATE)

    def test_a_marked_loop_leaves_out_its_lead_in_and_is_not_bent(self):
        file = wav(tone(2000, seconds=0.05) + tone(300, seconds=0.05), extra=loop(2205, 4409))
        heard = self.hear_wav(file, "{ loop = true }", frames=20)[0][6 * FRAME :]
        self.assertAlmostEqual(strength(heard, 300) / LEVEL, 1, delta=0.002)
        self.assertLess(strength(heard, 2000), LEVEL / 1000)

    def test_music_counts_its_own_beats_and_goes_back_to_its_loop(self):
        main = "playMusic('a') function update() print((musicPosition())) end"
        run = self.play(main, frames=200, files={"music/a.ogg": THEME})
        beats = list(map(float, run.stdout.split()))
        self.assertAlmostEqual(beats[60], 2, delta=0.001)
        self.assertAlmostEqual(beats[135], 1.5, delta=0.001)

    def test_music_adds_nothing_to_a_snapshot(self):
        def memory(name):
            files = {"music/a.ogg": THEME, "music/b.music": "pattern p C4, play p"}
            stats = self.play(f"playMusic('{name}')", "--stats", frames=200, files=files).stderr
            return re.findall(r"[\d,.]+ KiB", stats)[:-1]  # the last is the whole process

        self.assertTrue(memory("a"))
        self.assertEqual(memory("a"), memory("b"))

    def test_an_instrument_plays_its_sample_from_its_root(self):
        files = {"sounds/a.wav": wav(tone(400, seconds=0.05))}
        for text, hertz in [("root A3, A4*9", 800), ("C3*9", 200)]:
            heard = self.hear_sound(f"sample a, sampleloop, {text}", files)[0]
            self.assertAlmostEqual(pitch(middle(heard)), hertz, delta=0.2)
        self.assertEqual(peak(self.hear_sound("sample a, C4*9", files)[0][4 * FRAME :]), 0)

    def test_pan_moves_every_kind_of_sound_and_mono_is_the_mean(self):
        files = {"sounds/a.sound": "C4*9", "sounds/b.sound": "pan -1, C4*9", "music/a.ogg": THEME}
        centre = peak(self.hear("playSound('a')", files)[0])
        for call in ["playSound('a', {pan=-1})", "playSound('b')", "playTone('C4', 9, {pan=-9})"]:
            left, right = self.hear(call, files)
            self.assertEqual(peak(right), 0)
            self.assertAlmostEqual(peak(left), centre, delta=2)
        main = "playMusic('a', { pan = 1 })"
        left, right = self.hear(main, files)
        self.assertEqual(peak(left), 0)
        self.play(main, "--wav", "mono.wav", frames=8)
        (mono,) = read_wav(self.dir / "mono.wav")
        self.assertGreater(peak(mono), 500)
        self.assertLessEqual(peak([2 * m - r for m, r in zip(mono, right, strict=True)]), 1)

    def test_the_filter_falls_by_12_db_an_octave_and_can_ring(self):
        def gain(setting, note, hertz):
            plain, dulled = (
                strength(middle(self.hear_sound(f"wave sine, {first} {note}*9")[0]), hertz)
                for first in ("", setting)
            )
            return 20 * math.log10(dulled / plain)

        self.assertAlmostEqual(gain("lowpass 440,", "A4", 440), -3, delta=0.2)
        self.assertAlmostEqual(gain("lowpass 440,", "A6", 1760), -24, delta=0.5)
        self.assertAlmostEqual(gain("lowpass 440 15,", "A4", 440), 12, delta=0.5)

    def test_an_echo_repeats_on_time_and_then_stops(self):
        heard = self.hear_sound("wave sine, echo 7.5 10 2, A4", frames=40)[0]
        peaks = [peak(heard[at * FRAME : (at + 10) * FRAME]) for at in range(0, 40, 10)]
        self.assertEqual([round(each / peaks[0], 2) for each in peaks], [1, 0.5, 0.25, 0])

    def test_a_bad_file_is_named_only_when_it_is_used(self):
        good = wav(tone(440, seconds=0.02))
        flipped = THEME[:6000] + bytes([THEME[6000] ^ 1]) + THEME[6001:]
        cases = {
            "sounds/empty.wav": (b"", "is empty"),
            "sounds/cut.wav": (good[:500], "cut short"),
            "sounds/silent.wav": (wav([]), "no sound in it"),
            "sounds/adpcm.wav": (wav([0], encoding=ADPCM), "ADPCM"),
            "sounds/slow.wav": (wav([0], rate=10), "10 Hz"),
            "sounds/wide.wav": (wav(*[[0]] * 9), "9 channels"),
            "sounds/renamed.wav": (THEME, "an Ogg file under another name"),
            "sounds/song.ogg": (b"ID3" + bytes(99), "an MP3 file"),
            "sounds/other.mp3": (b"ID3", "save it as .wav or .ogg"),
            "sounds/huge.wav": (good, "limit of 32 MiB"),
            "music/plain.wav": (good, "save it as .ogg"),
            "music/half.ogg": (THEME[: len(THEME) // 2], "cut short"),
            "music/flipped.ogg": (flipped, "damaged"),
            "music/joined.ogg": (THEME * 2, "several recordings"),
        }
        cart = self.cart("", {name: data for name, (data, _) in cases.items()})
        os.truncate(cart / "sounds/huge.wav", 33 << 20)
        self.assertEqual(self.play("").stderr, "")
        for name, (_, cause) in cases.items():
            with self.subTest(name):
                folder, stem = name.split(".")[0].split("/")
                call = "playMusic" if folder == "music" else "playSound"
                self.assertRegex(
                    self.play(f"{call}('{stem}')", status=1).stderr, f"{name}: .*{cause}"
                )
        run = self.play("", files={"sounds/b.sound": "sample cut, C4"}, status=1)
        self.assertIn("sounds/b.sound:1: sounds/cut.wav: the file is cut short", run.stderr)

    def test_a_name_with_its_ending_gets_a_hint(self):
        run = self.play("playMusic('a.ogg')", files={"music/a.ogg": THEME}, status=1)
        self.assertIn('leave the ".ogg" out', run.stderr)

    def test_a_sound_file_hides_a_recording_and_may_use_it(self):
        files = {"sounds/b.wav": wav(tone(400))}
        heard = self.hear_sound("sample b, C3*9", files)[0]
        self.assertAlmostEqual(pitch(middle(heard)), 200, delta=0.2)

    def test_a_cartridge_sounds_like_its_folder(self):
        self.cairn("pack", FIXTURE, "-o", "packed.png")
        for cart, name in [(FIXTURE, "a.wav"), ("packed.png", "b.wav")]:
            self.cairn("run", cart, "--headless", "--frames", 300, "--wav", name, "--stereo")
        self.assertTrue(read_wav(self.dir / "a.wav") == read_wav(self.dir / "b.wav"))
