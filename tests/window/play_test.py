"""Playing in the real window."""

import array
import shutil
import struct
import subprocess
import unittest

from window.desktop import WindowTest, desktop

RED, GREEN, BLUE, BACKDROP = 0xFF0000, 0x00FF00, 0x0000FF, 0x05040C
PALETTE = {"palette.hex": "ff0000\n00ff00\n0000ff\n"}

# Prints what it is given. Its screen is stripes, which turn blue while `a` is held.
ECHO = """
local NAMES = { "left", "right", "up", "down", "a", "b", "x", "y", "start" }
local wasDown = false
function init() print("ready") end
function update()
  for player = 1, 2 do
    for _, name in ipairs(NAMES) do
      if pressed(name, player) then print("+" .. name .. player) end
      if released(name, player) then print("-" .. name .. player) end
    end
  end
  local x, y, down = pointer()
  if down and not wasDown then print(("click %d %d"):format(x, y)) end
  wasDown = down
  for _, code in utf8.codes(typed()) do print("typed " .. utf8.char(code)) end
end
function draw()
  clear(button("a") and 2 or 0)
  for x = 1, 127, 2 do line(x, 0, x, 127, 1) end
end
"""


class PlayTest(WindowTest):
    def open_echo(self, *arguments, extra=""):
        self.open("run", self.cart(ECHO + extra, PALETTE), "--scale", 3, *arguments)
        self.await_color(0, 100, RED)

    def test_keys_reach_the_game_and_the_game_reaches_the_screen(self):
        self.open_echo()
        self.assertEqual(self.title(), "game")
        self.xdo("keydown", "z")
        self.await_color(0, 100, BLUE)
        self.xdo("keyup", "z")
        self.await_color(0, 100, RED)
        self.xdo("key", "--delay", 0, "Right", "w", "Return")
        for line in ("-right1", "-up2", "-start1"):
            self.await_line(line)
        presses = sorted(line for line in self.lines() if line.startswith("+"))
        self.assertEqual(presses, ["+a1", "+right1", "+start1", "+up2"])

    def test_any_shape_is_sharp_and_centred_with_a_true_pointer(self):
        del self.env["SDL_RENDER_DRIVER"], self.env["SDL_FRAMEBUFFER_ACCELERATION"]
        self.open_echo()
        self.xdo("windowsize", self.window, 701, 300)
        left, top = (701 - 256) // 2, (300 - 256) // 2
        expected = [BACKDROP] * left + [RED, RED, GREEN, GREEN] * 64 + [BACKDROP] * (left + 1)
        self.game.until(lambda: desktop().row(top)[:701] == expected)
        self.assertEqual(set(desktop().row(top - 1)[:701]), {BACKDROP})
        for x, y, line in ((0, 0, "click 0 0"), (255, 3, "click 127 1"), (-1, 9, "click -1 4")):
            self.click(left + x, top + y)
            self.await_line(line)

    def test_losing_focus_releases_held_keys(self):
        self.open_echo()
        first, window = self.game, self.window
        self.addCleanup(self.xdo, "keyup", "Left")
        self.xdo("keydown", "Left")
        self.await_line("+left1")
        self.open("run", self.cart("", name="other"), "--scale", 1)
        self.game, self.window = first, window
        self.await_line("-left1")

    def test_a_hidden_window_stops_the_game_until_it_is_shown(self):
        self.open_echo(extra="function draw() clear(0) print(frame()) end")
        self.xdo("windowunmap", "--sync", self.window)
        main, seen = self.dir / "game/main.lua", []
        for edits in (1, 2, 3):  # each is taken up in a tick of its own, which prints if it plays
            main.write_text(main.read_text() + " ")
            self.game.until(lambda: self.game.err().count("reloaded") >= edits)
            seen.append(len(self.lines()))
        self.assertEqual(seen[0], seen[2])
        self.xdo("windowmap", self.window)
        self.game.until(lambda: len(self.lines()) > seen[2] + 2)
        self.await_color(0, 100, RED)  # drawn again, though the picture is the same

    @unittest.skipUnless(shutil.which("setxkbmap"), "needs setxkbmap")
    def test_buttons_go_by_position_and_text_by_layout(self):
        self.keys("Shift_L")  # xdotool's keyboard takes up a layout only once it has been used
        self.addCleanup(subprocess.run, ["setxkbmap", "us"], env=self.env)
        subprocess.run(["setxkbmap", "fr"], env=self.env, check=True)
        self.open_echo()
        self.keys("52 11")  # X's codes for where US keyboards have Z and 2
        for line in ("+a1", "typed w", "typed é"):
            self.await_line(line)

    def test_text_mode_keeps_letters_from_the_buttons(self):
        self.open_echo(extra="textInput(true)")
        self.keys("z Up")
        self.await_line("+up1")
        self.assertIn("typed z", self.lines())
        self.assertNotIn("+a1", self.lines())

    def test_the_menu_restarts_and_quits(self):
        self.open_echo()
        self.keys("Escape Down Return")
        self.await_line("ready", count=2)
        self.keys("Escape Up Return")
        self.await_exit()
        self.assertEqual(self.lines(), ["ready", "ready"])

    def test_a_rebound_key_and_the_volume_are_kept(self):
        self.open_echo()
        self.keys("Escape Down Down Left Down Down Down Return Return q Escape Escape ctrl+q")
        self.await_exit()
        settings = (self.dir / "home/.config/cairn/settings.txt").read_text().splitlines()
        self.assertIn("volume 7", settings)
        self.assertIn("p1 left Q", settings)
        self.open_echo()
        self.keys("Left q")
        self.await_line("-left1")
        self.assertEqual(self.lines().count("+left1"), 1)

    def test_keys_save_a_screenshot_and_a_gif_beside_what_is_there(self):
        self.write("game-1.png", "precious")
        self.open_echo()
        self.keys("F12 F10 ctrl+q")
        self.await_exit()
        self.assertEqual((self.dir / "game-1.png").read_text(), "precious")
        self.assertEqual(
            struct.unpack(">II", (self.dir / "game-2.png").read_bytes()[16:24]), (512, 512)
        )
        gif = (self.dir / "game-1.gif").read_bytes()
        self.assertEqual(struct.unpack("<6sHH", gif[:10]), (b"GIF89a", 384, 384))

    def test_a_recorded_run_replays_headless(self):
        self.open_echo("--record", "run.replay")
        self.keys("x Up")
        self.click(30, 60)
        self.await_line("click 10 20")
        self.await_line("-up1")
        self.keys("ctrl+q")
        self.await_exit()
        again = self.cairn("run", "game", "--headless", "--replay", "run.replay")
        self.assertEqual(again.stdout, self.game.out())

    def test_with_no_sound_device_it_plays_silently(self):
        self.env["SDL_AUDIODRIVER"] = "absent"
        result = self.cairn("run", self.cart("function draw() print(frame()) end"), "--frames", 3)
        self.assertEqual(result.stdout.split(), ["1", "2", "3"])
        self.assertIn("without sound", result.stderr)

    def test_the_games_sound_reaches_the_device_and_never_clicks(self):
        self.env.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="heard.raw")
        files = {"sounds/hum.sound": "wave sine, A3*200"}
        main = "playSound('hum', { loop = true, pan = -1 })"
        self.open("run", self.cart(main, files), "--scale", 1)
        heard = self.dir / "heard.raw"
        self.game.until(lambda: heard.exists() and len(set(heard.read_bytes())) > 200)
        self.keys("Escape Escape F5 F6 F5 ctrl+r F8 F8 F8 F8 ctrl+q")
        self.await_exit()
        both = array.array("h", heard.read_bytes())
        wave = [*both[::2], 0]
        self.assertFalse(any(both[1::2]))
        self.assertLess(max(abs(b - a) for a, b in zip(wave, wave[1:])), max(wave) / 8)

    def test_with_no_display_the_error_names_headless(self):
        del self.env["DISPLAY"], self.env["SDL_VIDEODRIVER"]
        self.assertIn("--headless", self.cairn("run", self.cart(ECHO), status=1).stderr)
