"""A page's saves, sound, pace, errors and text."""

from web.browser import PageTest
from web.firefox import Firefox

COUNTER = """local runs = (loadData() or {}).runs or 0
function update()
  if frame() == 1 then saveData({ runs = runs + 1 }) end
  if frame() == 3 then print("run " .. runs + 1) end
end"""

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError") }
})"""

# Sends whatever is bound for the speakers to an analyser too.
TAP_SOUND = """const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target) {
    connect.call(this, window.analyser = new AnalyserNode(this.context, {fftSize: 32768}));
    return connect.call(this, target);
};
window.wave = () => {
    const samples = new Float32Array(32768);
    window.analyser?.getFloatTimeDomainData(samples);
    return samples;
}"""

# Each is called by the replay frame of its number.
TROUBLE = """local function deep(n) return 1 + deep(n + 1) end
local function sorted() table.sort({ 1, 2 }, sorted) end
local function replaced() return (("x"):gsub("x", replaced)) end
local function nested() return coroutine.wrap(nested)() + 1 end
local mirror = setmetatable({}, { __index = function(self, key) return self[key] + 1 end })
local function fill(mebibytes)
  hoard = {}
  for i = 1, mebibytes * 4 do hoard[i] = ("x"):rep(256):rep(1024) end
  print("holds " .. mebibytes)
