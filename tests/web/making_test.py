"""Making a game in the whole console, from the first visit to an export that plays."""

import zipfile

from support import read_screenshot
from web.browser import chromium_only
from web.console_rig import ConsoleTest
from web.firefox import Firefox
from web.tab import ALT, CTRL, LAPTOP, META, SHIFT, TABLET

SPOILS_TASKS = """const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (work, ...rest) {
    if (work.events[0]?.[0] === "task_work") work.events = [["none"]];
    post.call(this, work, ...rest);
}"""

# Prints the sheet's first eight rows and columns whenever they change.
WATCHER = """local told
function draw()
  clear(0)
  sprite(0, 0, 0)
  local now = getPixels(0, 0, 8, 8):gsub(".", function(c) return c == "\\0" and "." or "#" end)
  if now ~= told then print("marks " .. select(2, now:gsub("#", "")) .. ".") end
  told = now
end"""

COUNTER = """n = 0
function update()
  n += 1
  if n == 30 then print("thirty") end
  if asked ~= nil then print("asked", asked) end
  asked = nil
end
"""

# Whether the start of the editors' status line has more than one colour.
HAS_HINT = """(canvas => new Set(new Uint32Array(
    canvas.getContext("2d").getImageData(0, canvas.height - 14, 200, 1).data.buffer)).size > 1
)(document.getElementById("screen"))"""

ON_A_MAC = "Object.defineProperty(navigator, 'platform', {value: 'MacIntel'})"


