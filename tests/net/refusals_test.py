"""Whatever a stranger, a guest or a host sends wrongly is refused, and nobody else notices."""

import json
import random
import re
import socket
import struct
import time

from net import raw, wires
from net.proxy import LOOPBACK
from net.raw import KEY, RawPeer, code_of, data, hello, knock, open_room, sync
from net.rig import MIXER, NetTest, get, mashing, port_of, via

FRAMES = 300
PLAYERS = [mashing(seed, FRAMES) for seed in (1, 2)]


class OverUdp(NetTest):
    WIRE = wires.Udp

    def setUp(self):
        super().setUp()
        self.game = self.cart(MIXER)
        self.version = self.cairn("--version").stdout.split()[-1]

    def call(self, port):
        peer = RawPeer(self.WIRE(port))
        self.addCleanup(peer.wire.close)
        peer.until(lambda: peer.wire.connected)
        return peer

    def enter(self, invite):
        return self.call(port_of(invite)).enter(knock(code_of(invite)), code_of(invite))

    def begin(self, relay=None):
        """A game that goes on until `end`, with both players' input well under way."""
        host = self.host(self.game, "--frames", 10**8, lines=PLAYERS[0], relay=relay)
        proxy = self.proxy(port_of(host.invite), round_trip=0.04, jitter=0, loss=0)
        guest = self.join(via(host.invite, proxy.port), "--frames", 10**8, lines=PLAYERS[1])
        self.await_frame(guest, 50)
        return host, guest

    def end(self, host, guest):
        self.await_frame(guest, FRAMES)
        host.terminate()
        host.wait()
        self.finish(guest)
        frames = re.search(r"(?m)^end (\d+)", self.result(host)[1])[1]
        self.assert_agree(self.offline(self.game, PLAYERS, frames), host, guest)
        self.assertNotIn("connection", host.err() + guest.err())

    def send_rubbish(self, port):
        chance = random.Random(1)
        with socket.socket(type=socket.SOCK_DGRAM) as sock:
            sock.bind((LOOPBACK, 0))
            for size in [0, 1, 5000, 60000] + [chance.randrange(200) for _ in range(200)]:
                sock.sendto(chance.randbytes(size), (LOOPBACK, port))

    def try_strangers(self, invite):
        port, code = port_of(invite), code_of(invite)
        self.send_rubbish(port)
        for packet, refusal in (
            (knock(code[:-1] + bytes([code[-1] ^ 1])), "code"),
            (knock(code)[:-1], "malformed"),
            (knock(code) + b"x", "malformed"),
            (bytes([raw.KNOCK, 1]) + code, "version"),
            (bytes([raw.OPEN, 1]) + code + KEY, "version"),
            (b"", "malformed"),
            (b"\xff" * 20, "malformed"),
            (data(hello(self.version)), "malformed"),
            (data(bytes(5000)), "oversized"),
        ):
            stranger = self.call(port)
            stranger.send(packet)
            self.assertEqual(stranger.refused(), refusal, packet[:20])
            self.assertEqual(set(stranger.wire.packets) - {bytes([raw.ALIVE])}, set())
        eavesdropper = self.call(port).enter(knock(code))  # who has seen the room's name go by
        eavesdropper.send(data(raw.Seal(KEY, hosting=False).greeting()))
        self.assertEqual(eavesdropper.refused(), "none")
        self.assertNotIn(raw.DATA, [packet[0] for packet in eavesdropper.wire.packets])
        wrong = invite[:-1] + ("1" if invite.endswith("0") else "0")
        errors = self.cairn("join", wrong, "--headless", status=1).stderr
        self.assertIn("no game there has that code", errors)

    def try_guests(self, invite):
        watch = hello(self.version, spectator=True)
        for messages, bye in (
            ([hello("0.0.1")], "version"),
            ([b""], "broke-rules"),
            ([sync(1)], "broke-rules"),
            ([watch, watch], "broke-rules"),
            ([watch, sync(1)[:-1]], "broke-rules"),
            ([watch, sync(1, {0: (1, 60000, 1)})], "broke-rules"),
            ([watch, sync(1, {1: (1, 60000, 1)})], "broke-rules"),
            ([watch, sync(1, checked=(20, 12345))], "mismatch"),
        ):
            guest = self.enter(invite)
            for message in messages:
                guest.say(message)
            self.assertEqual(guest.bye(), bye, messages)
        for packet, refusal in (
            (data(bytes(1126)), "oversized"),
            (bytes([raw.WENT, 1, 0]), "malformed"),
        ):
            guest = self.enter(invite)
            guest.send(packet)
            self.assertEqual(guest.refused(), refusal)
        self.enter(invite).send(bytes(1 << 20))

    def test_a_host_refuses_and_plays_on(self):
        host, guest = self.begin()
        self.try_strangers(host.invite)
        self.try_guests(host.invite)
        self.end(host, guest)
        self.assertIn("refused a guest with Cairn 0.0.1", host.err())
        self.assertIn("refused a guest who sent another player's input", host.err())

    def test_a_relay_refuses_and_its_rooms_play_on(self):
        relay = self.relay()
        games = [self.begin(relay.port) for _ in range(2)]
        invite = games[0][0].invite
        self.try_strangers(invite)
        self.try_guests(invite)
        usurper = self.call(relay.port)
        usurper.send(open_room(code_of(invite)))
        self.assertEqual(usurper.refused(), "code")
        for game in games:
            self.end(*game)
        self.assertRegex(relay.err(), r"Z refused 127\.0\.0\.1: an oversized packet\n")
        self.assertNotIn(invite[-16:], relay.err())

    def test_a_player_cannot_give_another_players_input(self):
        main = """function update() print(frame(), button("left", 1), button("left", 2)) end"""
        host = self.host(self.cart(main), "--frames", 6)
        player = self.enter(host.invite)
        player.say(hello(self.version))
        player.say(bytes([raw.CARD, 0, 0, 0]))
        latest = player.until(lambda: [sync for sync in player.messages(raw.SYNC) if sync[1] == 2])
        checked = struct.unpack_from("<IQ", latest[-1], 25)
        player.say(sync(1, serial=2, checked=checked))
        player.until(lambda: player.messages(raw.SYNC)[-1][2])
        for stamp, spans in enumerate(
            ({0: (1, 600, 1), 1: (1, 6, 0)}, {1: (1, 600, 0)}, {1: (1, 3, 1)}, {1: (1, 6, 0)}), 2
        ):
            player.say(sync(stamp, spans, 2, checked))
        player.until(lambda: host.out().count("\n") == 6)
        held = [line.split()[1:] for line in host.out().splitlines()]
        self.assertEqual(held, [["false", "true"]] * 3 + [["false", "false"]] * 3)
        self.assertIn("refused another player's input from player 2", host.err())

    def test_a_guest_checks_what_its_host_sends(self):
        relay, code = self.relay(), b"abcdefghij"
        host = self.call(relay.port).enter(open_room(code), code)

        def offer(bundle, size=None):
            welcome = struct.pack("<BBIBBI", raw.WELCOME, 1, 1, 1, 2, size or len(bundle))
            return [welcome, struct.pack("<BH", raw.CHUNK, len(bundle)) + bundle]

        start, no_input = b"\1" + bytes(8) + b"\1" + bytes(9), bytes(8)
        for number, (messages, complaint) in enumerate(
            (
                ([bytes([raw.BYE, 0, 0, 0, 0, 0, 3]) + b"9.9"], "the host runs Cairn 9.9"),
                (offer(start + b"\2\0\0\0\1\xff" + no_input), "cannot be loaded"),
                (offer(start + bytes(4) + b"\1\0\0\0x" + bytes(4)), "1's input is damaged"),
                (offer(start + bytes(4) + no_input + b"not a cart"), "cannot be loaded"),
                (offer(b"too long", size=3), "makes no sense"),
                (offer(b"", size=2**32 - 1), "makes no sense"),
            ),
            1,
        ):
            guest = self.join(raw.invite_to(relay.port, code))
            host.until(lambda: len(host.messages(raw.HELLO)) == number)
            for message in messages:
                host.say(message, guest=number)
            host.until(lambda: guest.poll() is not None)
            self.finish(guest, status=1)
            self.assertIn(complaint, guest.err())

    def test_a_relay_limits_rooms_and_guests(self):
        relay = self.relay("--rooms", 1)
        members = [self.call(relay.port).enter(open_room(KEY))]
        refused = self.start("host", self.game, "--headless", "--relay", f"{LOOPBACK}:{relay.port}")
        members[0].until(lambda: refused.poll() is not None)
        self.finish(refused, status=1)
        self.assertRegex(refused.err(), r"\Acairn: .*the relay is full.*\n\Z")
        for _ in range(15):
            members.append(self.call(relay.port).enter(knock(KEY)))
            for member in members:
                member.send(bytes([raw.ALIVE]), False)
        extra = self.call(relay.port)
        extra.send(knock(KEY))
        self.assertEqual(extra.refused(), "room-full")

    def test_a_relay_limits_the_connections_of_one_address(self):
        relay = self.relay("--per-address", 2)
        self.call(relay.port).enter(open_room(KEY))
        self.call(relay.port).enter(knock(KEY))
        third = RawPeer(self.WIRE(relay.port))
        self.addCleanup(third.wire.close)
        self.assertEqual(third.refused(), "crowded")

    def test_a_relay_limits_the_rate_and_names_the_true_sender(self):
        relay = self.relay("--rate", 60)
        host = self.call(relay.port).enter(open_room(KEY))
        guest = self.call(relay.port).enter(knock(KEY))
        for _ in range(1000):
            guest.send(data(b"a", raw.ONCE, guest=9), False)
        guest.send(data(b"z"))
        packets = host.wire.packets
        host.until(lambda: data(b"z", guest=1) in packets)
        self.assertIn(packets.count(data(b"a", raw.ONCE, guest=1)), range(60, 500))
        self.assertIn("beyond 60 packets a second", relay.err())
        for _ in range(200):
            guest.send(data(b"b"))
        self.assertEqual(guest.refused(), "fast")
        host.until(lambda: bytes([raw.WENT, 1, 0]) in packets)

    def test_a_guest_that_does_not_read_is_put_out_alone(self):
        relay = self.relay()
        host = self.call(relay.port).enter(open_room(KEY))
        self.call(relay.port).enter(knock(KEY))
        deaf = self.call(relay.port).enter(knock(KEY))

        def feed():
            deaf.send(bytes([raw.ALIVE]), False)
            for _ in range(10):
                host.send(data(bytes(1100), guest=2))
            time.sleep(0.005)
            return bytes([raw.WENT, 2, 0]) in host.wire.packets

        host.until(feed)
        self.assertIn("guest 2 left: too much was waiting to be delivered", relay.err())
        self.assertNotIn("the host left", relay.err())

    def test_a_listed_name_is_one_line_of_text(self):
        relay = self.relay()
        for name in ("a\nb", "\x1b[2J", "x" * 41):
            lister = self.call(relay.port)
            lister.send(raw.listing(KEY, name))
            self.assertEqual(lister.refused(), "malformed")
        self.call(relay.port).enter(raw.listing(KEY, '"><b>象'))
        self.assertEqual(
            [room["name"] for room in json.loads(get(relay.port, "/rooms")[1])], ['"><b>象']
        )


class OverWebSocket(OverUdp):
    WIRE = wires.WebSocket
