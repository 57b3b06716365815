"""`cairn edit` in a real window, worked with real key and mouse events."""

import os
import shutil
import struct
import wave

from editors.rig import contents, read_png
from desktop import WindowTest, desktop
from drag import drop_file
from support import CAIRN, ROOT, unix_only

RED, GREEN, PLAYING = 0xE5484D, 0x4FBB55, 0x153F3B
ACCENT = 0xFFC93C
NOBODY = 65534

# Places in a window of 640 x 360.
GAME_LEFT, GAME_TOP = 474, 59
PANE_LEFT = 436
HEADING = (600, 2)
STATUS_ROW = 353

PROGRAM = """function init()
playSound("blip")
playMusic("theme")
end
function draw()
clear(1)
map()
print(getTile(2, 1), getPixel(17, 8), tileFlag(0, 0), soundPlaying("blip"), select(2, musicPosition()))
end
"""
SAYS_WORD = 'word = "old"\nfunction update() if word ~= said then print(word) said = word end end\n'


def swatch(color):
    return 305 + color % 8 * 16, 50 + color // 8 * 12


def pixel(x, y):
    return 44 + 32 * x, 82 + 32 * y


def tile(col, row):
    return 16 + 16 * col, 58 + 16 * row


class EditTest(WindowTest):
    def edit(self, *arguments, **options):
        self.open("edit", *arguments, "--scale", 1, **options)
        self.game.until(lambda: self.color(*HEADING) != 0)

    def color(self, x, y):
        return desktop().row(y)[x]

    def type(self, text):
        self.xdo("type", "--delay", 8, "--", text.replace("\n", "\r"))

    def drag(self, start, *rest, button=1):
        moves = [word for place in rest for word in ("mousemove", *place)]
        self.xdo("mousemove", *start, "mousedown", button, *moves, "mouseup", button)

    def await_dialog(self, shown=True):
        """A dialog dims the tab in view."""
        self.game.until(lambda: (self.color(20, 4) != ACCENT) == shown)

    def await_text(self, path, text):
        self.game.until(lambda: path.exists() and path.read_text() == text)

    def set_word(self, word):
        """Replaces the first line of SAYS_WORD, and waits for the game to take it up."""
        self.keys("ctrl+Home shift+End")
        self.type(f'word = "{word}"')
        self.await_line(word)

    def kept(self):
        return list(self.dir.glob("home/.local/share/cairn/unsaved/*.unsaved"))


