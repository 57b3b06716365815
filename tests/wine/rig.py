"""What the tests of the Windows package share. tools/check-windows runs them, and sets these."""

import os
import subprocess

from support import PATIENCE, RUNNER, Background, CairnTest

LINUX = os.environ["CAIRN_LINUX"]
HELPER = os.environ["CAIRN_HELPER"]


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class WineTest(CairnTest):
    def launch(self, program, *arguments, status=0):
        """Runs a program of either system to its end."""
        runner = RUNNER if str(program).endswith((".exe", ".com")) else []
        # Into files, since a service that Wine starts on the way would hold a pipe open.
        process = Background(self.dir, [*runner, program, *arguments], env=self.env)
        self.addCleanup(process.end)
        process.wait(PATIENCE)
        result = subprocess.CompletedProcess(
            program, process.returncode, process.out(), process.err()
        )
        self.assertEqual(result.returncode, status, result.stdout[-2000:] + result.stderr[-2000:])
        return result
