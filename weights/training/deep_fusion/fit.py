"""Fits the paper's CNN to regions."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.deep_fusion.batches import Batch
from training.deep_fusion.data import PLANES, SIDE
from training.deep_fusion.network import paper_cnn
from training.descent import descend
from training.export import export

RATE = 0.012
WEIGHT_DECAY = 0.05


def _new_network() -> nn.Sequential:
    """Starts each first channel as a steep test of one plane: is that region like this one?"""
    network = paper_cnn()
    state = network.state_dict()
    state["conv1.weight"] *= 0.3
    state["conv1.weight"][:, :, 2, 2] += 1.5 * torch.eye(PLANES)
    state["norm1.bias"].fill_(1.5)
    for name, steepness in (("norm1", 3), ("norm2", 2), ("norm3", 2)):
        state[f"{name}.weight"].fill_(steepness)
    return network


def _save(network: nn.Sequential, plane_scales: Tensor, output: Path) -> None:
    """The planes' scales go into the first convolution, so the file takes features as they are."""
    folded = paper_cnn()
    state = network.state_dict()
    folded.load_state_dict(state | {"conv1.weight": state["conv1.weight"] * plane_scales})
    export(folded, "deep-fusion", (PLANES, SIDE, SIDE), output, torch.int8)


def fit(batches: Iterator[Batch], steps: int, output: Path) -> None:
    """Writes the weights to `output` now and then, and at the end."""
    typical = torch.cat([batch.planes for batch in islice(batches, 8)])
    plane_scales = 1 / typical.square().mean((0, 2, 3), keepdim=True).sqrt().clamp(min=1e-3)

    network = _new_network()

    def next_loss() -> Tensor:
        planes, targets, weights = next(batches)
        logits = network(planes.mul_(plane_scales)).flatten(1)
        log_odds = logits[:, 1] - logits[:, 0]
        return functional.binary_cross_entropy_with_logits(log_odds, targets, weights)

    descend(
        network, next_loss, steps, RATE, WEIGHT_DECAY, lambda: _save(network, plane_scales, output)
    )
