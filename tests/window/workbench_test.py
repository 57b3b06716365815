"""Editing a cart under its running window, and moving through time."""

from window.desktop import WindowTest, desktop

SIDE = 384  # the window's, at scale 3; the workbench then draws one pixel to a pixel
MIDDLE = (SIDE // 2, SIDE // 2)
WHOLE_TRACK = SIDE - 40
RED, GREEN = 0xFF0000, 0x00FF00
ERROR_HEADING, BANNER_EDGE, BAR = 0x5A1A35, 0xFF9A8A, 0x1E1B33

FALLING = """local GRAVITY = 1
local COLOR = 0
local y = 0
function init() print("init") end
function update()
  y = y + GRAVITY
  if pressed("b") then y = y + broken end
  print(frame() .. " " .. y)
end
function draw() clear(COLOR) end
"""


class WorkbenchTest(WindowTest):
    def open_falling(self, code=FALLING):
        self.code = code
        self.open("run", self.cart(code, {"palette.hex": "ff0000\n00ff00\n"}), "--scale", 3)

    def edit(self, old, new):
        self.code = self.code.replace(old, new)
        self.write("game/.saving", self.code).replace(self.dir / "game/main.lua")

    def heights(self):
        """(frame, y) for each frame run, in order."""
        return [tuple(map(int, line.split())) for line in self.lines() if line != "init"]

    def await_frames(self, count):
        total = len(self.heights()) + count
        self.game.until(lambda: len(self.heights()) >= total)

    def pause(self):
        self.keys("F5")
        self.await_color(1, SIDE - 2, BAR)

    def test_a_saved_edit_changes_the_game_where_it_is(self):
        self.open_falling()
        self.await_frames(5)
        self.edit("GRAVITY = 1\nlocal COLOR = 0", "GRAVITY = 1000\nlocal COLOR = 1")
        self.await_color(*MIDDLE, GREEN)
        self.await_frames(2)
        heights = [y for _, y in self.heights()]
        self.assertEqual({b - a for a, b in zip(heights, heights[1:])}, {1, 1000})
        self.assertEqual(self.lines().count("init"), 1)

    def test_a_syntax_error_puts_a_banner_over_the_running_game(self):
        def has_banner():
            return any(desktop().row(y)[1] == BANNER_EDGE for y in range(20, 80))

        self.open_falling()
        self.edit("y + GRAVITY", "y + + GRAVITY")
        self.game.until(has_banner)
        self.await_frames(3)
        self.assertIn("main.lua:6:", self.game.err())
        self.edit("y + + GRAVITY", "y + GRAVITY")
        self.game.until(lambda: not has_banner())

    def test_an_error_shows_offers_a_replay_and_ends_with_a_fix(self):
        self.open_falling()
        self.await_frames(3)
        self.keys("x")
        self.await_color(1, 1, ERROR_HEADING)
        self.keys("shift+F10")
        self.game.until((self.dir / "game-1.replay").exists)
        again = self.cairn("run", "game", "--headless", "--replay", "game-1.replay", status=1)
        self.assertIn("main.lua:7:", again.stderr)
        self.edit("broken", "0")
        self.await_color(1, 1, RED)
        self.await_frames(3)
        heights = self.heights()
        self.assertEqual(heights, [(n, n) for n in range(1, len(heights) + 1)])

    def test_an_error_at_the_start_ends_with_a_fix(self):
        self.open_falling(FALLING.replace("local y = 0", "local y = = 0"))
        self.await_color(1, 1, ERROR_HEADING)
        self.edit("= = 0", "= 0")
        self.await_line("3 3")

    def test_time_is_dragged_back_and_played_again_under_an_edit(self):
        self.open_falling()
        self.await_frames(30)
        self.pause()
        end = self.heights()[-1][0]
        self.xdo("mousemove", SIDE - 8, WHOLE_TRACK, "mousedown", 1)
        self.xdo("mousemove", SIDE // 2, WHOLE_TRACK, "mouseup", 1)
        self.game.until(lambda: desktop().row(WHOLE_TRACK)[SIDE // 2 + 30] == 0x33324F)
        self.edit("GRAVITY = 1", "GRAVITY = 1000")
        self.await_frames(end + 5)

        looped = self.heights()[end:]
        start = looped[0][0] - 1
        self.assertAlmostEqual(start, end / 2, delta=2)
        one_pass = [(n, start + 1000 * (n - start)) for n in range(start + 1, end + 1)]
        self.assertEqual(looped[: 2 * len(one_pass)], one_pass * 2)

    def test_the_prompt_sets_a_local(self):
        self.open_falling()
        self.await_frames(2)
        self.keys("F3")
        self.xdo("type", "--delay", 16, "y = -500")
        self.keys("Return F5")
        self.game.until(lambda: any(y == -499 for _, y in self.heights()))
