"""Choosing the system that a game is exported for. tests/wine plays the games for Windows."""

from support import WINDOWS, CairnTest, unix_only


class Targets(CairnTest):
    def export_from_copy(self, *options, status=1):
        command = ["export", self.cart(""), *options, "-o", "out.bin"]
        result = self.cairn(*command, program=self.copy_of_cairn(), status=status)
        self.assertEqual((self.dir / "out.bin").exists(), status == 0)
        return result.stderr

    def test_a_missing_player_says_how_to_get_it(self):
        for target, script in {"windows": "build-windows", "linux": "build-player"}.items():
            self.assertIn(f"run tools/{script}", self.export_from_copy("--exe", "--target", target))

    def test_a_damaged_player_for_windows_is_refused(self):
        header = bytes(60) + b"\x40\0\0\0PE\0\0" + b"\xff" * 20 + b"\x0b\x02" + b"\xff" * 300
        for player in [b"", b"MZ", b"\xff" * 5000, header]:
            self.write("cairn-share/player.exe", player)
            said = self.export_from_copy("--exe", "--target", "windows")
            self.assertIn("player.exe: not a whole 64-bit Windows program", said)

    @unix_only
    def test_in_a_build_folder_the_first_page_builds_the_web_player(self):
        script = "#!/bin/sh\nmkdir cairn-share/web && echo '@@PACKAGE@@</html>' >{}\n"
        self.write("cairn-share/build-web", "#!/bin/sh\nexit 1\n").chmod(0o755)
        self.assertIn("run tools/build-web", self.export_from_copy("--html"))
        self.write("cairn-share/build-web", script.format("cairn-share/web/player.html"))
        self.assertIn("Building the web player", self.export_from_copy("--html", status=0))
        self.assertEqual(self.export_from_copy("--zip", status=0), "")

    def test_wrong_targets(self):
        for options, message in {
            "--exe --target mac": "windows or linux, not 'mac'",
            "--html --target windows": "--target goes with --exe",
        }.items():
            result = self.cairn("export", "8bomb", *options.split(), "-o", "out", status=2)
            self.assertIn(message, result.stderr)

    def test_the_default_is_this_system(self):
        result = self.cairn("export", self.cart(""), "--exe", "-o", "game.exe")
        start = b"MZ" if WINDOWS else b"\x7fELF"
        self.assertTrue((self.dir / "game.exe").read_bytes().startswith(start))
        self.assertEqual("add --target windows" in result.stderr, not WINDOWS)
