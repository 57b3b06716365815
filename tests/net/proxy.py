"""A bad network on loopback: proxies that delay, lose, repeat and reorder."""

import contextlib
import heapq
import itertools
import queue
import random
import selectors
import socket
import threading
import time

LOOPBACK = "127.0.0.1"


class Proxy(threading.Thread):
    """Passes datagrams from `self.port` to the loopback port `target`, and the answers back.

    Each way takes half of `round_trip`, give or take `jitter`. A few datagrams come twice, and a few
    are held for so long that several others overtake them. While `cut` is set, nothing passes.
    """

    def __init__(self, target, round_trip=0.15, jitter=0.015, loss=0.1, repeats=0.05, late=0.05):
        super().__init__(daemon=True)
        self.target = (LOOPBACK, target)
        self.delay, self.jitter = round_trip / 2, jitter
        self.loss, self.repeats, self.late = loss, repeats, late
        self.cut = self.stopping = False
        self.counts = {"passed": 0, "lost": 0, "repeated": 0, "late": 0}
        self.random = random.Random(1)
        self.selector = selectors.DefaultSelector()
        self.front = self.open(None)
        self.port = self.front.getsockname()[1]
        self.backs, self.seen = {}, []
        self.queue, self.order = [], itertools.count()
        self.start()

    def open(self, client):
        sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        sock.bind((LOOPBACK, 0))
        self.selector.register(sock, selectors.EVENT_READ, client)
        return sock

    def happens(self, chance, name):
        happened = self.random.random() < chance
        self.counts[name] += happened
        return happened

    def schedule(self, sock, data, address):
        if self.cut or self.happens(self.loss, "lost"):
            return
        self.counts["passed"] += 1
        for _ in range(1 + self.happens(self.repeats, "repeated")):
            delay = self.delay + self.random.uniform(-self.jitter, self.jitter)
            delay += self.delay * self.happens(self.late, "late")
            entry = (time.monotonic() + delay, next(self.order), sock, data, address)
            heapq.heappush(self.queue, entry)

    def receive(self, sock, client):
        data, sender = sock.recvfrom(65536)
        self.seen.append(data)
        if client:
            self.schedule(self.front, data, client)
            return
        if sender not in self.backs:
            self.backs[sender] = self.open(sender)
        self.schedule(self.backs[sender], data, self.target)

    def run(self):
        while not self.stopping:
            wait = self.queue[0][0] - time.monotonic() if self.queue else 0.05
            for key, _ in self.selector.select(max(wait, 0)):
                self.receive(key.fileobj, key.data)
            while self.queue and self.queue[0][0] <= time.monotonic():
                _, _, sock, data, address = heapq.heappop(self.queue)
                sock.sendto(data, address)

    def close(self):
        self.stopping = True
        self.join()
        self.selector.close()
        for sock in [self.front, *self.backs.values()]:
            sock.close()


class StreamProxy(threading.Thread):
    """The same for TCP, which loses nothing: it delays, and now and then stalls.

    All that passes is kept in `seen`. `drop()` breaks the connections that are open.
    """

    def __init__(self, target, round_trip=0.15, stall=0.0, stall_every=5.0):
        super().__init__(daemon=True)
        self.target, self.delay = (LOOPBACK, target), round_trip / 2
        self.stall, self.stall_every = stall, stall_every
        self.front = socket.create_server((LOOPBACK, 0))
        self.port = self.front.getsockname()[1]
        self.seen, self.socks = [], []
        self.start()

    def run(self):
        with contextlib.suppress(OSError):
            while True:
                pair = [self.front.accept()[0], socket.create_connection(self.target)]
                self.socks += pair
                for source, sink in (pair, pair[::-1]):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    waiting = queue.SimpleQueue()
                    for work, sock in ((self.read, source), (self.write, sink)):
                        threading.Thread(target=work, args=(sock, waiting), daemon=True).start()

    def read(self, sock, waiting):
        with contextlib.suppress(OSError):
            while data := sock.recv(65536):
                self.seen.append(data)
                due = time.monotonic() + self.delay
                waiting.put((due + max(self.stall - due % self.stall_every, 0), data))
        waiting.put((0, b""))

    def write(self, sock, waiting):
        with contextlib.suppress(OSError):
            for due, data in iter(waiting.get, (0, b"")):
                time.sleep(max(due - time.monotonic(), 0))
                sock.sendall(data)
            sock.shutdown(socket.SHUT_WR)

    def drop(self, also=()):
        socks, self.socks = self.socks, []
        for sock in [*socks, *also]:
            with contextlib.suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)
            sock.close()

    def close(self):
        self.drop([self.front])
