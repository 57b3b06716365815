"""Sticks, a cart's own buttons, live palettes, textures and recordings, through rollbacks."""

import random
import re

from net.rig import NetTest, mashing, port_of, via
from support import ROOT

FRAMES = 240
SOUND = ROOT / "tests/fixtures/api-sound"

# What is drawn builds up from frame to frame, so that nothing of a wrong guess could hide.
GAME = """
local mask, x, y = newImage(32, 32), 20, 20
newMap(16, 16)
playMusic("theme")
menuItem(1, "Wall", function(player) setTile(x // 8 + player, y // 8, 0) print("wall", player) end)
function update()
  for player = 1, 2 do
    local dx, dy = stick(player)
    local aimX, aimY = stick(player, "right")
    x, y = mapMove(x, y, 4, 4, dx, dy + wheel(player))
    if pressed("dash", player) then
      playSound(player == 1 and "zap" or "pluck", { pan = aimX, pitch = 1.5 + aimY })
      setPaletteColor(frame() % 32, frame(), 99 * player, 0, frame() % 128, 9)
      print(frame(), player, x, y, musicPosition())
    end
    if pressed("rightClick", player) then adjustMusic { speed = 1.5 + dx } end
    drawTo(mask)
    erase(button("click", player))
    circFill(16 + 14 * aimX, 16 + 14 * aimY, 3, frame() % 32)
    resetDraw()
  end
end
function draw() textureLine(mask, 0, frame() % 128, 127, frame() % 128, x, y, x + 60, y + 30) end
"""


def playing(seed):
    chance = random.Random(seed)
    lines = mashing(seed, FRAMES, ["left", "down", "dash", "rightClick"])
    for frame in range(5, FRAMES, 7):
        x, y = chance.randint(-70, 70) / 100, chance.randint(-70, 70) / 100
        choices = [f"stick {x} {y}", f"rightStick {x} {y}", "wheel -2", "menu 1"]
        lines.append((frame, chance.choice([*choices, "pointer 9 9 down", "pointer 9 9"])))
    return sorted(lines)


class ActionTest(NetTest):
    def test_both_peers_see_and_hear_what_an_offline_replay_gives(self):
        files = {"cart.lua": 'return { keys = { dash = "LShift" } }'}
        for name in ("music/theme.ogg", "sounds/zap.ogg", "sounds/pluck.wav"):
            files[name] = (SOUND / name).read_bytes()
        cart, players = self.cart(GAME, files), [playing(1), playing(2)]

        def options(name):
            return "--frames", FRAMES, "--stats", "--stereo", "--wav", f"{name}.wav"

        host = self.host(cart, *options("host"), lines=players[0])
        proxy = self.proxy(port_of(host.invite), round_trip=0.05)
        guest = self.join(via(host.invite, proxy.port), *options("guest"), lines=players[1])
        self.finish(host, guest)
        offline = self.offline(cart, players, FRAMES, "--stereo", "--wav", "offline.wav")
        self.assertIn("wall\t2", offline.out())
        self.assert_agree(offline, host, guest)
        heard = (self.dir / "offline.wav").read_bytes()
        for name, peer in {"host": host, "guest": guest}.items():
            self.assertGreater(int(re.search(r"(\d+) rollbacks", peer.err())[1]), 5)
            self.assertTrue(self.picture(peer) == self.picture(offline), name)
            self.assertTrue((self.dir / f"{name}.wav").read_bytes() == heard, name)
