"""Fits the paper's CNN to regions."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from pytorch_optimizer import SOAP
from torch import nn
from torch.nn import functional

from training.deep_fusion.data import PLANES, SIDE, RegionSet
from training.deep_fusion.network import paper_cnn
from training.export import export

BATCH = 256
RATE = 6e-3
STEPS_PER_CHECKPOINT = 500


def _sampler(
    regions: RegionSet, random: np.random.Generator
) -> Callable[[], tuple[NDArray[np.int64], torch.Tensor]]:
    """Draws regions near objects more often than the easy rest, with weights that undo the bias."""
    grid = torch.from_numpy(regions.shares).view(-1, 1, SIDE, SIDE)
    near_object = functional.max_pool2d(grid, 5, 1, 2).flatten().numpy()
    priority = 1 + 2 * near_object
    cumulative = np.cumsum(priority, dtype=np.float64)
    weights = priority.mean() / priority

    def draw() -> tuple[NDArray[np.int64], torch.Tensor]:
        indices = np.searchsorted(cumulative, random.random(BATCH) * cumulative[-1])
        return indices, torch.from_numpy(weights[indices])

    return draw


def _save(network: nn.Sequential, plane_scales: torch.Tensor, output: Path) -> None:
    """The planes' scales go into the first convolution, so the file takes features as they are."""
    folded = paper_cnn()
    state = network.state_dict()
    folded.load_state_dict(state | {"conv1.weight": state["conv1.weight"] * plane_scales})
    export(folded, "deep-fusion", (PLANES, SIDE, SIDE), output, torch.int8)


def fit(regions: RegionSet, samples: int, output: Path, random: np.random.Generator) -> None:
    """Writes the weights to `output` now and then, and at the end."""
    draw = _sampler(regions, random)
    typical = torch.cat([regions.planes(draw()[0]) for _ in range(8)])
    plane_scales = 1 / typical.square().mean((0, 2, 3), keepdim=True).sqrt().clamp(min=1e-3)

    network = paper_cnn()
    optimizer = SOAP(network.parameters(), lr=RATE, betas=(0.95, 0.99), weight_decay=0.02)
    shares = torch.from_numpy(regions.shares).flatten()
    steps = max(samples // BATCH, 1)
    losses: list[float] = []
    for step in range(1, steps + 1):
        for group in optimizer.param_groups:
            group["lr"] = RATE * min(step / 50, 1 - (step - 1) / steps)
        indices, weights = draw()
        logits = network(regions.planes(indices).mul_(plane_scales)).flatten(1)
        loss = functional.binary_cross_entropy_with_logits(
            logits[:, 1] - logits[:, 0], shares[indices], weights
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

        losses.append(loss.item())
        if step % STEPS_PER_CHECKPOINT == 0 or step == steps:
            _save(network, plane_scales, output)
            minutes = time.process_time() / 60
            print(f"{step / steps:4.0%}  loss {np.mean(losses):.4f}  {minutes:.1f} min", flush=True)
            losses.clear()
