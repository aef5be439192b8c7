"""A CNN on each of a region's two sequences, and a regressor that merges their verdicts."""

import torch
from torch import Tensor, nn

UNIQUENESS = (4 * 3, 8, 8)
DISTRIBUTION = (4 * 2, 8, 8)
"""As cpp/methods/s_cnn/sequences.h folds them."""


def _column(channels: int) -> nn.Sequential:
    """On a folded sequence, these are three 1-D convolutions of width and stride 4, and two
    dense layers."""
    return nn.Sequential(
        *(nn.Conv2d(channels, 16, 1), nn.ReLU()),
        *(nn.Conv2d(16, 32, 2, 2), nn.ReLU()),
        *(nn.Conv2d(32, 64, 2, 2), nn.ReLU()),
        *(nn.Conv2d(64, 64, 2), nn.ReLU()),
        nn.Conv2d(64, 1, 1),
    )


class SuperCnn(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.by_uniqueness = _column(UNIQUENESS[0])
        self.by_distribution = _column(DISTRIBUTION[0])
        self.merge = nn.Sequential(nn.Conv2d(2, 7, 1), nn.ReLU(), nn.Conv2d(7, 1, 1))

    def verdicts(self, uniqueness: Tensor, distribution: Tensor) -> Tensor:
        """Each column's own log-odds."""
        return torch.cat([self.by_uniqueness(uniqueness), self.by_distribution(distribution)], 1)

    def forward(self, uniqueness: Tensor, distribution: Tensor) -> Tensor:
        """The log-odds of the region being salient."""
        merged: Tensor = self.merge(self.verdicts(uniqueness, distribution))
        return merged
