"""Windows and Linux in one online game, on loopback."""

import functools
from unittest import mock

from net.proxy import LOOPBACK
from net.rig import MIXER, NetTest, mashing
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

    def test_a_port_that_is_taken_is_named(self):
        result = self.cairn("relay", "--bind", LOOPBACK, "--port", self.relay().port, status=1)
        self.assertIn("Address already in use", result.stderr)
