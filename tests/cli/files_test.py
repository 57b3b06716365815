"""No option, failure or second copy of the program loses a file."""

import os
import resource
import signal
import subprocess

from live import LiveTest
from support import png, unix_only

SAVER = "function update() saveData {{ '{}', frame() }} print(frame()) end"
READER = "print((loadData() or {})[1])"


class Outputs(LiveTest):
    def test_no_option_replaces_a_cart_or_its_files(self):
        single = self.write("single.lua", "print(1)")
        files = {"sprites.png": png([[(0, 0, 0, 0)]]), "tests/a.lua": "", "m/b.lua": ""}
        folder = self.cart("print(1)", files)
        self.cairn("pack", folder, "-o", "packed.png")
        (self.dir / "link.lua").symlink_to(single)
        targets = [(single, single), (single, self.dir / "link.lua")]
        targets += [(self.dir / "packed.png",) * 2, *[(folder, folder / name) for name in files]]
        for cart, target in targets:
            before = target.read_bytes()
            for option in ["--record", "--screenshot", "--gif", "--wav", "--save"]:
                run = self.cairn("run", cart, "--headless", "--frames", 1, option, target, status=1)
                self.assertIn(f"{target.name}: is part of the cart", run.stderr)
            self.assertEqual(target.read_bytes(), before)

    def test_recordings_inside_a_cart_can_be_made_again(self):
        folder = self.cart("", {"tests/a.lua": ""})
        for picture in ["shot.png", "label.png"] * 2:
            outputs = ["--screenshot", folder / picture, "--record", folder / "tests/a.replay"]
            self.cairn("run", folder, "--headless", "--frames", 1, *outputs)

    @unix_only
    def test_what_a_killed_program_left_is_cleared(self):
        gone = subprocess.Popen(["true"])
        gone.wait()
        left = [self.write(f"out/.cairn-{gone.pid}-{name}", "") for name in ["0.tmp", "1.tmp/a/b"]]
        kept = [f".cairn-{os.getpid()}-0.tmp", f".cairn-{gone.pid}-notes.tmp"]
        for name in kept:
            self.write(f"out/{name}", "")
        self.play("saveData {}", "--save", "out/my.save")
        self.assertFalse(any(path.exists() for path in left))
        self.assertEqual(sorted(os.listdir(self.dir / "out")), sorted([*kept, "my.save"]))

    def test_an_interrupted_unpack_leaves_all_or_nothing(self):
        folder = self.cart("", {f"part{i}/m{j}.lua": "" for i in range(40) for j in range(90)})
        self.cairn("pack", folder, "-o", "big.png")
        for stop in [signal.SIGINT, signal.SIGKILL]:
            home = self.write(f"{stop.name}/other", "").parent
            process = self.start("unpack", "big.png", home / "out")
            while len(os.listdir(home)) == 1 and process.poll() is None:
                pass
            process.send_signal(stop)
            process.wait()
            if not (home / "out").exists():
                self.cairn("unpack", "big.png", home / "out")
            self.assertEqual(len(list(home.glob("out/*/*.lua"))), 3600)
            self.assertEqual(sorted(os.listdir(home)), ["other", "out"])


class Saves(LiveTest):
    def saved(self, name="my.save"):
        return self.play(READER, "--save", name).stdout.strip()

    def run_live(self, main, name):
        cart = self.cart(main, name=name)
        game = self.start("run", cart, "--headless", "--watch", "--save", "my.save")
        game.until(game.out)
        return game

    @unix_only
    def test_a_failed_save_is_tried_again(self):
        main = (
            "function update() if frame() == 20 then saveData { ('x'):rep(99000) } end end print()"
        )
        cart = self.cart(main, name="big")

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (9000, resource.RLIM_INFINITY))

        options = ["--headless", "--watch", "--save", "my.save"]
        game = self.start("run", cart, *options, preexec_fn=limit)
        game.until(lambda: "my.save: cannot write" in game.err())
        resource.prlimit(game.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        game.until((self.dir / "my.save").exists)
        self.assertEqual(len(self.saved()), 99000)

    @unix_only
    def test_of_two_copies_only_one_writes(self):
        first = self.run_live(SAVER.format("first"), "one")
        first.until((self.dir / "my.save").exists)
        second = self.run_live(SAVER.format("second"), "two")
        second.until(lambda: "another copy of the game has saved" in second.err())
        for game in [first, second]:
            game.terminate()
            game.wait()
        self.assertEqual(self.saved(), "first")
        self.assertFalse((self.dir / "my.save.lock").exists())

    def test_a_stale_copy_does_not_write_once_the_other_has_gone(self):
        self.watch("function update() print() end", None, "--save", "my.save")
        self.cairn(
            "run",
            self.write("b.lua", "saveData {'newer'}"),
            "--headless",
            "--frames",
            1,
            "--save",
            "my.save",
        )
        self.edit("print()", "saveData {'stale'}")
        self.game.until(lambda: "another copy" in self.game.err())
        self.assertEqual(self.saved(), "newer")

    def test_the_save_from_before_the_run_is_kept(self):
        self.play("saveData {'before'}", "--save", "my.save")
        game = self.run_live(SAVER.format("after"), "one")
        game.until(lambda: game.out().count("\n") > 5)
        game.terminate()
        game.wait()
        self.assertEqual((self.saved(), self.saved("my.save.backup")), ("after", "before"))

    @unix_only
    def test_a_slip_and_its_undo_leave_the_save_whole(self):
        self.watch(
            """local prog = loadData() or {0}
            function update() prog[1] += 1 saveData(prog) print(frame()) end""",
            None,
            *["--save", "my.save"],
        )
        self.edit("local prog", "local pro", expect="traceback")
        last = int(self.after("local pro", "local prog")[0])
        self.game.terminate()
        self.game.wait()
        self.assertGreaterEqual(int(self.saved()), last)


class Watching(LiveTest):
    def test_a_save_that_gives_no_event_is_seen(self):
        """Writing through a link from outside tells the folder's watch nothing, as a mount would."""
        self.watch("function update() print(require 'deep.m') end", {"deep/m.lua": "return 1"})
        os.link(self.folder / "deep/m.lua", self.dir / "other-side")
        self.frames(40)
        (self.dir / "other-side").write_text("return 2")
        self.game.until(lambda: self.lines()[-1] == "2")
