"""Fits the network that scores candidates, on the finished patch network's maps."""

from ctypes import c_void_p

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training import core
from training.color_job import Job
from training.descent import descend
from training.legs.local import read_colors
from training.legs.network import CELLS, FEATURES, Legs

PICTURES = 64
CANDIDATES = 16
"""From each picture in a batch."""
RATE = 3e-3
MOST_CANDIDATES = 2048
PRECISION_AND_OVERLAP = [0, 2]
"""Of the three numbers in the core's `Agreement`."""


@torch.no_grad()
def describe_candidates(network: Legs, scene: c_void_p, mask: core.Floats) -> tuple[Tensor, Tensor]:
    """Each candidate's features, and its true precision and overlap."""
    logits = network.estimate(read_colors(scene)).contiguous().numpy()
    features, truths = torch.empty(MOST_CANDIDATES, FEATURES), torch.empty(MOST_CANDIDATES, 3)
    count = np.array([MOST_CANDIDATES], np.int32)
    core.call(
        "describeCandidates", scene, logits, CELLS, mask, features.numpy(), truths.numpy(), count
    )
    return features[: count[0]], truths[: count[0], PRECISION_AND_OVERLAP]


def fit_search(network: Legs, job: Job) -> None:
    tables = [
        torch.cat(describe_candidates(network, scene, mask), 1).half()
        for scene, mask in job.scenes()
    ]
    counts = np.array([len(table) for table in tables])
    starts, rows = counts.cumsum() - counts, torch.cat(tables)

    def next_loss() -> Tensor:
        pictures = job.draw(PICTURES).repeat(CANDIDATES)
        chosen = rows[starts[pictures] + job.random.integers(counts[pictures])].float()
        # As the pixels of one picture, which PyTorch multiplies far faster than a batch of them.
        features, truths = chosen.T[None, :, :, None].split([FEATURES, 2], 1)
        return functional.mse_loss(network.search(features), truths)

    descend(network.candidates, next_loss, job.steps, RATE)
