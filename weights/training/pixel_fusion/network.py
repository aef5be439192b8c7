"""A U-shaped network of inverted residuals, with batch norm folded into its convolutions."""

from pathlib import Path

from safetensors import SafetensorError
from torch import Tensor, nn

from training.export import read_graphs, read_state

SHIPPED = Path(__file__).parents[2] / "pixel-fusion.safetensors"
INPUT_PLANES = 5
SIDE = 256
WIDTHS = (16, 32, 48, 96, 144)
DEPTHS = (1, 2, 4, 4)


def conv(
    inputs: int, outputs: int, kernel: int = 1, stride: int = 1, groups: int = 1, relu: bool = True
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, groups=groups)
    return nn.Sequential(convolution, nn.ReLU(inplace=True) if relu else nn.Identity())


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        wide = inputs * (4 if stride == 2 else 3)
        self.body = nn.Sequential(
            conv(inputs, wide),
            conv(wide, wide, 5 if outputs > 32 else 3, stride, wide),
            conv(wide, outputs, relu=False),
        )
        self.mean = nn.AdaptiveAvgPool2d(1)
        self.gate = None
        if outputs >= 96:
            squeeze, excite = (
                nn.Conv2d(outputs, outputs // 4, 1),
                nn.Conv2d(outputs // 4, outputs, 1),
            )
            self.gate = nn.Sequential(squeeze, nn.ReLU(), excite, nn.Sigmoid())
        self.skips = inputs == outputs and stride == 1

    def forward(self, x: Tensor) -> Tensor:
        y: Tensor = self.body(x)
        if self.gate is not None:
            y = y * self.gate(self.mean(y))
        return x + y if self.skips else y


class PixelFusion(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = conv(INPUT_PLANES, WIDTHS[0], 3, 2)
        self.down, self.narrow, self.up = nn.ModuleList(), nn.ModuleList(), nn.ModuleList()
        for level, depth in enumerate(DEPTHS):
            fine, coarse = WIDTHS[level : level + 2]
            first = conv(fine, coarse, 3, 2) if level == 0 else Block(fine, coarse, 2)
            self.down.append(
                nn.Sequential(first, *[Block(coarse, coarse, 1) for _ in range(depth)])
            )
            self.narrow.append(conv(coarse, fine, relu=False))
            if level == 0:
                self.up.append(nn.Sequential(conv(fine, fine, 3, groups=fine), conv(fine, fine)))
            else:
                self.up.append(
                    nn.Sequential(*[Block(fine, fine, 1) for _ in range(1 + level // 3)])
                )
        self.enlarge = nn.Upsample(scale_factor=2.0, mode="bilinear")
        self.head = nn.Conv2d(WIDTHS[0], 1, 1)

    def encode(self, x: Tensor) -> list[Tensor]:
        """Features from a half to a sixteenth of the input's side."""
        skips = [self.stem(x)]
        for level in range(len(DEPTHS) - 1):
            skips.append(self.down[level](skips[-1]))
        return skips

    def ascend(self, skips: list[Tensor]) -> list[Tensor]:
        """The features on the way up, at the same sizes."""
        stages = [self.down[-1](skips[-1])]
        for level in reversed(range(len(DEPTHS))):
            stages.insert(
                0, self.up[level](skips[level] + self.enlarge(self.narrow[level](stages[0])))
            )
        return stages[:-1]

    def decode(self, skips: list[Tensor]) -> Tensor:
        logits: Tensor = self.head(self.ascend(skips)[0])
        return logits

    def forward(self, x: Tensor) -> Tensor:
        """Logits at half the input's side."""
        return self.decode(self.encode(x))


def load(path: Path) -> tuple[PixelFusion, int]:
    """The network in a weights file, and the side of its input."""
    network = PixelFusion()
    try:
        network.load_state_dict(read_state(path))
    except (OSError, SafetensorError, RuntimeError):
        raise SystemExit(f"{path} is not a file of pixel-fusion weights.") from None
    return network, read_graphs(path)["forward"]["inputs"][0]["shape"][-1]