class Making(ConsoleTest):
    def test_from_a_new_cart_to_exports_that_play(self):
        tab = self.open()
        self.choose("New")
        tab.press("Enter")
        tab.until(lambda: tab.run("document.activeElement.id") == "typing")
        tab.press("KeyU", modifiers=CTRL)
        tab.type("gems\n")
        self.editing("gems")
        tab.press("Home", modifiers=CTRL)
        tab.type("print(6 * 7)\n")
        self.keeps("gems/main.lua", "print(6 * 7)\n-- Catch")
        self.choose("Share")
        files = {"Cartridge": ".png", "Web page": ".html", "itch.io zip": "-web.zip"}
        for label, ending in {**files, "Folder zip": ".zip"}.items():
            self.choose(label)
            self.shows(f"Downloaded gems{ending}.")
        cartridge, page, itch, folder = (
            self.downloaded(f"gems{ending}") for ending in [*files.values(), ".zip"]
        )

        # The native program makes the same cartridge of the same folder.
        zipfile.ZipFile(folder).extractall(self.dir)
        self.cairn("unpack", cartridge, "unpacked")
        self.assertEqual(
            self.dir.joinpath("unpacked/main.lua").read_bytes(), self.stored()["gems/main.lua"]
        )
        self.cairn("pack", "gems", "-o", "native.png")
        self.assertTrue((self.dir / "native.png").read_bytes() == cartridge.read_bytes())
        self.assertTrue(zipfile.ZipFile(itch).read("index.html") == page.read_bytes())
        self.assertLess(page.stat().st_size, 500_000)

        self.write("run.replay", replay := "seed 3\n5 right\n90 -")
        self.cairn(
            "run", cartridge, "--headless", "--replay", "run.replay", "--screenshot", "a.png"
        )
        tab.visit(page.as_uri())
        tab.expect("42")
        tab.run(f"cairn.playReplay(`{replay}`)")
        self.assertTrue(tab.screen() == read_screenshot(self.dir / "a.png"))

    def test_the_tour_by_touch_ends_with_a_changed_running_game(self):
        tab = self.open(device=TABLET)
        tab.tap((5, 700))
        self.choose("Take the tour", "Do it for me", by_touch=True)
        self.keeps("my-first-game/main.lua", "GRAVITY = 0.002")
        self.shows("2 of 3")
        sheet = self.stored()["my-first-game/sprites.png"]
        tab.tap(tab.place("#screen", 0.07, 0.015))
        tab.touch("Start", tab.place("#screen", 0.1, 0.3))
        tab.touch("Move", tab.place("#screen", 0.3, 0.3))
        tab.touch("End")
        self.shows("3 of 3")
        tab.until(lambda: self.stored()["my-first-game/sprites.png"] != sheet)
        self.assertEqual(tab.box("#cross")["width"], 0)
        tab.tap(tab.place("#screen", 0.85, 0.2))
        self.shows("That is your game")
        tab.until(lambda: tab.box("#cross")["width"])
        self.choose("Done", by_touch=True)
        tab.until(lambda: "toured" in self.stored("/config"))

    def test_the_tests_run_beside_the_game_and_lead_to_a_failure(self):
        tab = self.edit("function update() if asked then asked = print(asked) end end")
        tab.press("KeyJ", modifiers=CTRL)
        tab.type("tests/game\n")
        tab.type("local function fail() expect(1, 2) end\n")
        tab.type("test('a', fail) test('b', function() while true do end end)\n")
        self.keeps("mine/tests/game.lua", "while true")
        tab.press("KeyT", modifiers=ALT)

        def marks_the_failure():
            tab.press("KeyE", modifiers=CTRL)
            tab.type(";")
            return self.stored()["mine/tests/game.lua"].startswith(b";")

        tab.until(marks_the_failure)
        tab.press("Digit7", modifiers=CTRL)
        tab.type("asked = math.flo")
        tab.press("Tab")
        tab.type("(41.5) + 1\n")
        tab.expect("42")

    def test_a_crash_of_the_tests_worker_is_shown(self):
        self.edit(first=SPOILS_TASKS).press("KeyT", modifiers=ALT)
        self.assertIn("is not a function", self.shows("The tests have crashed: ", "#toast"))

    def test_a_hint_goes_when_the_pointer_leaves_the_editors(self):
        tab = self.edit()
        tab.mouse("Moved", *tab.place("#screen", 0.03, 0.015))
        tab.until(lambda: tab.run(HAS_HINT))
        tab.mouse("Moved", *tab.place("#name"))
        tab.until(lambda: not tab.run(HAS_HINT))

    def test_an_endless_loop_loses_neither_history_nor_edits(self):
        tab = self.edit(COUNTER)
        tab.expect("thirty")
        self.append("function draw() while true do end end")
        tab.expect("time limit")
        tab.press("ArrowUp", "Home")
        tab.type("--")
        self.keeps("mine/main.lua", "--function draw() while true do end end")
        tab.press("F3")
        tab.type("asked = n > 30\n")
        tab.press("F5")
        tab.expect("asked\ttrue")
        self.assertNotIn("thirty", tab.lines)
        tab.press(*["F6"] * 30, modifiers=SHIFT)
        tab.press("F5")
        tab.expect("thirty")

    def test_the_debugger_goes_back_from_an_error_and_a_fix_goes_on(self):
        lines = ["function update()", "  if frame() == 5 then n = {} end"]
        lines += ["  if frame() == 9 then print('got ' .. (n or 1)) end", "end"]
        tab = self.edit("\n".join(lines))
        tab.expect("main.lua:3:")
        tab.press("KeyE", modifiers=ALT)
        tab.type("n")
        tab.press("KeyS", modifiers=ALT)
        tab.press("Escape")
        tab.press("Slash", "KeyS", modifiers=CTRL)  # comments out the line that set it
        tab.expect("got 1")

    def test_the_clipboard_is_the_systems(self):
        tab = self.edit("print('first')\n")
        tab.press("KeyA", "KeyC", modifiers=CTRL)
        self.choose("Projects", "Rename")
        tab.until(lambda: tab.press("KeyA", "KeyV", modifiers=CTRL) or "first" in self.field())
        tab.press("KeyA", modifiers=CTRL)
        tab.type("print('outside')")
        tab.press("KeyA", "KeyC", modifiers=CTRL)
        self.choose("Close", "Close")
        tab.until(lambda: tab.run("document.activeElement.id") == "typing")
        tab.press("End", "KeyV", modifiers=CTRL)
        self.keeps("mine/main.lua", "print('first')\nprint('outside')")

    def field(self):
        return self.tab.run("document.querySelector('dialog input').value")

    def test_the_wheel_and_the_right_button_tune_a_number(self):
        tab = self.edit("\n" * 200 + ("x = 1" + "0" * 10 + "\n") * 200)
        tab.wheel((300, 300), 100 * 80)
        tab.mouse("Moved", 110, 300)
        tab.mouse("Pressed", 110, 300, "right")
        tab.mouse("Moved", 200, 300)
        tab.mouse("Released", 200, 300, "right")
        tab.until(lambda: self.stored()["mine/main.lua"].count(b"1" + b"0" * 10) == 199)

    def test_tabs_and_text_size_have_keys_that_a_browser_lets_through(self):
        tab = self.edit()
        tab.press("KeyJ", modifiers=CTRL)
        tab.type("other\n")
        tab.type("-- second")
        self.keeps("mine/other.lua", "-- second")
        tab.press("PageUp", "Equal", modifiers=ALT)
        self.append("-- first")
        self.keeps("mine/main.lua", "clear(3) end\n-- first")
        tab.press("KeyW", modifiers=ALT)
        tab.type(" again")
        self.keeps("mine/other.lua", "-- second again")
        tab.until(lambda: "editors.txt" in self.stored("/config"))

    @chromium_only
    def test_any_layout_and_a_macs_keys(self):
        tab = self.edit("-- a\n", first=ON_A_MAC)
        tab.press("ArrowDown", modifiers=META)
        tab.press("Digit5", key="[", modifiers=ALT)
        tab.press("KeyY", key="z")
        tab.press("KeyQ", key="й")
        tab.call("Input.imeSetComposition", text="´", selectionStart=1, selectionEnd=1)
        tab.call("Input.insertText", text="é")
        self.keeps("mine/main.lua", "-- a\n[zйé")
        tab.press("KeyD", key="в", modifiers=META)
        self.keeps("mine/main.lua", "[zйé\n[zйé")
        tab.press("KeyY", key="z", modifiers=META)
        tab.until(lambda: self.stored()["mine/main.lua"].count(b"[") == 1)
        before = self.stored("/config").get("editors.txt")
        tab.press("Equal", modifiers=CTRL)
        tab.until(lambda: self.stored("/config").get("editors.txt") != before)

    @chromium_only
    def test_a_pen_draws_under_a_resting_hand_at_any_zoom(self):
        tab = self.edit(WATCHER, device={**LAPTOP, "deviceScaleFactor": 1.25})
        self.assertEqual(tab.run("document.getElementById('screen').width"), 1600)
        tab.press("Digit2", modifiers=CTRL)
        tab.mouse("Pressed", 60, 300, pointer="pen")
        tab.touch("Start", (300, 600))
        tab.mouse("Moved", 700, 300, pointer="pen")
        tab.mouse("Released", 700, 300, pointer="pen")
        tab.touch("End")
        tab.expect("marks 8.")


class MakingInFirefox(Making):
    BROWSER = Firefox
    USUALLY = ["from_a_new_cart", "tour_by_touch", "clipboard"]
