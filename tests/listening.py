"""Reading the sound that a run wrote, and measuring it."""

import array
import cmath
import math
import wave

RATE = 44100
FRAME = RATE // 60


def read_wav(path):
    """A list of samples for each channel."""
    with wave.open(str(path)) as file:
        samples = array.array("h", file.readframes(file.getnframes()))
        return [samples[at :: file.getnchannels()] for at in range(file.getnchannels())]


def strength(samples, hertz):
    """The amplitude of one frequency, through a window whose leaks are 70 dB down."""
    total, turn = 0, 2 * math.pi / len(samples)
    for at, sample in enumerate(samples):
        weight = (1 - math.cos(turn * at)) ** 2
        total += sample * weight * cmath.exp(2j * math.pi * hertz * at / RATE)
    return abs(total) / len(samples) / 0.75


def pitch(samples):
    """In hertz, from the first and last upward crossings of zero."""
    pairs = enumerate(zip(samples, samples[1:], strict=False))
    rises = [at - before / (after - before) for at, (before, after) in pairs if before < 0 <= after]
    return (len(rises) - 1) * RATE / (rises[-1] - rises[0])


def peak(samples):
    return max(map(abs, samples))
