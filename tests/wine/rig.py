"""What the tests of the Windows package share. tools/check-windows runs them, and sets these."""

import os
import subprocess

from support import PATIENCE, RUNNER, CairnTest

LINUX = os.environ["CAIRN_LINUX"]
HELPER = os.environ["CAIRN_HELPER"]


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class WineTest(CairnTest):
    def launch(self, program, *arguments, status=0):
        """Runs a program of either system to its end."""
        runner = RUNNER if str(program).endswith((".exe", ".com")) else []
        command = list(map(str, [*runner, program, *arguments]))
        options = {"cwd": self.dir, "env": self.env, "timeout": PATIENCE, "errors": "replace"}
        result = subprocess.run(command, capture_output=True, **options)
        self.assertEqual(result.returncode, status, result.stdout[-2000:] + result.stderr[-2000:])
        return result
