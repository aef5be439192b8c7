"""Two small U-shaped networks on blocks of 2×2 pixels. cpp/matting/blocks.h has their inputs."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

FEATURES = 8
LANES = 4
COARSE_SIDE = 288
TILE_SIDE = 48
INPUTS = {
    "coarse": [(FEATURES * LANES, COARSE_SIDE // 2, COARSE_SIDE // 2)],
    "fine": [(FEATURES * LANES, TILE_SIDE // 2, TILE_SIDE // 2)],
}


def _conv(
    inputs: int, outputs: int, kernel: int = 3, stride: int = 1, groups: int = 1
) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, groups=groups)
    nn.init.kaiming_uniform_(convolution.weight, 0.5)
    return nn.Sequential(convolution, nn.ReLU(inplace=True))


class Redrawer(nn.Module):
    """For each block, a weight for each feature and an offset for each pixel."""

    def __init__(self, widths: tuple[int, ...], depth: int) -> None:
        super().__init__()
        first, last = widths[0], widths[-1]
        self.stem = _conv(FEATURES * LANES, first, 1)
        self.down = nn.ModuleList(_conv(a, b, stride=2) for a, b in pairwise(widths))
        self.middle = nn.Sequential(*[_conv(last, last) for _ in range(depth)])
        self.narrow = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in pairwise(widths))
        finest = nn.Sequential(_conv(first, first, groups=first), _conv(first, first, 1))
        self.up = nn.ModuleList([finest, *[_conv(width, width) for width in widths[1:-1]]])
        self.enlarge = nn.Upsample(scale_factor=2.0, mode="bilinear")
        self.head = nn.Conv2d(first, FEATURES + LANES, 1)
        # So it starts by leaving alpha as it is.
        for parameter in self.head.parameters():
            nn.init.zeros_(parameter)

    def forward(self, x: Tensor) -> Tensor:
        skips = [self.stem(x)]
        for stage in self.down:
            skips.append(stage(skips[-1]))
        y = self.middle(skips.pop())
        for level in reversed(range(len(skips))):
            y = self.up[level](skips[level] + self.enlarge(self.narrow[level](y)))
        answer: Tensor = self.head(y)
        return answer

    def alpha(self, features: Tensor) -> Tensor:
        """From features as the core writes them. It is not yet clamped to 0..1."""
        answer = self(features.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        weights, offsets = answer.split([FEATURES, LANES], 3)
        lanes = features.unflatten(3, (FEATURES, LANES))
        mixed = torch.einsum("bhwfl,bhwf->bhwl", lanes, weights)
        blocks = (lanes[..., 0, :] + 1) / 2 + offsets + mixed
        return functional.pixel_shuffle(blocks.permute(0, 3, 1, 2), 2)[:, 0]


class Edges(nn.Module):
    """The first mends a detector's map. The second adds detail each time that it is enlarged."""

    def __init__(self) -> None:
        super().__init__()
        self.mender = Redrawer((16, 24, 32, 48), depth=2)
        self.detailer = Redrawer((16, 24), depth=1)

    def coarse(self, features: Tensor) -> Tensor:
        answer: Tensor = self.mender(features)
        return answer

    def fine(self, features: Tensor) -> Tensor:
        answer: Tensor = self.detailer(features)
        return answer
