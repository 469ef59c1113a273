"""Trains a transformer of one's own by self-play, and brings it back to PyTorch.

    python transformer.py minichess.textproto --run runs/transformer --time 10m

It needs the packages wildzero, torch and safetensors, and the program `wildzero`.
"""

import argparse
import pathlib
import subprocess

import torch
import wildzero
from safetensors.torch import load_file
from torch import Tensor, nn


class Transformer(nn.Module):
    """Each of a position's inputs is a token, and one more gathers the answer."""

    def __init__(self, variant: wildzero.Variant, width: int = 48) -> None:
        super().__init__()
        self.tokens = nn.Embedding(len(variant.input_names), width)
        self.layer = nn.TransformerEncoderLayer(width, 2, 2 * width, dropout=0.0, batch_first=True)
        self.outcomes = nn.Linear(width, 3)
        self.slots = nn.Linear(width, len(variant.slot_names))
        self.facts = nn.Parameter(torch.zeros(len(variant.fact_names)))

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        padding = nn.functional.pad(inputs == 0, [1, 0])
        tokens = self.tokens(nn.functional.pad(inputs, [1, 0]))
        answer = self.layer(tokens, src_key_padding_mask=padding)[:, 0]
        return self.outcomes(answer), self.slots(answer), self.facts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("variant")
    parser.add_argument("--run", type=pathlib.Path, required=True)
    parser.add_argument("--program", default="wildzero")
    given, training_flags = parser.parse_known_args()

    def run(*arguments: object) -> None:
        subprocess.run([given.program, *map(str, arguments)], check=True)

    # Save the module. A run keeps its own copy, and resumes from that.
    variant = wildzero.Variant(given.variant)
    net = Transformer(variant)
    module, weights = given.run / "transformer.pt", given.run / "best.safetensors"
    if not module.exists():
        given.run.mkdir(parents=True, exist_ok=True)
        torch.jit.save(torch.jit.script(net), module)

    # Train it, export it, and play the exported weights.
    settings = [f"net.module={module}", "training.optimizer=adamw", "training.schedule=cosine", "training.policy_weight=1"]
    run("train", given.variant, "--run", given.run, *(f"--set={setting}" for setting in settings), *training_flags)
    run("export", "--run", given.run, given.variant, "--weights", weights)
    run("match", given.variant, weights, "untrained", "--games", 100, "--nodes", 32)

    # Load them into the module, and run it on the run's newest games.
    net.load_state_dict(load_file(weights))
    rows = wildzero.dataset(given.run, games=20)
    batch = next(iter(torch.utils.data.DataLoader(rows, batch_size=512, collate_fn=rows.collate)))
    outcomes, _, _ = net(batch.inputs)
    print(f"Value loss in PyTorch: {nn.functional.cross_entropy(outcomes, batch.wdl):.3f}")


if __name__ == "__main__":
    main()
