"""Draws regions to train on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.deep_fusion.data import REGIONS, SIDE, RegionSet

NEAR_OBJECT_PRIORITY = 4
SMALLEST_OBJECT = 0.02


class Source(NamedTuple):
    regions: RegionSet
    share: float
    """Of each batch, in proportion to the other sources'."""


class Batch(NamedTuple):
    planes: Tensor
    targets: Tensor
    weights: Tensor


class _Sampler:
    """Draws regions near objects more often than the easy rest, with weights that undo the bias."""

    def __init__(self, regions: RegionSet) -> None:
        self.regions = regions
        grid = torch.from_numpy(regions.shares).view(-1, 1, SIDE, SIDE)
        near_object = torch.cat([functional.max_pool2d(g, 5, 1, 2) for g in grid.split(256)])
        self.priority = 1 + (NEAR_OBJECT_PRIORITY - 1) * near_object.flatten().numpy()
        # Scores are means over pictures, so a wrong region costs more beside a small object.
        importance = np.maximum(regions.shares.mean(1), SMALLEST_OBJECT) ** -0.5
        self.cumulative = np.cumsum(importance, dtype=np.float64)

    def draw(self, count: int, generator: np.random.Generator) -> Batch:
        offered = 2 * NEAR_OBJECT_PRIORITY * count
        pictures = np.searchsorted(self.cumulative, generator.random(offered) * self.cumulative[-1])
        candidates = pictures * REGIONS + generator.integers(REGIONS, size=offered)
        priority = self.priority[candidates].astype(np.float64)
        indices = generator.choice(candidates, count, p=priority / priority.sum())
        return Batch(
            self.regions.planes(indices),
            torch.from_numpy(self.regions.shares.ravel()[indices]),
            torch.from_numpy(float(priority.mean()) / self.priority[indices]),
        )


def batches(
    sources: Sequence[Source], size: int, generator: np.random.Generator
) -> Iterator[Batch]:
    total = sum(source.share for source in sources)
    parts = [(_Sampler(s.regions), round(size * s.share / total)) for s in sources]

    while True:
        drawn = [sampler.draw(count, generator) for sampler, count in parts]
        yield Batch(*map(torch.cat, zip(*drawn, strict=True)))
