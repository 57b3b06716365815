"""Pages in online games, with each other and with the native program, on loopback.

CAIRN_ONLINE_FRAMES sets how long a page and the program must stay in step.
"""

import json
import os
import random
import re
import shutil
import time

from net.proxy import LOOPBACK, StreamProxy
from net.rig import MIXER, NetTest, get, mashing, port_of, via
from support import ROOT
from web.browser import PageTest
from web.firefox import Firefox
from web.tab import LAPTOP, PHONE

LONG_FRAMES = int(os.environ.get("CAIRN_ONLINE_FRAMES", 300))
FOR_EVER = ("--frames", 10**8)

CART = """
function init()
  print("start", playerCount(), online())
  for player = 1, playerCount() do print("seat", player, playerName(player), (loadPlayerData(player) or {}).count) end
end
local counts = { 0, 0, 0, 0 }
function update()
  for player = 1, playerCount() do
    if pressed("a", player) then
      counts[player] = counts[player] + 1
      print(("p%d a%d"):format(player, counts[player]))
      savePlayerData({ count = counts[player] }, player)
    end
  end
  if frame() % 10 == 0 then print("frame", frame()) end
end
"""

TELLING = """
local play, last = update, nil
function update()
  play()
  local now, game = "title", app.screens.name == "play" and app.match.game
  if game then
    now = #game.plies .. " plies"
    if game.result then now = now .. "; won by " .. (game.result.winner == 1 and "Red" or "Black") end
    if app.chat.lines[1] then now = now .. "; said " .. app.chat.lines[1].text:match(": (.*)") end
  end
  if now ~= last and frame() > 1 then print("now: " .. now) last = now end
end
"""

ADDS_NEWS = """window.news = [];
window.Worker = class extends Worker {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({data}) => data.news?.push(...news.splice(0)));
    }
}"""


def on_screen(tab, x, y, height=240):
    """Where a pixel of the game is. A touch screen is filled, and others scale by whole numbers."""
    box = tab.box("#screen")
    scale = min(box["width"] / 128, box["height"] / height)
    if not tab.run("navigator.maxTouchPoints"):
        scale //= 1
    middle = tab.place("#screen")
    return middle[0] + (x - 64) * scale, middle[1] + (y - height / 2) * scale


def point_of(tab, square, turned):
    column, row = ord(square[0]) - ord("a"), 9 - int(square[1])
    if turned:
        column, row = 8 - column, 9 - row
    return on_screen(tab, 8 + 14 * column, 27 + 15 * row)


class OnlineTest(PageTest, NetTest):
    def setUp(self):
        super().setUp()
        self.game = self.cart(CART, {"cart.lua": "return { players = 4 }"})

    def tearDown(self):
        """A page asks only its own server for anything."""
        own = re.compile(rf"(http|ws)://{LOOPBACK}:\d+/(play|game|room|label|front|cairn|$)")
        self.tab.run("0")
        self.tab.requests = [url for url in self.tab.requests if not own.match(url)]
        closed = re.compile("WebSocket|connection to ws:")  # as Chromium and Firefox tell of one
        self.tab.problems = [each for each in self.tab.problems if not closed.search(str(each))]
        super().tearDown()

    def server(self, *arguments):
        self.served = self.relay("--games", self.game, *arguments)
        return f"http://{LOOPBACK}:{self.served.port}"

    def await_error(self, process, pattern):
        """A tab's new Worker waits for its driver, which is heard only while that is waited on."""
        return self.tab.until(lambda: re.search(pattern, process.err()))

    def link_of(self, tab):
        return tab.until(lambda: tab.run("location.hash && location.href"))

    def await_level(self, peer):
        """Until the tab has caught up with a native peer, and both have gone on."""
        frame = int(re.findall(r"frame\t(\d+)", peer.out())[-1])
        self.tab.expect(f"frame\t{frame + 30}")

    def press_a(self, tab, text, *others):
        """Once frames are running, so that the press counts."""
        del tab.lines[:]
        tab.expect("frame")
        tab.press("KeyZ")
        for each in (tab, *others):
            each.expect(text)


