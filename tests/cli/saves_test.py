"""Save files: where they are, and that nothing loses them."""

import shutil
import struct

from support import ROOT, CairnTest, fnv, full_at

COUNTER = "local s = loadData() or { runs = 0 }; s.runs = s.runs + 1; saveData(s); print(s.runs)"


class Saves(CairnTest):
    def count(self, status=0):
        return self.play(COUNTER, "--save", "saves/my.save", status=status)

    def test_a_save_lasts_between_runs(self):
        self.assertEqual([self.count().stdout for _ in range(3)], ["1\n", "2\n", "3\n"])

    def test_the_first_format_still_loads(self):
        shutil.copy(ROOT / "tests/fixtures/version1.save", self.dir / "old.save")
        main = "local s = loadData(); print(s[1], s[2], s[3], s.name, s.deep[true])"
        self.assertEqual(
            self.play(main, "--save", "old.save").stdout, "-300\t2.0\ttrue\té\tfalse\n"
        )

    def test_a_damaged_save_is_set_aside(self):
        self.count()
        save = self.dir / "saves/my.save"
        damaged = save.read_bytes()[:-3]
        save.write_bytes(damaged)
        result = self.count()
        self.assertEqual(result.stdout, "1\n")
        self.assertIn("my.save.damaged", result.stderr)
        self.assertEqual((self.dir / "saves/my.save.damaged").read_bytes(), damaged)

    def test_a_newer_save_is_refused_and_left_alone(self):
        body = b"CairnSav" + struct.pack("<I", 2) + b"the future"
        newer = body + struct.pack("<Q", fnv(body))
        save = self.write("saves/my.save", newer)
        self.assertIn("my.save: the save needs a newer version", self.count(status=1).stderr)
        self.assertEqual([path.read_bytes() for path in save.parent.iterdir()], [newer])

    def test_a_full_disk_keeps_the_old_save(self):
        self.count()
        big = self.write("big.lua", "saveData({ ('x'):rep(5000) })")
        options = ["--headless", "--frames", 1, "--save", "saves/my.save"]
        result = self.cairn("run", big, *options, status=1, preexec_fn=full_at(1000))
        self.assertIn("my.save: cannot write", result.stderr)
        self.assertEqual(self.count().stdout, "2\n")

    def test_being_killed_while_saving_leaves_a_whole_save(self):
        saver = "function update() saveData({ ('x'):rep(300000), frame() }) end"
        save = self.dir / "my.save"
        for _ in range(5):
            process = self.start("run", self.cart(saver), "--headless", "--save", save)
            process.until(save.exists)
            process.kill()
            process.wait()
            result = self.play("print(#loadData()[1])", "--save", save)
            self.assertEqual((result.stdout, result.stderr), ("300000\n", ""))
            save.unlink()

    def test_limits_cannot_be_caught(self):
        most = 2**20 - 8  # less the payload's own bytes
        self.play(f"saveData({{ ('x'):rep({most}) }})")
        cases = [
            (f"t = {{ ('x'):rep({most + 1}) }}", "limit of 1 MiB"),
            ("t = {}; for _ = 1, 60 do t = { t, t } end", "limit of 1 MiB"),
            ("t = {}; for _ = 1, 64 do t = { t } end", "limit of 64 levels"),
        ]
        for build, message in cases:
            result = self.play(f"{build}\npcall(saveData, t); print('caught')", status=1)
            self.assertEqual(result.stdout, "")
            self.assertRegex(result.stderr, f"main.lua:2: .*{message}")
