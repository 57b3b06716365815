"""Runs every fenced example in the manual, and follows its links.

A block's language says how it runs: see the `run_` methods. Those under one heading continue each
other, and a page's commands share a folder. What cannot run here is listed with the test that does.
"""

import configparser
import re
import shlex
import shutil
import subprocess
import textwrap
import unittest
from collections import namedtuple

from support import CAIRN, PATIENCE, ROOT, CairnTest, png

PAGES = [ROOT / "README.md", *sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("carts/*/README.md")])]
FENCE = re.compile(r"^( *)```(.*)\n((?s:.*?))^\1```$", re.M)
UNREAD_CODE = re.compile(r"^\s*(```|~~~)|\n\n(    |\t)\S", re.M)

PAGES_COVERED = {"docs/first-game.md": "tests/cli/first_game_test.py"}
COMMANDS_COVERED = {
    r"tools/check": ".ci/run",
    r"^CAIRN_SOURCES=": "tests/cli/sources_test.py",
    r"meson setup .* meson install": "tests/cli/install_test.py",
    r"cairn edit ": "tests/editors",
    r"cairn (host|join|relay)\b": "tests/net/online_test.py",
    r"cairn export .* --(html|zip)\b|tools/build-web": "tests/web",
}
FRAMES = 400  # enough for an example to go through its title and a game
INPUT = "".join(f"{at} a\n{at + 5} right\n{at + 20} down\n" for at in range(200, FRAMES, 30))

Block = namedtuple("Block", "line heading language text")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose(text):
    return FENCE.sub("", text)


def headings(text):
    return re.findall(r"^#+ (.*)", prose(text), re.M)


def blocks(page):
    text = page.read_text()
    assert not UNREAD_CODE.search(prose(text)), f"{page}: put each example in a ``` fence"
    for fence in FENCE.finditer(text):
        before = text[: fence.start()]
        yield Block(before.count("\n") + 1, headings(before)[-1], fence[2], fence[3])


def anchors(page):
    return {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings(page.read_text())}


