"""What a desktop does around the window: layouts, input methods, sound servers and screensavers.
Each server here is the test's own."""

import ctypes
import shutil
import subprocess
import unittest

from window.desktop import WIDTH, WindowTest, desktop

from support import PATIENCE

ACCENT = 0xFFC93C

# X's codes for keys, named by their places on a US keyboard.
CTRL, SHIFT, ALT_GR = 37, 50, 108
DIGIT = {digit: 9 + (digit or 10) for digit in range(10)}
PERIOD, LEFT_BRACKET, RIGHT_BRACKET, MINUS = 60, 34, 35, 20


def needs(*programs):
    return unittest.skipUnless(all(map(shutil.which, programs)), f"needs {', '.join(programs)}")


class DesktopTest(WindowTest):
    def ask(self, *command):
        options = {"env": self.env, "capture_output": True, "text": True, "timeout": PATIENCE}
        return subprocess.run(command, **options).stdout

    def serve(self, program, *arguments):
        return self.start(*arguments, program=program)

    def edit(self, cart):
        self.open("edit", cart, "--scale", 1)
        self.await_color(20, 4, ACCENT)


@needs("setxkbmap")
class Layouts(DesktopTest):
    def use(self, layout):
        self.addCleanup(self.ask, "setxkbmap", "us")
        self.keys("shift")  # the server gives the pretend keyboard a layout when it is first used
        self.ask("setxkbmap", layout)

    def chord(self, *codes):
        self.keys("+".join(map(str, codes)))

    def saved(self, cart, text):
        self.keys("ctrl+s")
        self.game.until(lambda: (cart / "main.lua").read_text() == text)
        self.game.end()

    def test_ctrl_with_the_layouts_slash_comments_a_line(self):
        slashes = {"de": (SHIFT, DIGIT[7]), "es": (SHIFT, DIGIT[7]), "fr": (SHIFT, PERIOD)}
        for layout, keys in {**slashes, "hu": (SHIFT, DIGIT[7])}.items():
            with self.subTest(layout):
                self.use(layout)
                cart = self.cart("x = 1", name=layout)
                self.edit(cart)
                self.chord(CTRL, *keys)
                self.saved(cart, "-- x = 1")

    def test_shortcuts_type_nothing_and_alt_gr_does(self):
        self.use("de")
        cart = self.cart("")
        self.edit(cart)
        self.keys("ctrl+minus ctrl+equal ctrl+0 ctrl+period alt+x ctrl+alt+minus")
        self.chord(ALT_GR, MINUS)
        self.saved(cart, "\\")

    def test_brackets_that_need_alt_gr_choose_a_colour(self):
        brackets = {
            "de": (DIGIT[8], DIGIT[9]),
            "fr": (DIGIT[5], MINUS),
            "es": (LEFT_BRACKET, RIGHT_BRACKET),
        }
        for layout, (opening, closing) in brackets.items():
            with self.subTest(layout):
                self.use(layout)
                self.edit(self.cart("function draw() sprite(0, 0, 0) end", name=layout))
                self.keys("ctrl+2")
                self.click(337, 62)  # colour 10
                for code in (closing, closing, opening, closing):
                    self.chord(ALT_GR, code)
                self.click(44, 82)
                self.await_color(474, 59, 0x45282A)  # the game shows colour 12
                self.game.end()


@needs("dbus-daemon", "ibus-daemon", "gsettings", "/usr/libexec/ibus-engine-hangul")
class InputMethod(DesktopTest):
    CART = """function update()
      for _, name in ipairs { "a", "b", "x", "y" } do
        if pressed(name) then print(name) end
      end
      local writing = select(3, pointer())
      textInput(writing)
      if writing and typed() ~= "" then print(typed()) end
    end"""

    def test_it_writes_text_and_leaves_the_games_keys_alone(self):
        bus = f"unix:path={self.dir}/bus"
        self.env.update(DBUS_SESSION_BUS_ADDRESS=bus, XDG_RUNTIME_DIR=str(self.dir))
        self.env.update(XMODIFIERS="@im=ibus", GSETTINGS_BACKEND="keyfile", LC_ALL="C.UTF-8")
        daemon = self.serve("dbus-daemon", "--session", f"--address={bus}")
        daemon.until((self.dir / "bus").exists)
        schema = "org.freedesktop.ibus.engine.hangul"
        self.ask("gsettings", "set", schema, "initial-input-mode", "hangul")
        parts = ("--panel", "disable", "--emoji-extension", "disable")
        ibus = self.serve("ibus-daemon", *parts)
        ibus.until(lambda: self.ask("ibus", "engine", "hangul") + self.ask("ibus", "engine"))

        self.open(self.cart(self.CART))
        self.xdo("mousemove", 300, 200, "mousedown", 1)
        self.addCleanup(self.xdo, "mouseup", 1)
        self.game.until(lambda: self.keys("r k space") or "가" in self.game.out())
        self.xdo("mouseup", 1)
        self.game.until(lambda: self.keys("z x c v") or self.lines()[-4:] == list("abxy"))


