"""Runs an exported sparse net in PyTorch, on exported rows.

    wildzero export --run runs/atomic atomic --games 1 \
        --weights net.safetensors --positions rows.npz
    python reproduce.py net.safetensors rows.npz

Each line holds what `wildzero analyse --json` gives as `fen`, `wdl` and `policy`.
"""

import json
import sys

import numpy as np
import torch
from safetensors.torch import load_file


def evaluate(
    net: dict[str, torch.Tensor], inputs: torch.Tensor, moves: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the mover's chances of a win, a draw and a loss, and the policy."""
    hidden = (net["inputs"][inputs].sum(dim=0) + net["bias"]).clamp(0, 1)
    units = torch.nn.functional.leaky_relu(net["value"] @ hidden + net["value_bias"], 0.05)
    wdl = (net["outcome"] @ units + net["outcome_bias"]).softmax(dim=0)
    origin, target, fact = moves.T
    logits = (net["policy"][origin] + net["policy"][target]) @ hidden + net["facts"][fact]
    return wdl, logits.softmax(dim=0)


def main(weights_path: str, rows_path: str) -> None:
    net = load_file(weights_path)
    rows = dict(np.load(rows_path))
    inputs = torch.from_numpy(rows["inputs"].astype(np.int64))
    moves = torch.from_numpy(rows["moves"].astype(np.int64))
    for i, fen in enumerate(rows["fen"]):
        own_inputs = slice(*rows["input_offsets"][i : i + 2])
        own_moves = slice(*rows["move_offsets"][i : i + 2])
        wdl, policy = evaluate(net, inputs[own_inputs], moves[own_moves])
        names = [name.decode() for name in rows["move_names"][own_moves]]
        view = {"fen": fen.decode(), "wdl": wdl.tolist(), "policy": dict(zip(names, policy.tolist()))}
        print(json.dumps(view))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
