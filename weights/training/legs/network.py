"""The two networks. Dense layers are written as convolutions."""

from itertools import pairwise

from torch import Tensor, nn

SIDE = 160
"""Of the picture that the patch network slides over."""
CELLS = SIDE // 8
"""Along each side of its map."""
FEATURES = 36
"""`kFeatureCount` in cpp/methods/legs/features.h."""


def _stage(inputs: int, outputs: int, kernel: int, stride: int = 1) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]


class Legs(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Three convolutions and three dense layers, which together see 51×51 pixels.
        self.patches = nn.Sequential(
            *_stage(3, 16, 7, 2),
            *_stage(16, 32, 3, 2),
            *_stage(32, 40, 3, 2),
            *_stage(40, 64, 5),
            *_stage(64, 64, 1),
            nn.Conv2d(64, 1, 1),
        )
        widths = (FEATURES, 96, 96, 64, 64, 64)
        hidden = [layer for pair in pairwise(widths) for layer in (nn.Conv2d(*pair, 1), nn.ReLU())]
        self.candidates = nn.Sequential(*hidden, nn.Conv2d(widths[-1], 2, 1), nn.Sigmoid())

    def estimate(self, colors: Tensor) -> Tensor:
        """The log-odds of each patch's centre being salient."""
        logits: Tensor = self.patches(colors)
        return logits

    def search(self, features: Tensor) -> Tensor:
        """A candidate's precision and overlap."""
        predictions: Tensor = self.candidates(features)
        return predictions