class MakingAGame(EditTest):
    def test_art_map_sound_music_and_code_are_seen_live_and_then_headless(self):
        cart = self.cart("")
        self.edit(cart)
        self.keys("ctrl+2")
        self.click(*swatch(10))
        self.drag(pixel(0, 0), pixel(7, 0))
        self.click(303, 316)  # flag 0

        self.keys("ctrl+3")
        self.click(*tile(2, 1))

        self.keys("ctrl+4 ctrl+n")
        self.type("blip\n")
        self.drag((45, 100), (200, 100))

        self.keys("ctrl+5 ctrl+n")
        self.type("theme\n")
        self.keys("z x c n")

        self.keys("ctrl+1")
        self.type(PROGRAM)
        self.await_color(GAME_LEFT + 17, GAME_TOP + 8, RED)
        self.keys("ctrl+2 g")
        self.click(*swatch(22))
        self.click(*pixel(3, 3))
        self.await_color(GAME_LEFT + 17, GAME_TOP + 12, GREEN)
        self.assertEqual(contents(cart), {"main.lua": b""})

        self.keys("ctrl+s ctrl+q")
        self.await_exit()
        run = self.cairn("run", cart, "--headless", "--frames", 120, "--wav", "out.wav")
        self.assertEqual(run.stdout.splitlines()[0], "0\t10\ttrue\ttrue\ttheme")
        self.assertIn("\n  playSound", (cart / "main.lua").read_text())
        self.assertIn("C4 D4 E4 A4*13", (cart / "music/theme.music").read_text())
        self.assertEqual(read_png(cart / "sprites.png")[0][4][4], (0x4F, 0xBB, 0x55, 255))
        with wave.open(str(self.dir / "out.wav")) as sound:
            sound.setpos(sound.getframerate())
            second = struct.unpack("<22050h", sound.readframes(22050))
        rises = sum(a < 0 <= b for a, b in zip(second, second[1:]))
        self.assertAlmostEqual(rises, 220, delta=3)  # half a second of the last note, A4
        self.assertEqual(self.kept(), [])

    def test_a_dropped_palette_reaches_the_game(self):
        self.edit(self.cart("function draw() clear(1) end"))
        drop_file(desktop().display, int(self.window), self.write("mine.hex", "000000\n123456\n"))
        self.game.until(lambda: self.color(*swatch(10)) not in (RED, self.color(*swatch(11))))
        self.keys("Return")
        self.await_color(GAME_LEFT, GAME_TOP, 0x123456)

    def test_keys_go_to_one_side_and_a_dragged_number_is_live(self):
        main = "speed = 10\nfunction update() if pressed('a') then print(speed) end end\n"
        cart = self.cart(main + "function draw() clear(speed) end\n")
        self.edit(cart)
        self.await_color(GAME_LEFT, GAME_TOP, RED)
        self.xdo("mousemove", 76, 42, "mousedown", 3, "mousemove", 76 + 3 * 12, 42)
        self.await_color(GAME_LEFT, GAME_TOP, GREEN)
        self.xdo("mouseup", 3)
        for key in ("ctrl+r", "Escape", "Escape"):
            playing = self.color(*HEADING) == PLAYING
            self.keys(key)
            self.game.until(lambda: (self.color(*HEADING) == PLAYING) != playing)
        self.keys("z")
        self.await_line("22")
        self.click(200, 200)
        self.game.until(lambda: self.color(*HEADING) != PLAYING)  # and text input is on
        self.type("--z")
        self.keys("ctrl+s")
        self.await_text(
            cart / "main.lua", main.replace("10", "22") + "function draw() clear(speed) end\n--z"
        )
        self.assertEqual(self.lines(), ["22"])

    def test_an_error_and_a_rewind_leave_the_editors_alone(self):
        cart = self.cart(
            "function update()\n  if frame() == 5 then oops() end\n  if frame() == 9 then print('on') end\nend\n"
        )
        self.edit(cart)
        self.game.until(lambda: "oops" in self.game.err())
        self.keys("ctrl+2 ctrl+e ctrl+slash")
        self.await_line("on")
        self.keys("shift+F6 ctrl+s")
        self.game.until(lambda: "  -- if frame() == 5" in (cart / "main.lua").read_text())

    def test_a_warning_keeps_to_the_games_side(self):
        def warned_at():
            rows = (desktop().row(y) for y in range(140, 230, 3))
            return [row.index(RED) for row in rows if RED in row]

        self.edit(self.cart("function draw() clear(1) end\n"))
        self.type("local a = spr ")
        self.assertGreater(min(self.game.until(warned_at)), PANE_LEFT)

    def test_a_hint_goes_when_the_pointer_leaves_the_window(self):
        def has_hint():
            return len(set(desktop().row(STATUS_ROW)[:200])) > 1

        self.edit(self.cart(""))
        # SDL's last place for it is on the window's edge, so it leaves by a button that is there.
        self.xdo("mousemove", 374, STATUS_ROW)
        self.game.until(has_hint)
        self.xdo("mousemove", 374, 500)
        self.game.until(lambda: not has_hint())

    def test_the_game_cannot_reach_the_editors_functions(self):
        self.edit(self.cart("print(disk, studio, formats, (pcall(require, 'project.files')))"))
        self.await_line("nil\tnil\tnil\tfalse")

    def test_a_note_is_heard_at_once_and_the_game_is_hushed(self):
        heard = self.dir / "heard.raw"
        self.env.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(heard))
        tune = "instrument a\npattern p @a\n.*4\nplay p\n"
        self.edit(self.cart("function update() playTone(440) end", {"music/a.music": tune}))

        def is_loud():
            return any(heard.read_bytes()[-4096:])

        self.game.until(lambda: heard.exists() and is_loud())
        self.keys("ctrl+5")
        self.game.until(lambda: not is_loud())
        start = heard.stat().st_size
        self.keys("z")
        self.game.until(lambda: any(heard.read_bytes()[start:]))

    def test_the_clipboard_is_the_systems(self):
        first, second = self.cart("-- naïve\n", name="first"), self.cart("", name="second")
        self.edit(first)
        self.keys("ctrl+a ctrl+c End x ctrl+s")
        self.await_text(first / "main.lua", "-- naïvex\n")
        self.edit(second)
        self.keys("ctrl+v ctrl+s")
        self.await_text(second / "main.lua", "-- naïve\n")


