"""Fits the patch network."""

from ctypes import c_void_p

import torch
from torch import Tensor
from torch.nn import functional

from training import core
from training.color_job import Job
from training.descent import descend
from training.legs.network import CELLS, SIDE, Legs

BATCH = 12
RATE = 4e-3


def read_colors(scene: c_void_p) -> Tensor:
    """The patch network's input for one of the core's scenes."""
    colors = torch.empty(1, SIDE, SIDE, 3)
    core.call("writeLocalInput", scene, SIDE, colors.numpy())
    return colors.permute(0, 3, 1, 2)


def fit_local(network: Legs, job: Job) -> None:
    pictures, masks = [], []
    for scene, mask in job.scenes():
        pictures.append(read_colors(scene).half())
        masks.append(functional.interpolate(torch.tensor(mask)[None, None], CELLS, mode="area"))

    def next_loss() -> Tensor:
        chosen = job.draw(BATCH)
        colors, shares = (torch.cat([kind[i] for i in chosen]) for kind in (pictures, masks))
        if job.random.random() < 0.5:
            colors, shares = colors.flip(3), shares.flip(3)
        gains = 1 + 0.15 * torch.randn(BATCH, 1, 1, 1) + 0.04 * torch.randn(BATCH, 3, 1, 1)
        lit = colors.float().mul_(gains).add_(gains - 1).clamp_(-1, 1)
        return functional.binary_cross_entropy_with_logits(network.estimate(lit), shares)

    descend(network.patches, next_loss, job.steps, RATE)
