"""The built programs, which `./wildzero` keeps in .build."""

import pathlib
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
WILDZERO = str(ROOT / ".build/wildzero")
ENGINE = str(ROOT / ".build/wildzero-engine")
SMALL = "--set net.width=64 --set self_play.simulations=12 --set rating.games=4 --set rating.nodes=8".split()


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.home = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def wildzero(self, *arguments):
        done = subprocess.run([WILDZERO, *arguments], cwd=self.home, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def start(self, *command):
        """Its standard output and error are one stream."""
        process = subprocess.Popen(command, cwd=self.home, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.enterContext(process)
        self.addCleanup(process.terminate)
        return process