@needs("pulseaudio", "pactl")
class SoundServer(DesktopTest):
    def start_server(self):
        (self.dir / "sound").unlink(missing_ok=True)
        protocol = f"module-native-protocol-unix socket={self.dir}/sound auth-anonymous=1"
        options = ("-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm")
        return self.serve("pulseaudio", *options, "-L", "module-null-sink", "-L", protocol)

    def test_sound_comes_with_a_late_server_and_returns_after_a_restart(self):
        self.env.update(PULSE_SERVER=f"unix:{self.dir}/sound", XDG_RUNTIME_DIR=str(self.dir))
        self.env["SDL_AUDIODRIVER"] = "pulseaudio"  # and so never this machine's own card
        self.open(self.cart("function update() if pressed('a') then print('a') end end"))
        self.game.until(lambda: "playing without sound" in self.game.err())
        for count in (1, 2):
            server = self.start_server()
            self.game.until(lambda: self.ask("pactl", "list", "short", "sink-inputs"))
            server.end()
            self.keys("z")
            self.await_line("a", count)
        self.keys("ctrl+q")
        self.await_exit()
        self.assertEqual(self.game.err().count("\n"), 1)


class Screen(DesktopTest):
    def saver_is_on(self):
        """Sets the screensaver to start after a second, and returns a function that looks at it."""
        x11, xss = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXss.so.1")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        x11.XDefaultRootWindow.restype = ctypes.c_ulong
        display = ctypes.c_void_p(x11.XOpenDisplay(desktop().display.encode()))
        root = ctypes.c_ulong(x11.XDefaultRootWindow(display))
        self.addCleanup(x11.XCloseDisplay, display)
        self.addCleanup(x11.XForceScreenSaver, display, 0)
        self.addCleanup(x11.XSetScreenSaver, display, 0, 0, 1, 1)
        x11.XSetScreenSaver(display, 1, 0, 1, 1)

        def look():
            info = (ctypes.c_ulong * 8)()  # a window, then the state
            xss.XScreenSaverQueryInfo(display, root, info)
            return info[1] & 0xFFFFFFFF == 1

        return look

    def test_only_a_game_in_play_holds_off_the_screensaver(self):
        self.edit(self.cart("n = 0 function update() n += 1 print(n) end"))
        saver_is_on = self.saver_is_on()
        self.game.until(saver_is_on)
        self.keys("Escape")
        self.await_line(str(int(self.lines()[-1]) + 150))
        self.assertFalse(saver_is_on())
        self.keys("Escape")
        self.game.until(saver_is_on)

    def test_a_tall_cart_fills_the_window_with_even_sharp_pixels(self):
        stripes = "function draw() for x = 0, 127 do line(x, 0, x, 255, x % 2) end end"
        files = {"cart.lua": "return { height = 256 }", "palette.hex": "0000ff\nff0000\n"}
        self.open(self.cart(stripes, files))
        self.xdo("windowsize", self.window, WIDTH, 600)

        def picture():
            return [color for color in desktop().row(300) if (color >> 16) + (color & 255) > 200]

        self.game.until(lambda: len(picture()) == 256)
        self.keys("Escape Down Down Down Down Return Escape")
        self.game.until(lambda: len(picture()) == 300)
        reds = [color >> 16 for color in picture()]
        self.assertGreater(sum(red < 8 or red > 247 for red in reds), 150)
        self.assertTrue(any(64 < red < 192 for red in reds))
        settings = self.dir / "home/.config/cairn/settings.txt"
        self.assertIn("fill on", settings.read_text())
