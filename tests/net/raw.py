"""A peer that speaks the protocol by hand, so that it can break the rules.

It is also a second statement of version 2 of the wire format, with its sealing.
"""

import collections
import ctypes
import ctypes.util
import hashlib
import os
import struct
import time

from net.proxy import LOOPBACK
from support import PATIENCE

KNOCK, OPEN, ENTER, DATA, CAME, WENT, ALIVE, CLOSE, LIST = range(1, 10)
ONCE, RELIABLY, OFFER, ANSWER = range(4)
HELLO, BYE, WELCOME, CHUNK, SYNC, CARD, NAMES = range(1, 8)
BYES = "version done full seat-taken broke-rules mismatch removed locked".split()
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
NO_END = 2_000_000_000
KEY = b"0123456789"

sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
long = ctypes.c_ulonglong


def encrypt(key, nonce, text, bound=b""):
    out = ctypes.create_string_buffer(len(text) + 16)
    sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(
        out, None, text, long(len(text)), bound, long(len(bound)), None, nonce.ljust(24, b"\0"), key
    )
    return out.raw


def decrypt(key, nonce, box, bound=b""):
    out = ctypes.create_string_buffer(len(box) - 16)
    assert not sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(
        out, None, None, box, long(len(box)), bound, long(len(bound)), nonce.ljust(24, b"\0"), key
    )
    return out.raw


class Seal:
    """One end of one sealed connection."""

    def __init__(self, code, hosting):
        self.hosting, self.counts, self.saying = hosting, [0, 0], None
        self.key = hashlib.blake2b(code, digest_size=32, key=b"Cairn 2: the greeting key").digest()
        self.public, self.secret = (ctypes.create_string_buffer(32) for _ in range(2))
        sodium.crypto_kx_keypair(self.public, self.secret)

    def greeting(self, guest_key=b""):
        nonce, kind = os.urandom(24), ANSWER if self.hosting else OFFER
        return bytes([kind]) + nonce + encrypt(self.key, nonce, self.public.raw, guest_key)

    def take_greeting(self, message):
        bound = b"" if self.hosting else self.public.raw
        theirs = decrypt(self.key, message[1:25], message[25:], bound)
        self.hearing, self.saying = (ctypes.create_string_buffer(32) for _ in range(2))
        agree = getattr(sodium, f"crypto_kx_{'server' if self.hosting else 'client'}_session_keys")
        agree(self.hearing, self.saying, self.public, self.secret, theirs)
        return theirs

    def close(self, message, delivery):
        self.counts[delivery] += 1
        head = struct.pack("<BQ", delivery, self.counts[delivery])
        return head + encrypt(self.saying, head, message)

    def open(self, message):
        return decrypt(self.hearing, message[:9], message[9:])


def code_of(invite):
    bits = "".join(f"{ALPHABET.index(letter):05b}" for letter in invite[-16:])
    return int(bits, 2).to_bytes(10, "big")


def invite_to(port, code):
    bits = f"{int.from_bytes(code, 'big'):080b}"
    letters = "".join(ALPHABET[int(bits[at : at + 5], 2)] for at in range(0, 80, 5))
    return f"{LOOPBACK}:{port}/{letters}"


def room_of(code):
    return hashlib.blake2b(code, digest_size=16, key=b"Cairn 2: the room's name").digest()


def knock(code):
    return bytes([KNOCK, 2]) + room_of(code)


def open_room(code, key=KEY):
    return bytes([OPEN, 2]) + room_of(code) + key


def line(text):
    return bytes([len(text.encode())]) + text.encode()


def listing(code, name):
    return bytes([LIST, 2]) + code + line(name) + line("Game") + bytes([1, 1, 0, 0])


def data(message, delivery=RELIABLY, guest=0):
    return struct.pack("<BHB", DATA, guest, delivery) + message


def hello(version, spectator=False):
    return bytes([HELLO]) + line(version) + struct.pack("<QB??IB", 7, 0, spectator, False, 0, 0)


def sync(stamp, spans=None, serial=1, checked=(0, 0)):
    """`spans` gives a seat's (first frame, number of frames, buttons)."""
    fields = (SYNC, serial, True, stamp, 0, 0, 0, 100, *checked, NO_END)
    message = struct.pack("<BB?5xIIIIBIQI", *fields) + bytes(16 + 26)
    for seat in range(4):
        if seat in (spans or {}):
            first, length, buttons = spans[seat]
            message += struct.pack("<HHHhhBI", 9, length, buttons, 0, 0, 0, first)
        else:
            message += bytes(2)
    return message


class RawPeer:
    """With a `code`, it seals what it says and opens what it hears."""

    def __init__(self, wire):
        self.wire, self.send = wire, wire.send
        self.seals, self.heard, self.read = None, [], 0

    def until(self, condition):
        deadline, alive_at = time.monotonic() + PATIENCE / 4, 0
        while not (value := condition()):
            assert not self.wire.refusal, f"refused: {self.wire.refusal}"
            assert time.monotonic() < deadline, "waited in vain"
            if self.wire.connected and time.monotonic() > alive_at:
                self.send(bytes([ALIVE]), False)
                alive_at = time.monotonic() + 0.25
            self.wire.service()
            self.unseal()
        return value

    def unseal(self):
        packets, self.read = self.wire.packets[self.read :], len(self.wire.packets)
        for packet in packets:
            if packet[0] != DATA or self.seals is None:
                continue
            guest, message = packet[1], packet[4:]
            seal = self.seals[guest]
            if message[0] == OFFER:
                self.send(data(seal.greeting(seal.take_greeting(message)), guest=guest))
            elif message[0] == ANSWER:
                seal.take_greeting(message)
            elif seal.saying:
                self.heard.append(seal.open(message))

    def refused(self):
        return self.until(lambda: self.wire.refusal)

    def enter(self, greeting, code=None):
        self.send(greeting)
        self.until(lambda: bytes([ENTER]) in self.wire.packets)
        if code:
            self.seals = collections.defaultdict(lambda: Seal(code, greeting[0] == OPEN))
        if code and greeting[0] == KNOCK:
            self.send(data(self.seals[0].greeting()))
            self.until(lambda: self.seals[0].saying)
        return self

    def say(self, message, guest=0):
        self.send(data(self.seals[guest].close(message, RELIABLY), guest=guest))

    def messages(self, kind):
        return [message for message in self.heard if message[0] == kind]

    def bye(self):
        return BYES[self.until(lambda: self.messages(BYE))[0][1]]