class ExamplesTest(CairnTest):
    def test_every_example_runs(self):
        for page in PAGES:
            if name_of(page) in PAGES_COVERED:
                self.assertIn(page.name, (ROOT / PAGES_COVERED[name_of(page)]).read_text())
                continue
            self.setUp()
            self.programs = {}
            self.cairn("new", "my-game")
            for block in blocks(page):
                with self.subTest(f"{name_of(page)}:{block.line}"):
                    run = getattr(self, "run_" + block.language.replace(" ", "_"), None)
                    self.assertTrue(run, f"nothing runs a block of language '{block.language}'")
                    run(block)

    def test_every_sound_in_a_table_is_heard(self):
        page = (ROOT / "docs/sound.md").read_text()
        table = page.split("| Sound | Whole file |")[1].split("\n\n")[0]
        for text in re.findall(r"`(.*)`", table):
            with self.subTest(text):
                self.run_sound(Block(0, "", "sound", text))

    def play_cleanly(self, main, files=None, *arguments):
        shutil.rmtree(self.dir / "game", ignore_errors=True)
        result = self.play(main, *arguments, files=files, frames=FRAMES)
        self.assertEqual(result.stderr, "")

    def run_lua(self, block):
        """A main.lua, unless its first line is a comment that names another file."""
        named = re.match(r"-- ([\w/]+\.lua)", block.text)
        if not named:
            main = self.programs[block.heading] = self.programs.get(block.heading, "") + block.text
            self.play_cleanly(main, None, "--replay", self.write("input", INPUT))
        elif named[1].startswith("tests/"):
            self.write("my-game/" + named[1], block.text)
            self.assertIn(named[1], self.cairn("test", "my-game").stdout)
        else:
            self.play_cleanly(f"require '{named[1][:-4]}'", {named[1]: block.text})

    def run_lua_art(self, block):
        """A main.lua that needs a map and a hero."""
        art = ROOT / "tests/fixtures/api-art"
        files = {str(path.relative_to(art)): path.read_bytes() for path in art.rglob("*.*")}
        del files["main.lua"]
        self.play_cleanly(block.text, files, "--replay", self.write("input", INPUT))

    def run_json_frames(self, block):
        files = {"hero.json": block.text, "hero.png": png([[(0, 0, 0, 0)] * 32] * 16)}
        self.play_cleanly("assert(#imageFrames('hero', 'walk') == 2)", files)

    def hear(self, main, files):
        self.play_cleanly(main, files, "--wav", "heard.wav")
        self.assertTrue(any((self.dir / "heard.wav").read_bytes().split(b"data", 1)[1][4:]))

    def run_sound(self, block):
        self.hear("playSound('it')", {"sounds/it.sound": block.text})

    def run_music(self, block):
        self.hear("playMusic('it')", {"music/it.music": block.text})

    def run_csv(self, block):
        self.play_cleanly("assert(mapHits(0, 0, 128, 128))", {"map.csv": block.text})

    def run_flags(self, block):
        main = "for n = 0, 255 do if tileFlag(n, 0) then return end end error('no flag is set')"
        self.play_cleanly(main, {"flags.txt": block.text})

    def run_gitignore(self, block):
        """Each pattern must hide a file that would otherwise stop the cart from loading."""
        names = [re.sub(r"/$", "/a.png", line).replace("*", "1") for line in block.text.split()]
        files = {name.lstrip("/"): "not valid" for name in names}
        self.play_cleanly("", {".cairnignore": block.text, **files})

    def run_replay(self, block):
        self.play_cleanly("", None, "--replay", self.write("input", block.text))

    def run_settings(self, block):
        self.write("home/.config/cairn/settings.txt", block.text)
        self.run_cairn(["run", "my-game"])

    def run_ini(self, block):
        """A systemd unit, of which only the command is ours."""
        unit = configparser.RawConfigParser()
        unit.read_string(block.text)
        self.run_sh(block._replace(text=re.sub(r"^\S*/", "", unit["Service"]["ExecStart"])))

    def run_sh_root(self, block):
        """Steps that set up a server, which needs a public name. Only their syntax is checked."""
        script = textwrap.dedent(block.text)
        result = subprocess.run(["bash", "-n"], input=script, text=True, capture_output=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def run_vim(self, block):
        """Neovim's Lua, with a table in place of the plugin."""
        code = "\n".join(block.text.splitlines()[1:-1])
        plugin = {"dap.lua": "return { adapters = {}, configurations = {} }"}
        self.play_cleanly(code + "\nassert(dap.adapters[dap.configurations.lua[1].type])", plugin)

    def run_sh(self, block):
        for line in filter(None, block.text.replace("\\\n", "").splitlines()):
            covers = [test for start, test in COMMANDS_COVERED.items() if re.search(start, line)]
            program, *words = shlex.split(line, comments=True) or ["#"]
            if covers:
                self.assertTrue((ROOT / covers[0]).exists(), f"{covers[0]} should cover: {line}")
            elif program in ("cairn", "build/cairn"):
                self.run_cairn(words)
            elif program == "tools/play":
                self.run_play_script(words)
            else:
                self.assertEqual(program, "#", f"nothing runs or covers: {line}")

    def run_cairn(self, words):
        """A game gets a window that needs no display, and an end."""
        commands = re.findall(r"^  (\w+) ", self.cairn("--help").stdout, re.M)
        plays = words[0] == "run" or words[0] not in commands
        end = ["--frames", 3] if plays and "--frames" not in words else []
        result = self.cairn(*words, *end, env={**self.env, "SDL_VIDEODRIVER": "dummy"})
        self.assertNotRegex(result.stderr, r"warning|settings\.txt")

    def run_play_script(self, words):
        """In a checkout that is already built, with stand-ins for the programs that build it."""
        for name, body in {"ninja": "true", "dpkg-query": "echo install ok installed"}.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)
        for script in ("tools/play", "tools/packages.sh"):
            self.write(script, (ROOT / script).read_bytes()).chmod(0o755)
        self.write("build/build.ninja", "")
        self.write("build/cairn", f'#!/bin/sh\nexec {shlex.quote(CAIRN)} "$@"\n').chmod(0o755)
        env = {**self.env, "PATH": f"{self.dir}/bin:{self.env['PATH']}", "SDL_VIDEODRIVER": ""}
        options = {"cwd": self.dir, "env": env, "timeout": PATIENCE, "stdout": subprocess.DEVNULL}
        subprocess.run(["tools/play", *words], check=True, **options)
        self.assertTrue((self.dir / "build/demo.gif").read_bytes().startswith(b"GIF"))


class CommandsTest(CairnTest):
    def test_every_option_given_to_a_command_is_in_its_help(self):
        """This reaches the commands in running text, and those that other tests cover."""
        usage = self.cairn("--help").stdout
        helps = {c: self.cairn(c, "--help").stdout for c in re.findall(r"^  (\w+) ", usage, re.M)}
        mention = re.compile(rf"\bcairn ({'|'.join(helps)}) ([^`#&|\n]*)")
        for page in PAGES:
            for command, rest in mention.findall(page.read_text()):
                for option in re.findall(r"--[\w-]+", rest):
                    with self.subTest(f"{name_of(page)}: cairn {command} {option}"):
                        self.assertTrue(re.search(rf"{option}\b", helps[command]), "no such option")


class LinksTest(unittest.TestCase):
    def links(self, page):
        text = re.sub(r"`[^`]*`", "", prose(page.read_text()))
        for target in re.findall(r'(?:\]\(|src="|href=")([^)"]+)', text):
            if not re.match(r"https?:", target):
                path, _, anchor = target.partition("#")
                yield target, (page.parent / path).resolve() if path else page, anchor

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target, path, anchor in self.links(page):
                with self.subTest(f"{name_of(page)}: {target}"):
                    self.assertTrue(path.exists(), "no such file")
                    if anchor:
                        self.assertIn(anchor, anchors(path))
                    if path.suffix in (".png", ".gif"):
                        self.assertIn(path.read_bytes()[:4], (b"\x89PNG", b"GIF8"))

    def test_the_readme_lists_every_page_and_every_picture_is_shown(self):
        listed = {path for _, path, _ in self.links(ROOT / "README.md")}
        shown = {path for page in PAGES for _, path, _ in self.links(page)}
        self.assertEqual(set(ROOT.glob("docs/*.md")) - listed, set())
        self.assertEqual(set(ROOT.glob("docs/pictures/*")) - shown, set())
