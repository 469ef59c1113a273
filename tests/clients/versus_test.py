"""The benchmark, against our own engine with a perft that is made up."""

import subprocess
import sys
import xml.etree.ElementTree

from program import ENGINE, ROOT, SMALL, WILDZERO, ProgramTest

PEER = f"""#!{sys.executable}
import subprocess, sys
engine = subprocess.Popen([{ENGINE!r}], stdin=subprocess.PIPE, text=True)
for line in sys.stdin:
    if line.startswith("go perft"):
        print("Nodes searched: 1", flush=True)
    else:
        print(line, end="", file=engine.stdin, flush=True)
    if line == "quit\\n":
        break
engine.communicate()
"""


class VersusTest(ProgramTest):
    def versus(self, *arguments):
        peer = self.home / "a peer"
        peer.write_text(PEER)
        peer.chmod(0o755)
        command = [sys.executable, ROOT / "tools/bench/versus.py", peer, *arguments, "--wildzero", WILDZERO]
        return subprocess.run(command, cwd=self.home, capture_output=True, text=True, timeout=300)

    def test_prints_a_row_and_plots_the_runs_nets(self):
        self.wildzero("train", "three-check", "--lockstep", "--positions", "2000", *SMALL)
        done = self.versus("3check", "--games", "4", "--movetime", "2", "--plot", "elo.svg")
        self.assertEqual(done.returncode, 0, done.stderr)
        headings, _, cells = (line.strip("| ").split(" | ") for line in done.stdout.splitlines())
        row = dict(zip(headings, cells, strict=True))
        self.assertEqual(row["Variant"], "three-check")
        self.assertEqual(sum(map(int, row["Pairs"].split())), 2)
        self.assertGreater(float(row["Ratio"]), 1)
        plot = xml.etree.ElementTree.parse(self.home / "elo.svg")
        self.assertEqual(len(plot.findall("{*}circle")), 1)

    def test_names_a_variant_that_the_peer_lacks(self):
        done = self.versus("chess=unheard-of")
        self.assertEqual(done.returncode, 1)
        self.assertIn("has no variant unheard-of", done.stderr)
