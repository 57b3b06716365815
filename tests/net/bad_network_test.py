"""A minute of blockpuzzle over 150 ms of round trip with jitter, 10% loss, repeats and reordering.

The games mostly wait, so all of them are played at once.
"""

import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

from net.rig import NetTest, mashing, port_of, via
from support import ROOT, SANITIZED

FRAMES = 1200 if SANITIZED else 3600
ARGUMENTS = ("--frames", FRAMES, "--stats")
PLAYERS = [mashing(seed, FRAMES, ["left", "right", "up", "down", "a", "a"], 24) for seed in (1, 2)]

# Wraps the game, so that stdout covers the whole run and tells how far it is.
WITNESS = """
require "witnessed"
local drawGame = draw
function draw()
  drawGame()
  if frame() % 60 > 0 then return end
  local sum = 0
  for at = 0, 128 * screenHeight() - 1, 3 do
    sum = (sum * 33 + (getPixel(at % 128, at // 128) or 0)) % 1000003
  end
  print(frame(), sum)
end
"""


class BadNetworkTest(NetTest):
    def begin(self, relay=None):
        """The host, and the guest behind a proxy of its own."""
        host = self.host(self.game, *ARGUMENTS, lines=PLAYERS[0], relay=relay)
        proxy = self.proxy(port_of(host.invite))
        return host, self.join(via(host.invite, proxy.port), *ARGUMENTS, lines=PLAYERS[1]), proxy

    def direct(self):
        host, guest, proxy = self.begin()
        self.await_frame(host, 300)
        spectator = self.join(via(host.invite, proxy.port))
        self.finish(host, guest, spectator)
        self.assertIn("you are a spectator", spectator.err())
        self.assertTrue(all(proxy.counts.values()), proxy.counts)
        # Headless peers run flat out, so one rollback serves many changes of input. How many varies
        # with the machine, and this only shows that they went back again and again.
        for peer in (host, guest):
            self.assertGreater(int(re.search(r"(\d+) rollbacks", peer.err())[1]), FRAMES // 180)
        return host, guest, spectator

    def both_behind_the_relay(self):
        """Each has half of the round trip, and all of the loss."""
        proxy = self.proxy(self.server.port, round_trip=0.075)
        host = self.host(self.game, *ARGUMENTS, lines=PLAYERS[0], relay=proxy.port)
        guest = self.join(host.invite, *ARGUMENTS, lines=PLAYERS[1])
        self.finish(host, guest)
        return host, guest

    def cut_off_then_killed(self, relay=None):
        host, guest, proxy = self.begin(relay)
        self.await_frame(guest, 300)
        proxy.cut = True
        self.await_error(host, "player 2 has lost the connection")
        time.sleep(3)  # past the point where both ends give the connection up
        proxy.cut = False
        self.await_error(host, "player 2 is back")
        self.await_frame(guest, 600)
        guest.kill()
        guest = self.join(via(host.invite, proxy.port), *ARGUMENTS, lines=PLAYERS[1])
        self.finish(host, guest)
        self.assertIn("you are player 2", guest.err())
        return host, guest

    def test_every_peer_equals_the_offline_replay(self):
        self.game = shutil.copytree(ROOT / "carts/blockpuzzle", self.dir / "blockpuzzle")
        (self.game / "main.lua").rename(self.game / "witnessed.lua")
        (self.game / "main.lua").write_text(WITNESS)
        self.server = self.relay()
        with ThreadPoolExecutor(4) as pool:
            games = {
                "direct, with a late spectator": pool.submit(self.direct),
                "both behind the relay": pool.submit(self.both_behind_the_relay),
                "dropping out": pool.submit(self.cut_off_then_killed),
                "dropping out of the relay": pool.submit(
                    self.cut_off_then_killed, self.server.port
                ),
            }
            expected = self.offline(self.game, PLAYERS, FRAMES)
        self.assertEqual(len(set(expected.out().splitlines())), FRAMES // 60)
        for name, game in games.items():
            with self.subTest(name):
                peers = game.result()
                self.assert_agree(expected, *peers)
                self.assertEqual(self.picture(peers[0]), self.picture(expected))