class NothingIsLost(EditTest):
    def test_a_half_typed_line_leaves_no_trace(self):
        main = """local game, later = {t = 0}, 0
function update()
  if game.t then game.t += 1 end
  later = game.t

  if frame() % 10 == 0 then print(game.t == frame() and "whole" or "lost", frame()) end
end"""
        self.edit(self.cart(main))
        self.keys("ctrl+Home Down Down Down Down")
        self.type("game.t = la")
        self.game.until(lambda: self.game.out().count("lost") > 30)  # longer than a trial
        self.type("ter")
        last = int(self.lines()[-1].split()[1])
        self.await_line(f"whole\t{last + 120}")

    def kill_with_word(self, cart, word):
        self.edit(cart)
        self.set_word(word)
        self.game.until(lambda: any(word.encode() + b'"' in p.read_bytes() for p in self.kept()))
        self.game.kill()
        self.game.wait()

    def test_work_outlives_a_kill_and_a_start_that_does_not_answer(self):
        cart = self.cart(SAYS_WORD)
        self.kill_with_word(cart, "mine")
        self.assertEqual((cart / "main.lua").read_text(), SAYS_WORD)
        self.edit(cart)
        self.await_dialog()
        self.keys("ctrl+q")
        self.await_exit()
        self.edit(cart)
        self.await_line("old")
        self.keys("Return")
        self.await_line("mine")
        self.keys("ctrl+s")
        self.await_text(cart / "main.lua", SAYS_WORD.replace("old", "mine"))
        self.game.until(lambda: not self.kept())

    def test_quitting_asks(self):
        cart = self.cart(SAYS_WORD)
        self.edit(cart)
        self.set_word("mine")
        self.keys("ctrl+q Escape")
        self.set_word("more")
        self.keys("ctrl+q Return")
        self.await_exit()
        self.assertEqual((cart / "main.lua").read_text(), SAYS_WORD.replace("old", "more"))

        self.edit(cart)
        self.set_word("unwanted")
        self.keys("ctrl+q Tab Return")
        self.await_exit()
        self.assertEqual((cart / "main.lua").read_text(), SAYS_WORD.replace("old", "more"))
        self.assertEqual(self.kept(), [])

    def test_an_outside_edit_is_taken_up_unless_it_clashes(self):
        cart = self.cart(SAYS_WORD)
        main = cart / "main.lua"
        self.edit(cart)
        main.write_text(SAYS_WORD.replace("old", "outside"))
        self.await_line("outside")

        self.set_word("mine")
        main.write_text(SAYS_WORD.replace("old", "theirs"))
        self.await_dialog()
        self.assertNotIn("theirs", self.lines())
        self.keys("Tab Return")
        self.await_line("theirs")
        self.keys("ctrl+z")
        self.await_line("mine", 2)

        main.write_text(SAYS_WORD.replace("old", "again"))
        self.await_dialog()
        self.keys("Return ctrl+s")
        self.await_text(main, SAYS_WORD.replace("old", "mine"))

    def as_an_ordinary_user(self):
        """Options for `edit`. Root may write anywhere, so it runs a copy of the program as nobody."""
        if os.geteuid() != 0:
            return {}
        shutil.copy(CAIRN, self.dir / "cairn")
        os.chown(self.dir, NOBODY, NOBODY)
        return {"program": self.dir / "cairn", "user": NOBODY, "group": NOBODY}

    @unix_only
    def test_a_read_only_folder_is_saved_elsewhere(self):
        cart = self.cart(SAYS_WORD, {"notes.md": "mine"})
        cart.chmod(0o555)
        self.addCleanup(cart.chmod, 0o755)
        self.edit(cart, **self.as_an_ordinary_user())
        self.set_word("mine")
        self.keys("ctrl+s")
        self.game.until(lambda: "main.lua" in self.game.err())
        self.assertIn("Permission denied", self.game.err())
        self.assertEqual(len(self.kept()), 1)
        self.type("game\n")  # which is refused
        self.keys("ctrl+a")
        self.type("elsewhere\n")
        self.await_text(self.dir / "elsewhere/main.lua", SAYS_WORD.replace("old", "mine"))
        self.set_word("later")
        self.keys("ctrl+s")
        self.await_text(self.dir / "elsewhere/main.lua", SAYS_WORD.replace("old", "later"))
        self.assertEqual((self.dir / "elsewhere/notes.md").read_text(), "mine")
        self.assertEqual(contents(cart), {"main.lua": SAYS_WORD.encode(), "notes.md": b"mine"})

    def test_a_packed_or_bundled_cart_opens_as_a_copy(self):
        self.cairn("pack", self.cart(SAYS_WORD), "-o", "packed.png")
        packed = (self.dir / "packed.png").read_bytes()
        self.edit("packed.png")
        self.await_dialog()
        self.type("copy\n")
        self.set_word("mine")
        self.keys("ctrl+s")
        self.await_text(self.dir / "copy/main.lua", SAYS_WORD.replace("old", "mine"))
        self.assertEqual((self.dir / "packed.png").read_bytes(), packed)

        self.cairn("edit", "8bomb", "remix", "--frames", 1)
        self.assertEqual(contents(self.dir / "remix"), contents(ROOT / "carts/8bomb"))
        self.assertIn("already exists", self.cairn("edit", "8bomb", "remix", status=1).stderr)
