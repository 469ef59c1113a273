"""A run's games as a dataset, and the ways from PyTorch back into the program."""

import json
import pickle
import re
import subprocess
import sys

import numpy as np
import torch
import wildzero
from program import ROOT, SMALL, WILDZERO, ProgramTest
from safetensors import safe_open
from safetensors.torch import load_file, save_file

MINICHESS = str(ROOT / "samples/minichess.textproto")
BRIEF = "--set self_play.simulations=4 --set rating.games=2 --set training.batch_size=32".split()


class Linear(torch.nn.Module):
    def __init__(self, variant):
        super().__init__()
        self.table = torch.nn.Embedding(len(variant.input_names), 8, padding_idx=0)
        self.norm = torch.nn.BatchNorm1d(8)
        self.outcomes = torch.nn.Linear(8, 3)
        self.slots = torch.nn.Linear(8, len(variant.slot_names))
        self.facts = torch.nn.Parameter(torch.randn(len(variant.fact_names)), requires_grad=False)

    def forward(self, inputs):
        hidden = self.norm(self.table(inputs).sum(1))
        return self.outcomes(hidden), self.slots(hidden), self.facts


class ResearchTest(ProgramTest):
    def refusal(self, *arguments):
        done = subprocess.run([WILDZERO, *arguments], cwd=self.home, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, 1, done.stderr)
        return done.stderr

    def test_the_dataset_has_the_rows_that_export_writes(self):
        self.wildzero("train", "dice", "kriegspiel", "--run", "r", "--lockstep", "--positions", "4000",
                      "--set", "self_play.lease_positions=300", *SMALL)
        self.assertRaisesRegex(ValueError, "dice, kriegspiel", wildzero.dataset, self.home / "r")
        for variant in ["dice", "kriegspiel"]:
            self.wildzero(*f"export --run r {variant} --games 3 --positions p.npz".split())
            exported = dict(np.load(self.home / "p.npz"))
            rows = pickle.loads(pickle.dumps(wildzero.dataset(self.home / "r", variant, games=3)))
            batch = rows.collate(list(rows))
            np.testing.assert_array_equal(batch.inputs[batch.inputs > 0], exported["inputs"])
            np.testing.assert_array_equal(batch.moves[batch.legal], exported["moves"])
            np.testing.assert_allclose(batch.policy[batch.legal], exported["policy"], atol=1e-6)
            np.testing.assert_array_equal(batch.wdl, exported["wdl"])

    def test_weights_that_pytorch_has_changed_are_played(self):
        self.wildzero(*"export --from shipped atomic --weights w.safetensors".split())
        weights = load_file(self.home / "w.safetensors")
        weights["outcome"].zero_()
        weights["outcome_bias"] = torch.tensor([0.5, 0.3, 0.2]).log()
        with safe_open(self.home / "w.safetensors", "pt") as file:
            save_file(weights, self.home / "new.safetensors", file.metadata())
        analyse = "analyse atomic --net new.safetensors --nodes 0 --json".split()
        np.testing.assert_allclose(json.loads(self.wildzero(*analyse))["wdl"], [0.5, 0.3, 0.2], atol=1e-3)
        save_file(weights, self.home / "new.safetensors")
        self.assertIn("metadata", self.refusal(*analyse))

    def test_a_module_trains_resumes_and_plays_as_in_pytorch(self):
        net = Linear(wildzero.Variant(MINICHESS))
        first = {name: tensor.clone() for name, tensor in net.state_dict().items()}
        torch.jit.script(net).save(self.home / "m.pt")
        train = ["train", MINICHESS, "--run", "r", *BRIEF]
        self.wildzero(*train, "--set", "net.module=m.pt", "--set", "training.optimizer=sgd", "--positions", "500")
        torch.jit.script(Linear(wildzero.Variant("chess"))).save(self.home / "m.pt")
        self.assertIn("another module", self.refusal(*train, "--set", "net.module=m.pt"))
        self.assertIn("slots must have the shape", self.refusal("train", MINICHESS, "--set", "net.module=m.pt"))
        self.assertFalse((self.home / "runs").exists())
        self.wildzero(*train, "--positions", "4000")
        self.wildzero("verify", "--run", "r")

        self.wildzero("export", "--run", "r", MINICHESS, "--weights", "w.safetensors")
        weights = load_file(self.home / "w.safetensors")
        changed = {name for name, tensor in weights.items() if not tensor.equal(first[name])}
        self.assertEqual(weights.keys() - changed, {"facts"})
        self.assertIn("norm.running_mean", changed)
        net.load_state_dict(weights, strict=False)
        board = wildzero.Board(MINICHESS)
        inputs, moves = map(torch.tensor, board.features())
        outcomes, slots, facts = net.eval()(inputs[None])
        policy = (slots[0, moves[:, 0]] + slots[0, moves[:, 1]] + facts[moves[:, 2]]).softmax(0)
        analysed = json.loads(self.wildzero("analyse", MINICHESS, *"--net w.safetensors --nodes 0 --json".split()))
        np.testing.assert_allclose(analysed["wdl"], outcomes.softmax(1)[0].tolist(), atol=1e-4)
        np.testing.assert_allclose([analysed["policy"][move] for move in board.choices()], policy.tolist(), atol=1e-3)

    def test_the_example_runs_and_learns(self):
        example = [sys.executable, ROOT / "samples/transformer.py", MINICHESS, "--program", WILDZERO]
        output = subprocess.check_output([*example, "--run", "r", "--positions", "8000", *BRIEF], cwd=self.home, text=True)
        loss = float(re.search(r"Value loss in PyTorch: (\S+)", output)[1])
        self.assertLess(loss, np.log(3))
