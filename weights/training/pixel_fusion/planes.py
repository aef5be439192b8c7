"""Random numbers and small filters on planes: float tensors of channels, height and width."""

import functools
import random

import torch
from torch import Tensor
from torch.nn import functional


def chance(probability: float) -> bool:
    return random.random() < probability


def per_channel(low: float, high: float) -> Tensor:
    """A random factor for each of red, green and blue."""
    return torch.empty(3, 1, 1).uniform_(low, high)


def resize(planes: Tensor, side: int) -> Tensor:
    shrinks = side < max(planes.shape[1:])
    return functional.interpolate(planes[None], (side, side), mode="bilinear", antialias=shrinks)[0]


def waves(side: int, cells: int, channels: int = 1) -> Tensor:
    """Smooth noise, with about `cells` bumps along each side."""
    return resize(torch.randn(channels, cells, cells), side)


@functools.cache
def _box_filter(length: int, size: int) -> Tensor:
    is_near = (torch.arange(length) - torch.arange(length)[:, None]).abs() <= size // 2
    return is_near / is_near.sum(1, keepdim=True)


def blur(planes: Tensor, size: int) -> Tensor:
    """A box filter, as two matrix products: on a CPU, pooling is many times slower."""
    return _box_filter(planes.shape[1], size) @ planes @ _box_filter(planes.shape[2], size).T


def stretch(planes: Tensor) -> Tensor:
    return (planes - planes.min()) / (planes.max() - planes.min() + 1e-6)


@functools.cache
def coordinates(side: int) -> Tensor:
    """Two planes: the x and y of each pixel's centre, where the picture spans -1 to 1."""
    axis = (torch.arange(side) + 0.5) * 2 / side - 1
    return torch.stack(torch.meshgrid(axis, axis, indexing="xy"))


def sample(planes: Tensor, positions: Tensor) -> Tensor:
    """The values at `positions`, which are like `coordinates`. Outside, the picture is mirrored."""
    grid = positions.permute(1, 2, 0)[None]
    return functional.grid_sample(
        planes[None], grid, "bilinear", "reflection", align_corners=False
    )[0]