class FromALink(OnlineTest):
    def test_a_page_joins_a_native_host_and_prints_what_it_does(self):
        game = self.cart(MIXER, name="mixer")
        host = self.host(game, "--frames", 200, lines=mashing(1, 200))
        self.tab.visit(host.link)
        self.tab.until(lambda: "start\t2\ttrue\tnil" in self.tab.lines)
        self.tab.key("ArrowLeft", True)
        self.finish(host)
        printed = host.out().splitlines()
        self.tab.until(lambda: printed[-1] in self.tab.lines)
        self.assertEqual([line for line in self.tab.lines if "\t" in line], printed)
        self.assertRegex(self.result(host)[1], r"(?m)^\d+ p2 left$")

    def test_a_removed_file_leaves_the_browsers_storage(self):
        tab = self.tab
        tab.visit(self.host(self.game, *FOR_EVER).link, first=ADDS_NEWS)
        tab.expect("frame")
        for contents, kept in [("new Uint8Array(1)", True), ("null", False)]:
            tab.run(f"news.push(['files', [{{path: '/data/x', bytes: {contents}}}]])")
            tab.until(lambda: tab.run("'cairn/file/data/x' in localStorage") == kept)

    def test_a_reloaded_guest_takes_its_seat(self):
        host = self.host(self.game, *FOR_EVER)
        self.tab.visit(host.link)
        name = self.tab.expect("seat\t2").split("\t")[2]
        self.press_a(self.tab, "p2 a1")
        self.tab.reload()
        self.tab.expect(f"seat\t2\t{name}")
        self.tab.expect("p2 a1")
        self.await_level(host)
        self.press_a(self.tab, "p2 a2")

    def test_a_page_hosts_through_a_relay_and_outlasts_a_reload_and_the_relay(self):
        server = self.server()
        self.tab.visit(f"{server}/play?game=game&players=2")
        guest = self.join(self.link_of(self.tab), "--name", "<b>Bo</b>", *FOR_EVER)
        name = self.tab.expect("seat\t1").split("\t")[2]
        self.tab.expect("seat\t2\t<b>Bo</b>")
        self.press_a(self.tab, "p1 a1")
        guest.until(lambda: "p1 a1" in guest.out())
        self.tab.reload()
        self.await_level(guest)
        self.press_a(self.tab, "p1 a2")

        self.served.kill()
        self.served.wait()
        self.relay("--games", self.game, port=self.served.port)
        self.tab.expect("the relay is back")
        self.await_level(guest)
        self.press_a(self.tab, "p1 a3")
        guest.until(lambda: "p1 a3" in guest.out())

        self.tab.visit(f"{server}/play?game=game&players=1")
        self.tab.expect(f"seat\t1\t{name}\t3")

    def test_a_host_that_gets_no_room_says_why(self):
        server = self.server("--rooms", 1)
        self.host(self.game, relay=self.served.port)
        self.tab.visit(f"{server}/play?game=game")
        self.assertIn("the relay is full", self.tab.message())

    def test_a_bad_link_says_why(self):
        server = self.server()
        self.tab.visit(f"{server}/play")
        self.assertIn("lost its end", self.tab.message())
        self.tab.visit(f"{server}/play?x#nonsense")
        self.assertIn("code", self.tab.message())
        self.tab.visit(f"{server}/play?game=<i>absent")
        self.assertIn("no game called <i>absent", self.tab.message())
        self.tab.problems = [each for each in self.tab.problems if "404" not in str(each)]
        self.tab.visit(f"{server}/play?y#{'0' * 16}")
        self.tab.expect("no game there has that code")


class FromALinkInFirefox(OnlineTest):
    BROWSER = Firefox
    test_joining = FromALink.test_a_page_joins_a_native_host_and_prints_what_it_does
    test_hosting = FromALink.test_a_page_hosts_through_a_relay_and_outlasts_a_reload_and_the_relay


