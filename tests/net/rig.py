"""Whole online games between real processes on loopback, and the offline run that they must equal."""

import contextlib
import http.client
import itertools
import random
import re

from net.proxy import LOOPBACK, Proxy
from support import PATIENCE, CairnTest

BUTTONS = ["left", "right", "up", "down", "a", "b"]

# Everything that every player does goes into one number, which reaches the screen and stdout.
MIXER = """
local sum = 0
function init() print("start", playerCount(), online(), (loadData() or {}).sum) end
function update()
  for player = 1, playerCount() do
    for bit, name in ipairs { "left", "right", "up", "down", "a", "b" } do
      if button(name, player) then sum = (sum * 31 + bit + 8 * player + math.random(9)) % 1000003 end
    end
    local x, y, down = pointer(player)
    sum = (sum + x + 3 * y + (down and 7 or 0)) % 1000003
    if typed(player) ~= "" then print(frame(), player, "typed", typed(player)) end
    if pressed("a", player) then playTone(200 + sum % 500, 6) end
  end
  if frame() % 50 == 0 then print(frame(), sum) end
  if frame() % 100 == 0 then saveData { sum = sum } end
end
function draw() setPixel(frame() % 128, frame() // 128 % 128, sum % 32) end
function drawFor(player) rectFill(0, 120, 8 * player, 8, 7) end
"""


def mashing(seed, frames, buttons=BUTTONS, longest=12):
    """A player's (frame, words) lines: a change every few frames."""
    chance = random.Random(seed)
    lines, frame = [], 1
    while frame <= frames:
        lines.append((frame, " ".join(chance.sample(buttons, chance.randrange(3))) or "-"))
        frame += chance.randint(1, longest)
    return lines


def port_of(invite):
    return int(re.search(r":(\d+)/", invite)[1])


def via(invite, port):
    return re.sub(r":\d+/", f":{port}/", invite)


def by_websocket(invite):
    return "ws://" + invite.replace("/", "/play#")


def get(port, path, method="GET"):
    """The status and the body."""
    with contextlib.closing(http.client.HTTPConnection(LOOPBACK, port, timeout=PATIENCE)) as call:
        call.request(method, path)
        answer = call.getresponse()
        return answer.status, answer.read()


class NetTest(CairnTest):
    def setUp(self):
        super().setUp()
        self.names = map("peer{}".format, itertools.count())

    def proxy(self, target, kind=Proxy, **options):
        proxy = kind(target, **options)
        self.addCleanup(proxy.close)
        return proxy

    def relay(self, *arguments, port=0):
        relay = self.start("relay", "--bind", LOOPBACK, "--port", port, *arguments)
        relay.port = int(self.await_error(relay, r"listening on 127\.0\.0\.1:(\d+)")[1])
        return relay

    def peer(self, command, lines, arguments):
        """Starts a headless peer that keeps its replay and its last picture."""
        name = next(self.names)
        if lines is not None:
            text = "".join(f"{frame} {words}\n" for frame, words in lines)
            arguments += ("--replay", self.write(f"{name}.in", text))
        outputs = ("--record", f"{name}.replay", "--screenshot", f"{name}.png")
        process = self.start(*command, "--headless", *outputs, *arguments)
        process.name = name
        return process

    def host(self, cart, *arguments, lines=None, relay=None):
        """`relay` is a port, or an address."""
        address = f"{LOOPBACK}:{relay}" if isinstance(relay, int) else relay
        route = ("--relay", address) if relay else ("--port", 0)
        host = self.peer(("host", cart, "--bind", LOOPBACK, *route), lines, arguments)
        said = self.await_error(host, r"(?m)^invite: (\S+)\nlink: (\S+)\n")
        host.invite, host.link = said.groups()
        return host

    def join(self, invite, *arguments, lines=None):
        return self.peer(("join", invite), lines, arguments)

    def await_error(self, process, pattern):
        return process.until(lambda: re.search(pattern, process.err()))

    def await_frame(self, process, frame):
        """For a cart that prints its frame number now and then."""
        process.until(lambda: re.search(rf"(?m)^{frame}\t", process.out()))

    def finish(self, *processes, status=0):
        for process in processes:
            self.assertEqual(process.wait(PATIENCE), status, process.err())

    def result(self, process):
        """What it printed, and the input that it ran on."""
        return process.out(), (self.dir / f"{process.name}.replay").read_text()

    def picture(self, process):
        return (self.dir / f"{process.name}.png").read_bytes()

    def offline(self, cart, players, frames, *arguments, seed=1, status=0):
        """Plays the players' lines with no network, from a replay that is written here."""
        merged = sorted(
            (
                (frame, seat, words)
                for seat, lines in enumerate(players, 1)
                for frame, words in lines
            ),
            key=lambda line: line[:2],
        )
        text = f"seed {seed}\nplayers {len(players)}\nonline\n"
        text += "".join(f"{frame} p{seat} {words}\n" for frame, seat, words in merged)
        name = next(self.names)
        arguments += ("--frames", frames, "--replay", self.write(f"{name}.in", text))
        process = self.peer(("run", cart), None, arguments)
        self.finish(process, status=status)
        return process

    def assert_agree(self, expected, *peers):
        for peer in peers:
            self.assertEqual(self.result(peer), self.result(expected), peer.err())
