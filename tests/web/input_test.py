"""Real key, mouse and touch events, and pads, in a page."""

from web.browser import PageTest, chromium_only
from web.firefox import Firefox
from web.tab import CTRL, DESKTOP, PHONE

# Prints each change of input. Y turns text input on.
ECHO = r"""
local before = {}
local function tell(what, now)
  if before[what] ~= now then print(what .. ": " .. now .. ".") end
  before[what] = now
end
local written = {}
function update()
  for player = 1, 2 do
    local held = {}
    for name in ("left right up down a b x y start"):gmatch("%S+") do
      if button(name, player) then held[#held + 1] = name end
    end
    tell("p" .. player, table.concat(held, " "))
  end
  tell("pointer", ("%d %d %s"):format(pointer()))
  for letter in typed():gmatch(utf8.charpattern) do
    if letter == "\b" then table.remove(written) else written[#written + 1] = letter end
  end
  if pressed("y") then textInput(true) written = {} end
  tell("text", (table.concat(written):gsub("\n", "|")))
  if frame() == 1 then print("ready") end
end
"""

OWN_KEYS = """return { keys = { a = "Space", dash = "LShift", fire = "Click PadRT", swapWeapon = "Q",
  roll = "E", jump = "J" } }"""
OWN_ECHO = """function update()
  for name in ("a dash fire swapWeapon roll jump rightClick"):gmatch("%a+") do
    if pressed(name) then print(name .. "!") end
  end
  local x, y = stick(1, "ri" .. "ght") -- as one word, it would count as a direction
  if x ~= 0 then print("stick", x, y) end
  if frame() == 1 then print("ready") end
end"""

FAKE_PADS = """window.pads = [0, 1].map(index => ({
    index, connected: true, axes: [0, 0], buttons: Array.from(Array(17), () => ({pressed: false})),
}));
navigator.getGamepads = () => pads"""


