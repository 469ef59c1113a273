"""The benchmarks, against our own engine with a perft that is made up."""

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
    def versus(self, *arguments, script="versus.py"):
        peer = self.home / "a peer"
        peer.write_text(PEER)
        peer.chmod(0o755)
        command = [sys.executable, ROOT / "tools/bench" / script, peer, *arguments, "--wildzero", WILDZERO]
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

    def test_scaling_plays_time_odds_and_a_runs_nets(self):
        often = ["--set", "rating.interval_seconds=1"]
        self.wildzero("train", "three-check", "--time", "12s", "--threads", "1", *SMALL, *often)
        flags = "--games 2 --times 1 4 --movetime 1 --nets 2 --thinking a.svg --training b.svg"
        done = self.versus("3check", *flags.split(), script="scaling.py")
        self.assertEqual(done.returncode, 0, done.stderr)
        *odds, nets = (line.split(" | ")[1:3] for line in done.stdout.splitlines()[2:])
        self.assertEqual(odds, [["ours, 1 ms", "the peer, 1 ms"], ["ours, 4 ms", "the peer, 4 ms"],
                                ["ours, 4 ms", "ours, 1 ms"], ["the peer, 4 ms", "the peer, 1 ms"]])
        self.assertRegex(nets[0], "minutes")
        for plot, points in [("a.svg", 4), ("b.svg", 2)]:
            self.assertEqual(len(xml.etree.ElementTree.parse(self.home / plot).findall("{*}circle")), points)

    def test_names_a_net_that_the_peer_lacks(self):
        done = self.versus("horde", "--nnue", ".")
        self.assertEqual(done.returncode, 1)
        self.assertIn("has no horde-*.nnue", done.stderr)

    def test_names_a_variant_that_the_peer_lacks(self):
        done = self.versus("chess=unheard-of")
        self.assertEqual(done.returncode, 1)
        self.assertIn("has no variant unheard-of", done.stderr)
