"""Nearness as depth cameras give it, for pictures whose depth is too clean or missing."""

import math
import random
from collections.abc import Callable
from random import uniform

import torch
from torch import Tensor

from training.pixel_fusion.planes import (
    blur,
    chance,
    coordinates,
    per_channel,
    resize,
    sample,
    stretch,
    waves,
)
from training.pixel_fusion.scenes import Square


def invent(color: Tensor, mask: Tensor) -> Tensor:
    """A ground plane, clutter whose edges follow the picture's, and the object standing on it."""
    side = mask.shape[-1] // 2
    color, mask = resize(color, side), resize(mask, side)
    x, y = coordinates(side).split(1)
    ground = uniform(0, 0.6) * y.clamp(min=uniform(-1.5, 0.5)) + uniform(-1, 1) ** 3 * 0.4 * x
    ground += uniform(0, 0.08) * waves(side, 4)
    for _ in range(3):
        tone = stretch(blur((color * per_channel(-1, 1)).sum(0, keepdim=True), 7))
        clutter = torch.sigmoid((tone + 0.08 * waves(side, 3) - uniform(0.25, 0.75)) * 40)
        ground += uniform(-0.8, 0.8) ** 3 * 0.7 * clutter
    if chance(0.15):  # The object lies flat, as a poster does.
        return resize(ground, 2 * side)

    foot = mask * torch.exp(8 * y)
    body = (ground * foot).sum() / (foot.sum() + 1e-9) + 0.5 * uniform(0, 1) ** 3
    body = body + uniform(0, 0.15) * blur(mask, 11) + uniform(0, 0.06) * waves(side, 6)
    nearness = torch.lerp(ground, torch.maximum(body + uniform(-0.15, 0.15) * x, ground), mask)
    nearness = blur(nearness, random.choice((1, 3, 7, 11)))
    nearness = sample(nearness, coordinates(side) + 0.04 * uniform(0, 1) ** 2 * waves(side, 12, 2))
    return resize(nearness + 0.03 * uniform(0, 1) ** 2 * waves(side, 32), 2 * side)


def misalign(nearness: Tensor) -> Tensor:
    """As from a depth camera that sits beside the colour one and was not registered to it."""
    shift = torch.empty(2, 1, 1).uniform_(-0.06, 0.06)
    return sample(nearness, coordinates(nearness.shape[-1]) * uniform(0.95, 1.05) + shift)


def punch_holes(nearness: Tensor, color: Tensor) -> Tensor:
    """NaN where a sensor sees nothing: in shadows, on dark or shiny things, and out of range."""
    side = nearness.shape[-1]
    holes = nearness.roll(random.randint(-6, 6), -1) - nearness > 0.08
    holes |= waves(side, random.choice((8, 24, 64))) > uniform(0.7, 2)
    if chance(0.4):
        holes |= blur(color.mean(0, keepdim=True), 5) < uniform(0.05, 0.2)
    if chance(0.4):
        holes |= nearness < uniform(0, 0.3)
    return nearness if holes.float().mean() > 0.8 else nearness.masked_fill(holes, torch.nan)


def noise(side: int) -> Tensor:
    return waves(side, random.choice((4, 16, 64, side, side)))


def _own_or_invented(square: Square) -> Tensor:
    return invent(square.color, square.mask) if square.nearness is None else square.nearness


def varied(square: Square, draw_other: Callable[[], Square]) -> Tensor:
    """The picture's depth, often spoiled, and now and then noise or another scene's."""
    side = square.mask.shape[-1]
    if chance(0.03):
        return noise(side)
    nearness = resize(_own_or_invented(draw_other() if chance(0.12) else square), side)
    # Depth, disparity and their logarithms all come as "depth": the curve between them varies.
    nearness = ((stretch(nearness) + 1e-6).log() * math.exp(uniform(-0.5, 0.5))).exp()
    if chance(0.15):
        nearness = misalign(nearness)
    return punch_holes(nearness, square.color) if chance(0.2) else nearness
