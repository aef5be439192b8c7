"""Two heads on the backbone's tokens and pixel-fusion's features: one unasked, one for hints."""

from pathlib import Path

from safetensors import SafetensorError
from torch import Tensor, nn

from training.export import read_state
from training.graph import Shape
from training.layers import Dense, Shuffle, Transformer
from training.pixel_fusion.network import INPUT_PLANES, WIDTHS, PixelFusion, conv
from training.semantic_fusion.backbone import PATCH, PATCHES, READ_BLOCKS, TOKEN_CHANNELS

SHIPPED = Path(__file__).parents[2] / "semantic-fusion.safetensors"
WIDTH = 128
MIXERS = 3
DECODER_WIDTHS = (16, 32, 48)
"""At a half, a quarter and an eighth of the input's side."""
MARKS_PER_PATCH = 4
MARK_CHANNELS = 6
LIKENESS_CHANNELS = 2 * len(READ_BLOCKS)

Levels = list[Tensor]
"""Features at a half, a quarter, an eighth and a sixteenth of the input's side."""


class Mixer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Conv2d(WIDTH, WIDTH, 3, padding=1, groups=WIDTH)
        self.far = Transformer(WIDTH, 2, 2 * WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        mixed: Tensor = self.far(x + self.near(x))
        return mixed


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        widths = (*DECODER_WIDTHS, WIDTH)
        self.project = Dense(TOKEN_CHANNELS, WIDTH)
        self.relief = nn.Sequential(
            nn.Conv2d(INPUT_PLANES, 16, 4, 4), nn.ReLU(), nn.Conv2d(16, WIDTH, 4, 4)
        )
        self.see = nn.ModuleList(nn.Conv2d(i, o, 1) for i, o in zip(WIDTHS, widths, strict=False))
        self.mix = nn.Sequential(*[Mixer() for _ in range(MIXERS)])
        fine, middle, coarse = DECODER_WIDTHS
        self.enlarge = nn.Upsample(scale_factor=2.0, mode="bilinear")
        self.lift = nn.ModuleList(
            [
                nn.Sequential(nn.Conv2d(middle, fine, 1), self.enlarge),
                nn.Sequential(nn.Conv2d(coarse, middle, 1), self.enlarge),
                nn.Sequential(Dense(WIDTH, 4 * coarse), Shuffle()),
            ]
        )
        self.refine = nn.ModuleList(
            [
                conv(fine, fine, 3),
                conv(middle, middle, 3),
                nn.Sequential(conv(coarse, coarse, 3), conv(coarse, coarse, 3)),
            ]
        )
        self.sketch = nn.Conv2d(coarse, 1, 1)
        self.finish = nn.Conv2d(fine, 1, 1)

    def gather(self, planes: Tensor, tokens: Tensor, seen: Levels) -> Levels:
        """All that does not depend on hints.

        `seen` is from pixel-fusion's way down. Its way up knows the training pictures by heart, so
        a head that heard it would trust it too much on new ones.
        """
        levels = [see(features) for see, features in zip(self.see, seen, strict=True)]
        levels[-1] = levels[-1] + self.project(tokens) + self.relief(planes)
        return levels

    def decode(self, levels: Levels) -> tuple[Tensor, Tensor]:
        """Logits at half the input's side, and the sketch at an eighth that they correct."""
        y, stages = self.mix(levels[-1]), []
        for level in reversed(range(len(DECODER_WIDTHS))):
            y = self.lift[level](y) + levels[level]
            y = y + self.refine[level](y)
            stages.append(y)
        sketch = self.sketch(stages[0])
        return self.finish(y) + self.enlarge(self.enlarge(sketch)), sketch


class HintedHead(Head):
    def __init__(self) -> None:
        super().__init__()
        widths = (*DECODER_WIDTHS[1:], WIDTH)
        self.mark = nn.ModuleList(
            nn.Conv2d(MARK_CHANNELS, width, 2**i, 2**i) for i, width in enumerate(widths)
        )
        self.liken = nn.Conv2d(LIKENESS_CHANNELS, WIDTH, 1)
        # A few marked cells have to be heard above all the rest.
        for layer in (*self.mark, self.liken):
            layer.get_parameter("weight").data *= 4

    def add_hints(self, levels: Levels, marks: Tensor, likeness: Tensor) -> Levels:
        marked = [level + mark(marks) for level, mark in zip(levels[1:], self.mark, strict=True)]
        return [levels[0], *marked[:-1], marked[-1] + self.liken(likeness)]


class SemanticFusion(nn.Module):
    """Its three methods are the graphs of the weights file."""

    def __init__(self) -> None:
        super().__init__()
        self.pixels = PixelFusion().requires_grad_(False)
        self.salient = Head()
        self.chosen = HintedHead()

    def detect(self, planes: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of what stands out, and pixel-fusion's own."""
        seen = self.pixels.encode(planes)
        logits, _ = self.salient.decode(self.salient.gather(planes, tokens, seen))
        return logits, self.pixels.decode(seen)

    def prepare(self, planes: Tensor, tokens: Tensor) -> Levels:
        """What `choose` needs of a picture."""
        return self.chosen.gather(planes, tokens, self.pixels.encode(planes))

    def choose(
        self,
        half: Tensor,
        quarter: Tensor,
        eighth: Tensor,
        sixteenth: Tensor,
        marks: Tensor,
        likeness: Tensor,
    ) -> Tensor:
        """The logits of the object that the hints ask for."""
        levels = self.chosen.add_hints([half, quarter, eighth, sixteenth], marks, likeness)
        return self.chosen.decode(levels)[0]


def load(path: Path = SHIPPED) -> SemanticFusion:
    network = SemanticFusion()
    try:
        network.load_state_dict(read_state(path))
    except (OSError, SafetensorError, RuntimeError):
        raise SystemExit(f"{path} is not a file of semantic-fusion weights.") from None
    return network.eval()


def graph_inputs() -> dict[str, list[Shape]]:
    side, marks = PATCH * PATCHES, MARKS_PER_PATCH * PATCHES
    picture = [(INPUT_PLANES, side, side), (TOKEN_CHANNELS, PATCHES, PATCHES)]
    levels = [(w, side >> i, side >> i) for i, w in enumerate((*DECODER_WIDTHS, WIDTH), 1)]
    hints = [(MARK_CHANNELS, marks, marks), (LIKENESS_CHANNELS, PATCHES, PATCHES)]
    return {"detect": picture, "prepare": picture, "choose": levels + hints}
