"""Training regions. Only their means are kept; sequences are made batch by batch."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from training import core
from training.color_run import Run
from training.s_cnn.network import DISTRIBUTION, UNIQUENESS

SCALES = 3
MOST_REGIONS = 2048
"""In a picture, at all scales together."""
ROW = 7
"""A region's six means, and its share of the mask."""


class RegionSet:
    def __init__(self, run: Run) -> None:
        rows = np.empty((MOST_REGIONS, ROW), np.float32)
        self.counts = np.empty((len(run.examples), SCALES), np.int64)
        kept = []
        for (scene, mask), counts in zip(run.scenes(), self.counts, strict=True):
            core.call("cutAtEachScale", scene, mask, rows, counts)
            kept.append(rows[: counts.sum()].copy())
        self.rows = np.concatenate(kept)
        self.starts = self.counts.cumsum().reshape(-1, SCALES) - self.counts

    def batch(
        self, pictures: NDArray[np.int64], scales: NDArray[np.int64], regions: NDArray[np.int64]
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Both sequences of each of these regions, and its share of the mask."""
        starts = self.starts[pictures, scales]
        names = np.stack([starts, self.counts[pictures, scales], regions], 1)
        uniqueness, distribution = (
            torch.empty(len(names), height, width, channels)
            for channels, height, width in (UNIQUENESS, DISTRIBUTION)
        )
        core.call(
            "writeSequenceBatch",
            *(self.rows, names, len(names), uniqueness.numpy(), distribution.numpy()),
        )
        shares = torch.from_numpy(self.rows[starts + regions, -1]).view(-1, 1, 1, 1)
        return uniqueness.permute(0, 3, 1, 2), distribution.permute(0, 3, 1, 2), shares
