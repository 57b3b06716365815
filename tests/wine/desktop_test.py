"""Cairn as a program that is started from Explorer."""

from support import CAIRN
from window.desktop import WindowTest, desktop
from window.drag import drop_file
from wine.rig import HELPER, windows_path

GAME = """
local runs = (loadData() or { 0 })[1] + 1
saveData({ runs })
print("run " .. runs)
function update() if pressed("a") then quit() end end
"""


class Explorer(WindowTest):
    def double_click(self, program, *arguments, title):
        self.game = self.start("click", windows_path(program), *arguments, program=HELPER)
        search = ("search", "--onlyvisible", "--name", title)
        self.window = self.game.until(lambda: self.xdo(*search, check=False))
        self.xdo("windowmove", self.window, 0, 0, "windowfocus", self.window)

    def press_until_it_ends(self, key):
        self.game.until(lambda: self.game.poll() is not None or self.keys(key))

    def assert_sharp(self):
        helper = self.start("awareness", self.title(), program=HELPER)
        self.assertEqual(helper.until(lambda: helper.out().strip()), "2")

    def saves(self):
        return [path.name for path in self.dir.glob("home/.local/share/cairn/saves/*.save")]

    def test_a_cart_dropped_on_the_program_plays_and_saves_in_the_application_data(self):
        cart = self.cart(GAME, {"cart.lua": "return { title = 'Moss', id = 'con' }"}, "é игра")
        self.double_click(CAIRN, windows_path(cart), title="Moss")
        self.assert_sharp()
        self.press_until_it_ends("z")
        self.await_exit()
        self.assertEqual(self.saves(), ["%63on.save"])
        self.assertEqual(self.cairn(cart, "--frames", 1).stdout, "run 2\n")

    def test_with_no_speakers_it_does_not_wait_for_any(self):
        del self.env["SDL_AUDIODRIVER"]
        self.env.update(ALSA_CONFIG_PATH="/dev/null", PULSE_SERVER="unix:/nonexistent")
        result = self.cairn(self.cart(GAME), "--frames", 1)
        self.assertIn("playing without sound: there is no sound device", result.stderr)

    def test_a_cart_dropped_on_the_shelf_plays(self):
        self.open()
        drop_file(desktop().display, int(self.window), self.cart(GAME, name="é игра"))
        self.await_line("run 1")

    def test_an_error_at_start_up_is_in_a_message_box(self):
        self.double_click(CAIRN, windows_path(self.write("cut.png", "")), title=r"^cairn\.exe$")
        self.assertIsNone(self.game.poll())
        self.press_until_it_ends("Return")
        self.await_exit(status=1)

    def test_an_exported_game_plays(self):
        self.cart(GAME, {"cart.lua": "return { title = 'Moss' }"})
        self.cairn("export", "game", "--exe", "-o", "moss")
        self.double_click(self.dir / "moss.exe", title="^Moss")
        self.assert_sharp()
        self.press_until_it_ends("z")
        self.await_exit()
        self.assertEqual(self.saves(), ["game.save"])
