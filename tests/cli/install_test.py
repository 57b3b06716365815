"""The packages that tools/package builds, unpacked away from the checkout."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import CAIRN, PATIENCE, ROOT, SANITIZED, CairnTest

BUILD = Path(CAIRN).parent


def run(*command, **options):
    command = list(map(str, command))
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert result.returncode == 0, f"{command}: {result.stdout[-2000:]}{result.stderr[-2000:]}"
    return result


@unittest.skipUnless((BUILD / "build.ninja").exists(), "needs the build folder")
@unittest.skipIf(SANITIZED, "nobody packages such a build")
class Install(CairnTest):
    @classmethod
    def setUpClass(cls):
        cls.dist = Path(tempfile.mkdtemp(prefix="cairn-test-"))
        cls.addClassCleanup(shutil.rmtree, cls.dist)
        run(ROOT / "tools/package", "--build", BUILD, cls.dist)

    def untar(self):
        run("tar", "-xf", *self.dist.glob("*.tar.gz"), "-C", self.dir)
        return next(self.dir.glob("cairn-*")).rename(self.dir / "my tools")

    def check_works_from(self, prefix):
        def cairn(*arguments):
            return run(self.dir / "link", *arguments, cwd=self.dir, env=self.env).stdout

        (self.dir / "link").symlink_to(prefix / "bin/cairn")
        main = prefix / "share/cairn/carts/8bomb/main.lua"
        main.write_bytes(b"print('the installed copy') " + main.read_bytes())
        with open(prefix / "libexec/cairn/player", "ab") as player:
            player.write(b"the installed player")
        self.assertIn("the installed copy", cairn("run", "8bomb", "--headless", "--frames", 9))
        cairn("new", "game")
        cairn("pack", "game", "-o", "game.png")
        cairn("export", "game.png", "--exe", "-o", "game.bin")
        self.assertIn(b"the installed player", (self.dir / "game.bin").read_bytes())
        run(self.dir / "game.bin", "--headless", "--frames", 9, env=self.env)
        if (BUILD / "cairn-share/web/player.html").exists():
            page = prefix / "share/cairn/web/player.html"
            page.write_text(page.read_text().replace("<head>", "<head><!-- installed -->"))
            cairn("export", "game", "--html", "-o", "game.html")
            self.assertIn("<!-- installed -->", (self.dir / "game.html").read_text())

    def test_the_tarball_works_anywhere(self):
        prefix = self.untar()
        self.check_works_from(prefix)
        self.assertIn("function circFill", (prefix / "share/cairn/cairn.d.lua").read_text())
        self.assertIn("Exec=cairn %f", (prefix / "share/applications/cairn.desktop").read_text())
        self.assertTrue((prefix / "share/icons/hicolor/scalable/apps/cairn.svg").exists())

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs dpkg-dev")
    def test_the_deb_works_and_names_what_it_needs(self):
        (deb,) = self.dist.glob("*.deb")
        depends = run("dpkg-deb", "--field", deb, "Depends").stdout
        for package in ["libsdl2", "libpng", "libgif"]:
            self.assertIn(package, depends)
        run("dpkg-deb", "--extract", deb, self.dir / "root")
        self.check_works_from(self.dir / "root/usr")

    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_the_man_page_is_sound_and_whole(self):
        result = run(
            "groff", "-man", "-ww", "-Tascii", "-P-cbou", self.untar() / "share/man/man1/cairn.1"
        )
        self.assertEqual(result.stderr, "")
        for text in ["cairn unpack FILE.png DIR", "--screenshot FILE.png", "-o, --output"]:
            self.assertIn(text, result.stdout)

    def test_bash_completes_commands_options_and_carts(self):
        script = self.untar() / "share/bash-completion/completions/cairn.bash"
        self.write("8th.lua", "")
        ask = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                 _cairn cairn "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
        cases = {
            "unp": "unpack",
            "run 8": "8bomb 8th.lua",
            "8bomb --scr": "--screenshot",
            "export x --ex": "--exe",
            "pack x -o 8": "8th.lua",
            "run x --frames 8": "",
        }
        for line, expected in cases.items():
            result = run("bash", "-c", ask, script, "cairn", *line.split(), cwd=self.dir)
            self.assertEqual(result.stdout.strip(), expected, line)
