"""The packages, each of which exports for both systems and for the web."""

import re
from pathlib import Path

from support import CAIRN, png
from wine.rig import HELPER, LINUX, WineTest

SYSTEM_DLLS = """advapi32 bcrypt gdi32 imm32 iphlpapi kernel32 msvcrt ole32 oleaut32 setupapi shell32
    user32 version winhttp winmm ws2_32""".split()
RED, BLUE = (200, 10, 20, 255), (1, 2, 250, 255)
GAME = "print('hello') function draw() clear(1) end"


class Packages(WineTest):
    def describe(self, program):
        return self.launch(HELPER, "describe", program).stdout.splitlines()

    def export(self, files):
        self.cart(GAME, files)
        self.launch(LINUX, "export", "game", "--exe", "--target", "windows", "-o", "game.exe")
        return self.dir / "game.exe"

    def test_each_exports_for_every_system(self):
        self.cart(GAME)
        pages = []
        for program in [CAIRN, LINUX]:
            for target, name in {"windows": "game.exe", "linux": "game.bin"}.items():
                result = self.launch(
                    program, "export", "game", "--exe", "--target", target, "-o", name
                )
                self.assertEqual(result.stderr, "")
                (self.dir / name).chmod(0o755)
                played = self.launch(self.dir / name, "--headless", "--frames", 1)
                self.assertEqual(played.stdout, "hello\n")
            self.launch(program, "export", "game", "--html", "-o", "game.html")
            pages.append((self.dir / "game.html").read_bytes())
        self.assertTrue(pages[0] == pages[1])

    def test_no_program_needs_a_library_to_be_installed(self):
        for program in [CAIRN, self.export({})]:
            listing = self.launch("x86_64-w64-mingw32-objdump", "-p", program).stdout
            needed = set(re.findall(r"dll name: (\w+)", listing.lower()))
            self.assertIn("kernel32", needed)
            self.assertEqual(needed - set(SYSTEM_DLLS), set())
            self.assertIn("(Windows GUI)", listing)
        self.launch(LINUX, "export", "game", "--exe", "-o", "game.bin")
        for program in [LINUX, "game.bin"]:
            listing = self.launch("readelf", "--dynamic", program).stdout
            needed = set(re.findall(r"NEEDED.*\[(?:lib)?([A-Za-z]+)", listing))
            self.assertEqual(needed - {"m", "dl", "pthread", "rt", "ld"}, {"c"})

    def test_cairn_has_its_name_and_icon(self):
        self.assertEqual(self.describe(CAIRN), ["Cairn", "", *["1e1b33"] * 3])

    def test_a_game_has_its_title_and_its_icon_or_label_or_frame(self):
        files = {
            "cart.lua": "return { title = 'Мох 🌿', author = 'é' }",
            "palette.hex": "000000\n00ff80",
        }
        self.assertEqual(self.describe(self.export(files)), ["Мох 🌿", "é", *["00ff80"] * 3])
        files["label.png"] = png([[RED, BLUE], [BLUE, BLUE]])
        self.assertEqual(self.describe(self.export(files))[2:], ["c80a14"] * 3)
        files["icon.png"] = png([[BLUE, RED], [RED, RED]])
        self.assertEqual(self.describe(self.export(files))[2:], ["0102fa"] * 3)

    def test_the_command_that_a_terminal_finds_passes_on_output_and_status(self):
        stub = Path(CAIRN).with_suffix(".com")
        self.cart("print('é') error('no')", name="my игра")
        result = self.launch(stub, "run", "my игра", "--headless", status=1)
        self.assertEqual(result.stdout, "é\n")
        self.assertIn("main.lua:1: no", result.stderr)
        self.launch(stub, "run", status=2)
