"""What a run writes, read by python-chess, NumPy, PyTorch, TensorBoard and Prometheus's parser."""

import json
import re
import subprocess
import sys
import time
import urllib.request
import zipfile

import chess.pgn
import numpy as np
from program import ROOT, SMALL, WILDZERO, ProgramTest
from prometheus_client.parser import text_string_to_metric_families
from safetensors.numpy import load_file

KNOWN = "chess chess960 atomic antichess giveaway suicide crazyhouse horde king-of-the-hill racing-kings three-check".split()


def url_in(process):
    return next(match[0] for line in process.stdout if (match := re.search(r"http://\S+", line)))


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
        return reply.read().decode()


def eventually(read):
    deadline = time.monotonic() + 60
    while not (value := read()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return value


class ExportTest(ProgramTest):
    def test_python_chess_reads_the_games_and_agrees_on_who_won(self):
        for variant in KNOWN:
            with self.subTest(variant):
                self.wildzero("train", variant, "--positions", "4000", *SMALL)
                self.wildzero("export", "--run", f"runs/{variant}", variant, "--pgn", "games.pgn", "--games", "10")
                with open(self.home / "games.pgn") as file:
                    games = list(iter(lambda: chess.pgn.read_game(file), None))
                self.assertEqual(len(games), 10)
                for game in games:
                    self.assertEqual(game.errors, [])
                    result = game.end().board().result().replace("*", "1/2-1/2")
                    self.assertEqual(result, game.headers["Result"])

    def test_pytorch_reproduces_the_engine_from_rows(self):
        self.wildzero("train", "crazyhouse", "--run", "r", "--positions", "60000", *SMALL)
        self.wildzero(*"export --run r crazyhouse --games 3 --weights w.safetensors --positions p.npz".split())
        self.assertIsNone(zipfile.ZipFile(self.home / "p.npz").testzip())
        rows = np.load(self.home / "p.npz")
        np.testing.assert_allclose(rows["wdl"].sum(axis=1), 1, atol=1e-5)
        np.testing.assert_allclose(np.add.reduceat(rows["policy"], rows["move_offsets"][:-1]), 1, atol=1e-5)
        self.assertEqual(len(set(rows["game"])), 3)

        example = [sys.executable, ROOT / "samples/reproduce.py", "w.safetensors", "p.npz"]
        ours = [json.loads(line) for line in subprocess.check_output(example, cwd=self.home).splitlines()]
        (self.home / "p.epd").write_bytes(b"\n".join(rows["fen"]))
        analysed = self.wildzero(*"analyse crazyhouse --net r --epd p.epd --nodes 0 --json".split()).splitlines()
        self.assertGreater(np.ptp([view["wdl"][0] for view in ours]), 0.1)
        for view, engine in zip(ours, map(json.loads, analysed), strict=True):
            np.testing.assert_allclose(view["wdl"], engine["wdl"], atol=1e-3)
            self.assertEqual(view["policy"].keys(), engine["policy"].keys())
            for move, probability in view["policy"].items():
                self.assertAlmostEqual(probability, engine["policy"][move], delta=0.01)

    def test_a_convolutional_nets_weights_load(self):
        self.wildzero(*"train chess --run r --preset conv-small --positions 1 --set rating.games=2".split(),
                      *"--set self_play.max_plies=10 --set self_play.simulations=2".split())
        self.wildzero(*"export --run r chess --weights w.safetensors".split())
        self.assertEqual(load_file(self.home / "w.safetensors")["conv.002"].shape, (32, 32, 3, 3))


class MonitoringTest(ProgramTest):
    def test_prometheus_and_tensorboard_follow_a_run(self):
        train = self.start(WILDZERO, *"train atomic --run r --metrics 127.0.0.1:0 --set rating.interval_seconds=1".split(), *SMALL)
        metrics = url_in(train)

        def rated():
            families = {family.name: family for family in text_string_to_metric_families(fetch(metrics))}
            return families if any(sample.value for sample in families["wildzero_elo"].samples) else None

        games = eventually(rated)["wildzero_games"]
        self.assertEqual((games.type, games.samples[0].labels), ("counter", {"variant": "atomic"}))
        train.terminate()
        train.wait()
        stored = json.loads(self.wildzero("status", "--run", "r", "--json"))["variants"]["atomic"]
        self.assertTrue(0 < games.samples[0].value <= stored["games"])

        board = url_in(self.start("tensorboard", "--logdir", "r", "--host", "127.0.0.1", "--port", "0"))
        tags = eventually(lambda: json.loads(fetch(board + "data/plugin/scalars/tags")).get("tensorboard/atomic"))
        self.assertLessEqual({"elo", "loss/value", "loss/policy", "results/white", "workers"}, tags.keys())
        points = json.loads(fetch(board + "data/plugin/scalars/scalars?run=tensorboard/atomic&tag=progress/games"))
        self.assertEqual(points[-1][1:], [stored["positions"], stored["games"]])
