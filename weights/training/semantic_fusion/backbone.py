"""DINOv2-small (Oquab et al., 2023), on the planes that pixel-fusion takes."""

from pathlib import Path

import torch
from torch import Tensor, nn

from training.export import read_state
from training.layers import Embed, Norm, Patches, Transformer

SHIPPED = Path(__file__).parents[2] / "dinov2-small.safetensors"
PATCH = 16
PATCHES = 20
"""Along each side, in the shipped graphs."""
WIDTH = 384
READ_BLOCKS = (3, 6, 9, 12)
TOKEN_CHANNELS = WIDTH * len(READ_BLOCKS)


class Backbone(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cut = nn.Conv2d(3, WIDTH, PATCH, PATCH)
        self.embed = Embed(WIDTH, PATCHES)
        self.blocks = nn.ModuleList(Transformer(WIDTH, 6, 4 * WIDTH) for _ in range(12))
        self.read = nn.Sequential(Patches(), Norm())

    def forward(self, color: Tensor) -> Tensor:
        """For each patch, four blocks' tokens. Colours run from −1 to 1."""
        x, tokens = self.embed(self.cut(color)), []
        for number, block in enumerate(self.blocks, 1):
            x = block(x)
            if number in READ_BLOCKS:
                tokens.append(self.read(x))
        return torch.cat(tokens, 1)


def load() -> Backbone:
    backbone = Backbone()
    backbone.load_state_dict(read_state(SHIPPED))
    return backbone.eval().requires_grad_(False)
