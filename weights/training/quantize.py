"""Weights in 8 and in 4 bits, as a weights file stores them. docs/training.md has the layout."""

import torch
from torch import Tensor, nn

Stored = dict[str, Tensor]
"""One layer's weights in a file, by what follows the layer's name."""

LARGEST_FOR_FLOATS = 127
# WebAssembly's dot product of bytes leaves 7 bits for a weight.
LARGEST_FOR_INTEGERS = 63
GROUP = 32
LARGEST_STEP = 255
# Closer together near zero, as suits a bell curve.
LEVELS = torch.tensor([-63, -50, -40, -31, -23, -16, -9, -3, 3, 9, 16, 23, 31, 40, 50, 63])
CLIPPINGS = torch.linspace(0.8, 1.1, 13)
DAMPING = 0.05


def largest_for(layer: nn.Module) -> int:
    """A layer that mixes all its input's channels is rounded so that it can run in integers."""
    mixes = isinstance(layer, nn.Linear) or (isinstance(layer, nn.Conv2d) and layer.groups == 1)
    return LARGEST_FOR_INTEGERS if mixes else LARGEST_FOR_FLOATS


def _row_scales(weight: Tensor, largest: int) -> Tensor:
    return weight.flatten(1).abs().amax(1).clamp(min=1e-12) / largest


def _by_row(scale: Tensor, weight: Tensor) -> Tensor:
    return scale.view(-1, *[1] * (weight.dim() - 1))


def to_bytes(weight: Tensor, largest: int) -> Stored:
    scale = _row_scales(weight, largest)
    return {"weight": (weight / _by_row(scale, weight)).round().to(torch.int8), "scale": scale}


def _levels(steps: Tensor) -> Tensor:
    """The 16 integers that each step offers."""
    return (LEVELS * steps[..., None].float() / LARGEST_STEP).round()


def _best_steps(group: Tensor, importance: Tensor) -> Tensor:
    full = group.abs().amax(1, keepdim=True) * LARGEST_STEP / LARGEST_FOR_INTEGERS
    steps = (full * CLIPPINGS).round().clamp(1, LARGEST_STEP)
    misses = (group[:, None, :, None] - _levels(steps)[:, :, None]).abs().amin(3)
    return steps.gather(1, (misses.square() @ importance).argmin(1, keepdim=True))[:, 0]


def to_nibbles(weight: Tensor, moments: Tensor) -> Stored:
    """GPTQ (Frantar et al., 2023): the columns still to come make up for each one's error.

    `moments` is the mean of x xᵀ over the layer's usual inputs.
    """
    scale = _row_scales(weight, LARGEST_FOR_INTEGERS)
    rest = weight / scale[:, None]
    damped = moments + DAMPING * moments.diagonal().mean() * torch.eye(len(moments))
    spread = torch.linalg.cholesky(torch.linalg.inv(damped.double()), upper=True).float()
    codes, steps = torch.empty(weight.shape, dtype=torch.uint8), []
    for first in range(0, weight.shape[1], GROUP):
        end = first + GROUP
        steps.append(_best_steps(rest[:, first:end], spread.diagonal()[first:end] ** -2))
        levels, errors = _levels(steps[-1]), []
        for column in range(first, end):
            misses = rest[:, column, None] - levels
            nearest = misses.abs().argmin(1, keepdim=True)
            codes[:, column] = nearest[:, 0]
            errors.append(misses.gather(1, nearest) / spread[column, column])
            rest[:, column:end] -= errors[-1] * spread[column, column:end]
        rest[:, end:] -= torch.cat(errors, 1) @ spread[first:end, end:]
    packed = codes[:, ::2] | codes[:, 1::2] << 4
    return {"weight": packed, "steps": torch.stack(steps, 1).byte(), "scale": scale}


def expand(stored: Stored) -> Tensor:
    """The weights as floats, whichever way they were stored."""
    weight = stored["weight"]
    if "steps" in stored:
        codes = torch.stack([weight & 15, weight >> 4], 2).view(len(weight), -1, GROUP)
        weight = _levels(stored["steps"]).gather(2, codes.long()).flatten(1)
    return weight * _by_row(stored["scale"], weight) if "scale" in stored else weight.float()
