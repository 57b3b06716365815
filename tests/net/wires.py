"""A connection to a port on loopback, made by hand: through the system's ENet, or a WebSocket."""

import ctypes
import ctypes.util
import select
import socket
import struct

from net.proxy import LOOPBACK

REFUSALS = """silence none version code room-full relay-full away malformed oversized fast slow
    stopping crowded""".split()
CLOSE = 8

CONNECTED, DISCONNECTED, RECEIVED = 1, 2, 3
RELIABLE, UNSEQUENCED = 1, 2

pointer, size, word = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint32


class Packet(ctypes.Structure):
    _fields_ = [("references", size), ("flags", word), ("data", pointer), ("size", size)]


class Event(ctypes.Structure):
    _fields_ = [
        ("type", ctypes.c_int),
        ("peer", pointer),
        ("channel", ctypes.c_uint8),
        ("data", word),
        ("packet", ctypes.POINTER(Packet)),
    ]


enet = ctypes.CDLL(ctypes.util.find_library("enet"))
for name, result, arguments in (
    ("host_create", pointer, [pointer, size, size, word, word]),
    ("host_connect", pointer, [pointer, pointer, size, word]),
    ("host_service", ctypes.c_int, [pointer, pointer, word]),
    ("host_flush", None, [pointer]),
    ("host_destroy", None, [pointer]),
    ("packet_create", pointer, [pointer, size, word]),
    ("packet_destroy", None, [pointer]),
    ("peer_send", ctypes.c_int, [pointer, ctypes.c_uint8, pointer]),
):
    function = getattr(enet, "enet_" + name)
    function.restype, function.argtypes = result, arguments


def address(port):
    return socket.inet_aton(LOOPBACK) + struct.pack("=Hxx", port)


class Udp:
    def __init__(self, port):
        self.host = enet.enet_host_create(address(0), 1, 1, 0, 0)
        self.peer = enet.enet_host_connect(self.host, address(port), 1, 0)
        self.connected, self.refusal, self.packets = False, None, []

    def close(self):
        enet.enet_host_destroy(self.host)

    def send(self, data, reliably=True):
        packet = enet.enet_packet_create(data, len(data), RELIABLE if reliably else UNSEQUENCED)
        enet.enet_peer_send(self.peer, 0, packet)
        enet.enet_host_flush(self.host)

    def service(self, wait_ms=5):
        event = Event()
        while enet.enet_host_service(self.host, ctypes.byref(event), wait_ms) > 0:
            wait_ms = 0
            if event.type == CONNECTED:
                self.connected = True
            elif event.type == DISCONNECTED:
                self.refusal = REFUSALS[event.data]
            else:
                packet = event.packet.contents
                self.packets.append(ctypes.string_at(packet.data, packet.size))
                enet.enet_packet_destroy(event.packet)


class WebSocket:
    REQUEST = (
        b"GET /room/ HTTP/1.1\r\nHost: cairn\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )

    def __init__(self, port):
        self.sock = socket.create_connection((LOOPBACK, port))
        self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sock.sendall(self.REQUEST)
        self.connected, self.refusal, self.packets = False, None, []
        self.frames = self.stream = b""

    def close(self):
        self.sock.close()

    def send(self, data, reliably=True):
        """In a frame whose mask is zero."""
        payload = struct.pack("<H", min(len(data), 0xFFFF)) + data
        try:
            self.sock.sendall(struct.pack(">BBQ4x", 0x82, 0xFF, len(payload)) + payload)
        except ConnectionError:
            pass  # the refusal may still be there to read

    def service(self, wait_ms=5):
        while not self.refusal and select.select([self.sock], [], [], wait_ms / 1000)[0]:
            wait_ms = 0
            try:
                data = self.sock.recv(65536)
            except ConnectionError:
                data = b""
            self.frames += data
            self.refusal = None if data else "silence"
            if not self.connected and self.frames.startswith(b"HTTP/1.1 101"):
                self.connected, self.frames = True, self.frames.partition(b"\r\n\r\n")[2]
            self.unframe()

    def unframe(self):
        while self.connected and len(self.frames) >= 4:
            short = self.frames[1] < 126
            start, size = (2, self.frames[1]) if short else (4, int.from_bytes(self.frames[2:4]))
            if len(self.frames) < start + size:
                break
            self.stream += self.frames[start : start + size] if self.frames[0] == 0x82 else b""
            self.frames = self.frames[start + size :]
        while len(self.stream) >= (end := 2 + int.from_bytes(self.stream[:2], "little")):
            packet, self.stream = self.stream[2:end], self.stream[end:]
            if packet[0] == CLOSE:
                self.refusal = REFUSALS[packet[1]]
            else:
                self.packets.append(packet)