end
local cases = {
  function() deep(1) end, sorted, replaced, nested, function() return mirror.x end,
  function() assert(load("return " .. ("("):rep(1000) .. "1" .. (")"):rep(1000))) end,
  function() ("a"):rep(9000):match(("a?"):rep(9000)) end,
  function() pcall(fill, 69) end,
  function() pcall(string.rep, "x", 1 << 30) end,
  function() fill(62) end,
}
function update() if pressed("a") then cases[frame()]() end end
function drawFor() end
"""


class Saves(PageTest):
    def export(self, cart):
        """Firefox keeps each file's storage apart, so each cart takes the last one's place."""
        self.cairn("export", cart, "--html", "-o", "game.html")
        return (self.dir / "game.html").as_uri()

    def stored(self):
        return self.tab.run("({...localStorage})")

    def test_a_save_survives_a_reload_and_each_cart_keeps_its_own(self):
        self.visit(COUNTER, {"cart.lua": "return { id = 'one' }"}).expect("run 1")
        self.tab.until(self.stored)
        self.tab.reload()
        self.tab.expect("run 2")
        self.visit(COUNTER, name="other").expect("run 1")
        self.visit(COUNTER, {"cart.lua": "return { id = 'one' }"}, "renamed").expect("run 3")

    def test_a_damaged_save_is_set_aside(self):
        self.visit(COUNTER, {"cart.lua": "return { id = 'one' }"}).expect("run 1")
        for damage in ["AQYJ", "not base64!"]:
            self.tab.until(lambda: "cairn/save/one" in self.stored())
            self.tab.run(f"localStorage['cairn/save/one'] = '{damage}'")
            self.tab.reload()
            self.tab.expect("The save is damaged")
            self.tab.expect("run 1")
            self.tab.until(lambda: self.stored()["cairn/save/one"] != damage)
        self.assertLessEqual({"AQYJ", "not base64!"}, set(self.stored().values()))

    def test_a_tab_never_writes_over_what_another_has_stored(self):
        saver = "function update() if pressed('a') then saveData {frame()} print('saved') end end"
        tab = self.visit(saver + " print('up')", {"cart.lua": "return { id = 'one' }"})
        tab.expect("up")
        tab.run("localStorage['cairn/save/one'] = 'theirs'")
        tab.run("localStorage['cairn/settings'] = btoa('p1 b Q\\n')")
        tab.run("dispatchEvent(new StorageEvent('storage'))")
        tab.press("KeyZ")
        tab.expect("saved")
        tab.press("Escape", "ArrowDown", "ArrowDown", "ArrowLeft")
        settings = lambda: tab.run("atob(localStorage['cairn/settings'])")
        tab.until(lambda: "volume" in settings())
        self.assertIn("p1 b Q\n", settings())
        self.assertEqual(self.stored()["cairn/save/one"], "theirs")

    def test_it_plays_on_with_storage_blocked(self):
        tab = self.visit(COUNTER, first=BLOCK_STORAGE)
        tab.expect("run 1")
        tab.press("Escape", "ArrowDown", "Enter")
        tab.expect("run 2")
        tab.press("Escape", "ArrowDown", "ArrowDown", "ArrowLeft")
        tab.expect("This browser is not keeping the settings")


class SavesInFirefox(Saves):
    BROWSER = Firefox
    USUALLY = ["survives_a_reload"]


class Playing(PageTest):
    def test_a_report_is_downloaded_and_leads_to_the_same_error(self):
        tab = self.visit(
            "print('boot') function update() assert(not pressed('a'), math.random(1e9)) end"
        )
        tab.expect("boot")
        tab.press("KeyZ")
        tab.expect("main.lua:1:")
        tab.press("Escape", "ArrowUp", "ArrowUp", "Enter", "Enter")
        report = tab.until(lambda: next(self.downloads.glob("*.replay"), None))
        said = self.cairn("run", "game", "--headless", "--replay", report, status=1).stderr
        self.assertIn("# It stopped with " + said.splitlines()[0], report.read_text())

    def test_an_endless_loop_is_an_error_with_its_line_and_the_game_can_start_again(self):
        tab = self.visit("print('boot')\nfunction update() while button('a') do end end")
        tab.expect("boot")
        tab.press("KeyZ")
        tab.expect("main.lua:2: the frame ran past its time limit of 2 s")
        tab.press("Escape")
        tab.press("ArrowDown")
        tab.press("Enter")
        tab.expect("boot")

    def test_recursion_and_memory_end_in_their_own_errors(self):
        tab = self.visit(TROUBLE)
        overflow, memory = "stack overflow", "memory limit is 64 MiB"
        endings = [*[overflow] * 6, "too complex", memory, memory, "holds 62"]
        for frame, ending in enumerate(endings, 1):
            status = tab.run(f"cairn.playReplay('{frame} a')")
            self.assertEqual(status["failed"], frame < len(endings), frame)
            tab.expect(ending)

    def test_quit_ends_the_game_and_a_bad_replay_is_refused(self):
        tab = self.visit("function update() quit() end")
        self.assertIn("The game has ended", tab.message())
        self.assertIn("replay:2:", tab.run("cairn.playReplay('1 a\\nsoon a').catch(String)"))

    def test_a_title_and_notices_stay_text(self):
        title = '</title></script><script>window.hit = 1</script> "@@AUTHOR@@" é & \''
        notice = "</pre><img src=x onerror='window.hit = 1'> Tunes by the wind"
        info = f"return {{ title = [[{title}]], author = [[{title}]] }}"
        tab = self.visit("print('boot')", {"cart.lua": info, "CREDITS": notice})
        tab.expect("boot")
        self.assertEqual(tab.run("document.title"), title)
        self.assertEqual(tab.run("document.querySelector('[name=author]').content"), title)
        tab.press("Escape", "ArrowUp", "Enter")
        for text in [notice, "Lua.org", "Rich Felker", "Permission is hereby granted"]:
            self.assertIn(text, tab.message())
        self.assertIsNone(tab.run("window.hit"))

    def test_the_policy_forbids_requests(self):
        tab = self.visit("")
        ask = """new Promise(resolve => {
            document.onsecuritypolicyviolation = event => resolve(event.effectiveDirective);
            fetch("game.html").catch(() => {});
        })"""
        self.assertEqual(tab.run(ask), "connect-src")
        tab.until(lambda: len(tab.problems) == 2)
        tab.problems.clear()

    def test_a_tone_is_heard_in_tune_and_without_clicks(self):
        main = "function init() playSound('tone', { loop = true }) end"
        for first in [TAP_SOUND, "delete BaseAudioContext.prototype.audioWorklet"]:
            tab = self.visit(main, {"sounds/tone.sound": "wave sine, A4*200"}, first=first)
            tab.until(lambda: tab.run("'cairn' in window"))  # until then, nothing hears the key
            tab.press("KeyZ")
            tab.until(lambda: tab.run("wave().slice(0, 99).some(sample => sample > 0.01)"))
            samples, rate = tab.run("[[...wave()], analyser.context.sampleRate]")
            pairs = list(zip(samples, samples[1:]))
            rises = [at for at, (a, b) in enumerate(pairs) if a < 0 <= b]
            periods = sorted(b - a for a, b in zip(rises, rises[1:]))
            self.assertAlmostEqual(periods[len(periods) // 2], rate / 440, delta=2)
            if first == TAP_SOUND:  # with no worklet, a busy machine can interrupt the sound
                self.assertLess(max(abs(a - b) for a, b in pairs), max(samples) / 8)