class Input(PageTest):
    def echo(self, **options):
        self.visit(ECHO, **options).expect("ready")
        self.tab.until(lambda: not self.tab.run("document.getElementById('start').hidden"))
        return self.tab

    @chromium_only
    def test_keys_go_by_place_and_text_by_layout(self):
        tab = self.echo()
        tab.key("KeyZ", True, key="w")
        tab.key("KeyA", True, key="q")
        tab.until(lambda: {"p1: a.", "p2: left.", "text: wq."} <= set(tab.lines))
        tab.run("dispatchEvent(new Event('blur'))")
        tab.expect("p1: .")
        tab.press("ArrowLeft")
        tab.expect("p1: left.")
        tab.expect("p1: .")

    @chromium_only
    def test_arrows_and_space_do_not_scroll_the_page_around_it(self):
        self.export(self.cart(ECHO))
        host = self.write("host.html", '<iframe src="game.html"></iframe><p style="height:900em">')
        tab = self.tab
        tab.visit(host.as_uri())
        tab.until(lambda: tab.click(tab.place("iframe")) or "ready" in tab.lines)
        for _ in range(4):
            tab.press("Space", key=" ")
            tab.press("ArrowDown")
            tab.expect("p1: down.")
        self.assertEqual(tab.run("scrollY"), 0)
        tab.requests.remove((self.dir / "game.html").as_uri())

    @chromium_only
    def test_text_mode_takes_letters_dead_keys_and_pastes(self):
        tab = self.echo()
        tab.press("KeyV")
        tab.until(lambda: tab.run("document.activeElement.id") == "typing")
        tab.lines.clear()
        tab.press("KeyZ", "KeyX", "Backspace")
        tab.call("Input.imeSetComposition", text="´", selectionStart=1, selectionEnd=1)
        tab.call("Input.insertText", text="é")
        tab.call("Input.insertText", text=" 象棋😀")
        tab.press("Enter")
        tab.expect("text: zé 象棋😀|.")
        self.assertNotIn("p1: a.", tab.lines)

    def test_the_pointer_is_true_at_any_size(self):
        tab = self.echo()
        for x, width, height, density in [
            (10, 640, 480, 1),
            (127, 301, 555, 1.5),
            (0, 900, 200, 2),
        ]:
            tab.resize({**DESKTOP, "width": width, "height": height, "deviceScaleFactor": density})
            size = "document.getElementById('screen').width"
            tab.until(lambda: abs(tab.run(size) - width * density) <= 1)
            pixel = min(width, height) * density // 128 / density
            place = width / 2 + (x + 0.5 - 64) * pixel, height / 2 + (100.5 - 64) * pixel
            tab.until(lambda: tab.mouse("Moved", *place) or f"pointer: {x} 100 false." in tab.lines)
            tab.mouse("Pressed", *place)
            tab.expect(f"pointer: {x} 100 true.")
            tab.mouse("Released", *place)
            tab.expect(f"pointer: {x} 100 false.")

    def test_touch_controls_take_two_thumbs_that_slide(self):
        tab = self.echo(device=PHONE)
        for device in [PHONE, {**PHONE, "width": 760, "height": 350}]:
            tab.resize(device)
            tab.until(lambda: tab.run("innerWidth") == device["width"])
            stage = tab.box("#stage")
            for box in map(tab.box, ["#cross", "#face", "#start", "#corner"]):
                apart = box["right"] <= stage["left"] or box["left"] >= stage["right"]
                self.assertTrue(apart or box["top"] >= stage["bottom"])
                self.assertTrue(
                    box["right"] <= device["width"] and box["bottom"] <= device["height"]
                )
            a, b = tab.place("[data-button=a]"), tab.place("[data-button=b]")
            tab.touch("Start", tab.place("#cross", 0.1, 0.5), a)
            tab.expect("p1: left a.")
            tab.touch("Move", tab.place("#cross", 0.9, 0.1), b)
            tab.expect("p1: right up b.")
            tab.touch("End")
            tab.expect("p1: .")
            tab.tap(tab.place("#start"))
            tab.expect("p1: start.")
            tab.tap(tab.place("#screen", 0.502, 0.502))
            tab.expect("pointer: 64 64 true.")

    @chromium_only
    def test_a_soft_keyboard_can_be_called_up(self):
        tab = self.echo(device=PHONE)
        tab.tap(tab.place("[data-button=y]"))
        tab.until(lambda: tab.box("#keyboard")["width"])
        tab.tap(tab.place("#keyboard"))
        tab.until(lambda: tab.run("document.activeElement.id") == "typing")
        tab.call("Input.imeSetComposition", text="helo", selectionStart=4, selectionEnd=4)
        tab.expect("text: helo.")
        tab.call("Input.insertText", text="hello ")
        tab.expect("text: hello .")

    def test_the_first_pad_to_press_is_player_1_in_place_of_the_touch_controls(self):
        tab = self.echo(device=PHONE, first=FAKE_PADS)
        tab.tap(tab.place("#start"))
        tab.expect("p1: start.")
        tab.run("pads[1].buttons[0].pressed = true")
        tab.expect("p1: a.")
        self.assertEqual(tab.box("#cross")["width"], 0)
        tab.run("pads[0].axes = [-1, 0]")
        tab.expect("p2: left.")
        tab.run("pads[1] = null")
        tab.expect("p1: .")

    def own_buttons(self, **options):
        self.tab.visit(self.export(self.cart(OWN_ECHO, {"cart.lua": OWN_KEYS})), **options)
        self.tab.expect("ready")
        return self.tab

    def test_the_touch_pad_has_the_buttons_that_the_cart_uses(self):
        tab = self.own_buttons(device=PHONE)
        tab.until(lambda: tab.box("#more")["width"])
        self.assertEqual([tab.box(group)["width"] for group in ("#cross", "#start")], [0, 0])
        for name in "a dash fire swapWeapon roll jump rightClick".split():
            tab.tap(tab.place(f"[data-button={name}]"))
            tab.expect(f"{name}!")

    def test_a_carts_own_buttons_can_be_rebound_for_good(self):
        tab = self.own_buttons(first=FAKE_PADS)
        tab.run("pads[0].buttons[7].pressed = true, pads[0].axes = [0, 0, -1, 0]")
        tab.expect("fire!")
        tab.expect("stick\t-1.0\t0.0")
        tab.run("pads[0].buttons[7].pressed = false, pads[0].axes = [0, 0, 0, 0]")
        tab.press("Escape", *["ArrowDown"] * 5, "Enter", "ArrowDown", "Enter", "KeyK")
        tab.until(lambda: "cairn/controls/" in tab.run("Object.keys(localStorage).join()"))
        tab.lines.clear()
        self.own_buttons().press("ShiftLeft", "KeyK")
        tab.expect("dash!")

    def test_the_cross_of_an_unknown_pad_is_read_from_its_axes(self):
        tab = self.echo(first=FAKE_PADS + "; pads[0].mapping = ''")
        for axes, held in [
            ([0] * 6 + [-1, 1], "left down"),
            ([0] * 9 + [-5 / 7], "right up"),
            ([0] * 9 + [9 / 7], ""),
            ([0] * 9 + [1], "left up"),
            ([0] * 10, ""),
        ]:
            tab.run(f"pads[0].axes = {axes}")
            tab.expect(f"p1: {held}.")

    def test_a_pad_can_close_a_dialog(self):
        tab = self.echo(first=FAKE_PADS)
        tab.press("Escape", "ArrowUp", "Enter")
        self.assertIn("Licences", tab.message())
        tab.run("pads[0].buttons[0].pressed = true")
        tab.until(lambda: tab.run("!document.querySelector('dialog[open]')"))
        tab.press("Escape", "ArrowLeft")
        tab.expect("p1: left.")
        self.assertIsNone(tab.run("document.querySelector('dialog[open]')"))

    def test_the_menu_restarts_and_goes_fullscreen(self):
        tab = self.echo()
        self.assertEqual(tab.box("#start")["width"], 0)
        tab.press("Escape", "ArrowDown", "Enter")
        tab.expect("ready")
        tab.press("KeyR", modifiers=CTRL)
        tab.expect("ready")
        tab.run("document.addEventListener('fullscreenchange', () => window.announced = true), 0")
        tab.press("Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter")
        tab.until(lambda: tab.run("document.fullscreenElement !== null"))
        # The browser announces the change a frame later, which would override a press before then.
        tab.until(lambda: tab.run("window.announced === true"))
        tab.press("Enter")
        tab.until(lambda: tab.run("document.fullscreenElement === null"))


class InputInFirefox(Input):
    BROWSER = Firefox
    USUALLY = ["two_thumbs"]
