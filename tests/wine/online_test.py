"""Windows and Linux in one online game, on loopback."""

import functools
from unittest import mock

from net.proxy import LOOPBACK
from net.rig import MIXER, NetTest, by_websocket, get, mashing
from wine.rig import LINUX

FRAMES = 300
PLAYERS = [mashing(seed, FRAMES) for seed in range(2)]


class Together(NetTest):
    def on_linux(self):
        return mock.patch.object(self, "start", functools.partial(self.start, program=LINUX))

    def check(self, host, guest):
        self.finish(host, guest)
        self.assert_agree(self.offline("game", PLAYERS, FRAMES), host, guest)

    def test_a_windows_guest_of_a_linux_host(self):
        with self.on_linux():
            host = self.host(self.cart(MIXER), "--frames", FRAMES, lines=PLAYERS[0])
        self.check(host, self.join(host.invite, "--frames", FRAMES, lines=PLAYERS[1]))

    def test_a_linux_guest_of_a_windows_host_through_a_windows_relay(self):
        relay = self.relay()
        host = self.host(self.cart(MIXER), "--frames", FRAMES, lines=PLAYERS[0], relay=relay.port)
        with self.on_linux():
            guest = self.join(host.invite, "--frames", FRAMES, lines=PLAYERS[1])
        self.check(host, guest)

    def test_windows_calls_and_answers_by_websocket(self):
        relay = self.relay()
        self.assertIn(b"<title>Cairn</title>", get(relay.port, "/play")[1])
        address = f"ws://{LOOPBACK}:{relay.port}"
        host = self.host(self.cart(MIXER), "--frames", FRAMES, lines=PLAYERS[0], relay=address)
        with self.on_linux():
            guest = self.join(by_websocket(host.invite), "--frames", FRAMES, lines=PLAYERS[1])
        self.check(host, guest)

    def test_a_game_exported_with_a_relay_hosts_through_it(self):
        with self.on_linux():
            relay = f"{LOOPBACK}:{self.relay().port}"
        self.cairn("export", self.cart(MIXER), "--exe", "--relay", relay, "-o", "game.exe")
        exported = functools.partial(self.start, program=self.dir / "game.exe")
        with mock.patch.object(self, "start", exported):
            host = self.peer(("--host",), PLAYERS[0], ("--frames", FRAMES))
        link = self.await_error(host, r"link: (\S+)\s")[1]
        self.check(host, self.join(link, "--frames", FRAMES, lines=PLAYERS[1]))

    def test_a_port_that_is_taken_is_named(self):
        result = self.cairn("relay", "--bind", LOOPBACK, "--port", self.relay().port, status=1)
        self.assertIn("Address already in use", result.stderr)
