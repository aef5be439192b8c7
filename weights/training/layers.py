"""The runner's operations that PyTorch has no module for, on batch, channels, height, width."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def _channels_last(x: Tensor) -> Tensor:
    return x.permute(0, 2, 3, 1)


def _channels_first(x: Tensor) -> Tensor:
    return x.permute(0, 3, 1, 2)


class Dense(nn.Linear):
    """A linear layer on each pixel. The runner computes it in integers."""

    def forward(self, input: Tensor) -> Tensor:
        return _channels_first(super().forward(_channels_last(input)))


class Norm(nn.Module):
    """Brings each pixel's channels to mean 0 and variance 1."""

    def forward(self, x: Tensor) -> Tensor:
        return _channels_first(functional.layer_norm(_channels_last(x), x.shape[1:2], eps=1e-6))


class Attention(nn.Module):
    """Among all pixels. The input's channels are the queries, the keys and the values."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, x: Tensor) -> Tensor:
        batch, _, height, width = x.shape
        parts = _channels_last(x).reshape(batch, height * width, 3, self.heads, -1)
        queries, keys, values = parts.permute(2, 0, 3, 1, 4)
        # On a CPU in bfloat16, this is twice as fast as scaled_dot_product_attention.
        mixed = (queries * keys.shape[-1] ** -0.5 @ keys.mT).softmax(-1) @ values
        return _channels_first(mixed.transpose(1, 2).reshape(batch, height, width, -1))


class Embed(nn.Module):
    """Lines a square of patches up in one row behind a class token, and adds their positions."""

    def __init__(self, channels: int, side: int) -> None:
        super().__init__()
        self.side = side
        self.weight = nn.Parameter(torch.zeros(1 + side * side, channels))

    def forward(self, x: Tensor) -> Tensor:
        positions = self.weight[1:].T.reshape(1, -1, self.side, self.side)
        positions = functional.interpolate(positions, x.shape[2:], mode="bicubic")
        patches = _channels_last(x + positions).flatten(1, 2)
        tokens = torch.cat([self.weight[:1].expand(len(x), 1, -1).to(patches.dtype), patches], 1)
        return _channels_first(tokens[:, None])


class Patches(nn.Module):
    """Undoes the lining up, and drops the class token."""

    def forward(self, x: Tensor) -> Tensor:
        side = round((x.shape[3] - 1) ** 0.5)
        return _channels_first(_channels_last(x)[:, 0, 1:].unflatten(1, (side, side)))


class Shuffle(nn.Module):
    """Doubles each side. The four quarters of a pixel's channels become its 2×2 pixels."""

    def forward(self, x: Tensor) -> Tensor:
        batch, _, height, width = x.shape
        blocks = _channels_last(x).reshape(batch, height, width, 2, -1).transpose(2, 3)
        return _channels_first(blocks.reshape(batch, 2 * height, 2 * width, -1))


class Transformer(nn.Module):
    """One block, with the norms' gains folded into the layers after them."""

    def __init__(self, width: int, heads: int, hidden: int) -> None:
        super().__init__()
        self.attend = nn.Sequential(
            Norm(), Dense(width, 3 * width), Attention(heads), Dense(width, width)
        )
        self.think = nn.Sequential(Norm(), Dense(width, hidden), nn.GELU(), Dense(hidden, width))

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.attend(x)
        result: Tensor = x + self.think(x)
        return result
