"""An exported game on a phone and in another site's frame, and what it tells its player."""

from web.browser import PageTest, chromium_only
from web.firefox import Firefox
from web.tab import CTRL, PHONE

SMALL_PHONE = {**PHONE, "width": 375, "height": 553}

TICKER = """print("boot")
function update()
  if pressed("a") then print("a at " .. frame()) end
  if pressed("b") then print("b with a " .. tostring(button("a"))) end
end
function draw() clear(3) end"""

# The game's size on the canvas in CSS pixels: all that is not the backdrop in the corner.
GAME_SIZE = """(() => {
    const canvas = document.getElementById("screen"), {width, height} = canvas;
    const count = (...area) => new Uint32Array(canvas.getContext("2d").getImageData(...area).data.buffer)
        .filter(pixel => pixel != 0xff0c0405).length / devicePixelRatio;
    return [count(0, height >> 1, width, 1), count(width >> 1, 0, 1, height)];
})()"""


class Embedding(PageTest):
    def test_esc_does_not_close_play_again(self):
        tab = self.visit("print('boot') function update() quit() end")
        tab.expect("boot")
        for _ in range(3):
            self.assertIn("Play again", tab.message())
            tab.press("Escape")
        tab.message()
        tab.click(tab.place("#again"))
        tab.expect("boot")

    @chromium_only
    def test_in_a_frame_it_waits_for_a_click(self):
        self.export(self.cart(TICKER))
        host = self.write("host.html", '<iframe src="game.html"></iframe><p style="height:20em">')
        tab = self.tab
        tab.visit(host.as_uri())
        tab.expect("boot")
        tab.run("new Promise(resolve => setTimeout(resolve, 1000))")
        tab.click(tab.place("iframe"))
        tab.press("KeyZ")
        first = int(tab.expect("a at").split()[-1])
        tab.click(tab.place("p"))
        tab.run("new Promise(resolve => setTimeout(resolve, 1000))")
        tab.click(tab.place("iframe"))
        tab.press("KeyZ")
        self.assertLess(max(first, int(tab.expect("a at").split()[-1]) - first), 55)
        tab.requests.remove((self.dir / "game.html").as_uri())

    def test_letters_work_while_ctrl_is_held_as_a_button(self):
        tab = self.visit(TICKER, {"cart.lua": "return { keys = { a = 'LCtrl' } }"})
        tab.until(lambda: tab.press("KeyX", modifiers=0) or "b with a false" in tab.lines)
        tab.key("ControlLeft", True, key="Control")
        tab.expect("a at")
        tab.key("KeyX", True, modifiers=CTRL)
        tab.expect("b with a true")
        tab.key("KeyX", False, modifiers=CTRL)

    @chromium_only
    def test_ctrl_r_restarts_on_russian_and_dvorak_keys(self):
        tab = self.visit(TICKER)
        for code, key in [("KeyR", "к"), ("KeyO", "r")]:
            tab.expect("boot")
            tab.press(code, key=key, modifiers=CTRL)
        tab.expect("boot")

    def test_the_keys_can_be_found_with_the_mouse(self):
        tab = self.visit(TICKER)
        plain = tab.until(
            lambda: "boot" in tab.lines and len(set(s := tab.screen() or b"")) > 1 and s
        )
        tab.click(tab.place("#keys"))
        tab.until(lambda: tab.screen() != plain)
        tab.press("F1")
        tab.until(lambda: tab.screen() == plain)

    @chromium_only
    def test_a_game_that_needs_no_pad_fills_a_phone_and_the_pad_can_be_had(self):
        tab = self.tab
        tab.visit(self.export("xiangqi"), SMALL_PHONE)
        tab.until(lambda: abs(tab.run(GAME_SIZE)[0] - 553 * 128 / 240) < 2)
        self.assertEqual(tab.box("#cross")["width"], 0)
        for shown in [True, False]:
            tab.tap(tab.place("#fold"))
            tab.until(lambda: bool(tab.box("#cross")["width"]) == shown)


class EmbeddingInFirefox(Embedding):
    BROWSER = Firefox
    USUALLY = ["play_again"]
