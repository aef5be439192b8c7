"""Training regions. Only their means are kept; sequences are made batch by batch."""

from collections.abc import Iterable
from ctypes import c_void_p

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from training import core
from training.s_cnn.network import DISTRIBUTION, UNIQUENESS

SCALES = 3
MOST_REGIONS = 2048
"""In a picture, at all scales together."""
ROW = 7
"""A region's six means, and its share of the mask."""


class RegionSet:
    def __init__(self, scenes: Iterable[tuple[c_void_p, core.Floats]]) -> None:
        """Cuts the core's scenes, each with its mask, at every scale."""
        room = np.empty((MOST_REGIONS, ROW), np.float32)
        rows, counts = [], []
        for scene, mask in scenes:
            counts.append(np.empty(SCALES, np.int64))
            core.call("cutAtEachScale", scene, mask, room, counts[-1])
            rows.append(room[: counts[-1].sum()].copy())
        self.rows, self.counts = np.concatenate(rows), np.stack(counts)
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