class Together(OnlineTest):
    def test_the_front_page_starts_a_public_game_that_all_kinds_of_player_join(self):
        server, name = self.server(), "<img src=x>&"
        self.tab.visit(server + "/")
        self.tab.until(lambda: self.tab.run("!!document.querySelector('#games button')"))
        self.tab.click(self.tab.place("#games button"))
        self.tab.run("document.getElementById('players').value = 3")
        self.tab.click(self.tab.place("#listed"))
        self.tab.type(name + "\n")
        self.tab.until(lambda: json.loads(get(self.served.port, "/rooms")[1]))

        other = self.stranger(Firefox)
        other.visit(server + "/")
        other.until(lambda: name in other.run("document.getElementById('rooms').innerText"))
        other.click(other.place("#rooms a"))
        self.tab.expect("has joined")
        native = self.join(self.link_of(self.tab), *FOR_EVER)
        self.tab.expect("start\t3\ttrue")
        self.press_a(other, "p2 a1", self.tab)
        watcher = self.stranger()
        watcher.visit(self.link_of(self.tab), PHONE)
        watcher.expect("p2 a1")
        self.press_a(self.tab, "p1 a1", other, watcher)
        native.until(lambda: "p1 a1" in native.out())

    def test_a_hidden_tab_plays_on_and_a_frozen_one_comes_back(self):
        host = self.host(self.game, *FOR_EVER)
        proxy = self.proxy(port_of(host.invite), StreamProxy, round_trip=0.01)
        self.tab.visit(via(host.link, proxy.port))
        self.tab.expect("frame")
        self.tab.run("requestAnimationFrame = () => {}")  # as a browser does to a hidden tab
        self.await_level(host)
        self.assertNotIn("connection", host.err())

        self.tab.call("Page.setWebLifecycleState", state="frozen")
        proxy.drop()
        self.await_error(host, "lost the connection")
        self.tab.call("Page.setWebLifecycleState", state="active")
        self.await_error(host, "is back")
        self.await_level(host)

    def test_a_copy_of_a_tab_does_not_take_its_seat(self):
        host = self.host(self.game, *FOR_EVER)
        self.tab.visit(host.link)
        self.tab.expect("frame")
        kept = json.dumps(self.tab.run("sessionStorage['cairn/online']"))
        copy = self.browser.open_tab(self.user)
        copy.visit(host.link, first=f"sessionStorage['cairn/online'] = {kept}")
        copy.expect("you are a spectator")
        self.assertNotIn("connection", host.err())

    def test_two_pages_finish_a_game_of_xiangqi_with_chat(self):
        cart = shutil.copytree(ROOT / "carts/xiangqi", self.dir / "told")
        main = (cart / "main.lua").read_text()
        (cart / "main.lua").write_text(main[: main.rindex("return app")] + TELLING)
        self.game = cart
        red, black = self.tab, self.stranger()
        red.visit(f"{self.server()}/play?game=told&players=2")
        black.visit(self.link_of(red), PHONE)
        red.expect("now: title")
        red.press("KeyZ")
        for ply, move in enumerate("h2e2 a9a8 e2e6 a8a9 b2b5 a9a8 b5e5".split()):
            tab = [red, black][ply % 2]
            tab.expect(f"now: {ply} plies")
            for square in (move[:2], move[2:]):
                (tab.click if tab is red else tab.tap)(point_of(tab, square, turned=tab is black))
                time.sleep(0.1)
            if ply == 0:
                red.expect("now: 1 plies")
                red.click(on_screen(red, 60, 220))
                red.until(lambda: red.run("document.activeElement.id") == "typing")
                red.type("<b>good luck\n")
        for tab in (red, black):
            tab.expect("now: 7 plies; won by Red; said <b>good luck")

    def test_a_page_and_a_native_peer_stay_in_step_on_a_slow_line_with_stalls(self):
        lines = [(5, "a"), (6, "-"), *((10 + at, keys) for at, keys in mashing(1, LONG_FRAMES))]
        host = self.host("blockpuzzle", "--frames", LONG_FRAMES, "--stats", lines=lines)
        proxy = self.proxy(port_of(host.invite), StreamProxy, stall=0.4, stall_every=4)
        self.tab.visit(via(host.link, proxy.port))
        chance, deadline = random.Random(1), time.monotonic() + 60 + LONG_FRAMES / 20
        while host.poll() is None and time.monotonic() < deadline:
            self.tab.press(
                chance.choice(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "KeyZ"])
            )
            time.sleep(0.1)
        self.finish(host)  # which it does not if any frame's hash has differed
        self.tab.expect("the host has left")
        self.assertIn(f"end {LONG_FRAMES}\n", self.result(host)[1])
        self.assertGreater(self.result(host)[1].count(" p2 "), LONG_FRAMES / 30)
        self.assertNotIn("connection", host.err())


class Exported(OnlineTest):
    def host_from_menu(self, tab, keys):
        tab.press(*keys.split())
        return tab.expect("link: ").split()[1]

    def test_an_exported_page_calls_its_relay_only_when_asked(self):
        page = self.dir / "game.html"
        self.cairn("export", self.game, "--html", "--relay", self.server(), "-o", page)
        self.tab.visit(page.as_uri())
        self.tab.expect("start\t1\tfalse")
        self.tab.expect("frame")
        self.assertNotIn("room 1", self.served.err())
        link = self.host_from_menu(self.tab, "Escape ArrowUp ArrowUp Enter Enter")
        guest = self.stranger()
        guest.visit(link)
        self.press_a(guest, "p2 a1", self.tab)

    def test_the_console_that_a_relay_serves_hosts_through_it(self):
        self.tab.visit(f"{self.server()}/cairn.html", LAPTOP)
        self.tab.until(lambda: self.tab.run("document.getElementById('name').textContent"))
        link = self.host_from_menu(self.tab, "Escape ArrowUp ArrowUp Enter Enter")
        guest = self.join(link, *FOR_EVER)
        self.await_error(guest, "you are player 2")
        self.tab.expect("has joined")
        time.sleep(0.2)
        self.tab.reload()
        self.assertEqual(self.tab.expect("link: ").split()[1], link)
        self.await_error(self.served, "(?s)taken back.*guest 2 joined")
