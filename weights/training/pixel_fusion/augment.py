"""Turns a labelled picture into an endless variety of inputs for the network."""

import math
import random
from collections.abc import Callable
from random import uniform

import torch
from torch import Tensor

from training.pixel_fusion import sensor
from training.pixel_fusion.framing import Framings, reframe, with_guest
from training.pixel_fusion.planes import chance, coordinates, per_channel, sample, waves
from training.pixel_fusion.scenes import Picture, Square, network_input, squeeze

FRAMINGS = Framings(corner=0.025, wide=0.17, studio=0.08, tight=0.1, off_center=0.2, dyed=0.4)
BLANK = 0.012
WITH_GUEST = 0.05
TURNED = 0.25
WITH_OWN_DEPTH = 0.85
# Invented depth is a poor likeness, so pictures without their own more often go without.
WITH_INVENTED_DEPTH = 0.55


def relight(color: Tensor) -> Tensor:
    color = torch.lerp(color.mean(0, keepdim=True), color, uniform(0.6, 1.3))
    color = color * (per_channel(0.92, 1.08) * uniform(0.8, 1.15)) + uniform(-0.04, 0.04)
    return (color.clamp(1e-4, 1).log() * math.exp(uniform(-0.2, 0.2))).exp()


def blank(side: int) -> Square:
    """A bare wall or a clear sky: a tint, uneven light, dark corners and grain."""
    x, y = coordinates(side).split(1)
    light = (
        1 + uniform(0, 0.1) * waves(side, random.randint(2, 5)) - uniform(0, 0.2) * (x * x + y * y)
    )
    tint = torch.lerp(torch.rand(1, 1, 1), per_channel(0, 1), uniform(0, 1))
    color = (tint + per_channel(-0.1, 0.1) * y) * light + uniform(0, 0.03) * torch.randn(
        1, side, side
    )
    wall = uniform(-1, 1) * x + uniform(-1, 1) * y + uniform(0, 0.2) * sensor.noise(side)
    return Square(color.clamp(0, 1), wall, torch.zeros(1, side, side))


def _turned(square: Square) -> Square:
    turn, (x, y) = uniform(-0.3, 0.3), coordinates(square.mask.shape[-1])
    cos, sin = math.cos(turn), math.sin(turn)
    positions = torch.stack([x * cos - y * sin, x * sin + y * cos])
    nearness = None if square.nearness is None else sample(square.nearness, positions)
    color, mask = sample(torch.cat([square.color, square.mask]), positions).split([3, 1])
    return Square(color, nearness, mask)


def _square(draw: Callable[[], Picture], side: int) -> Square:
    if chance(BLANK):
        return blank(side)
    picture = with_guest(draw(), draw()) if chance(WITH_GUEST) else draw()
    square = squeeze(reframe(picture, FRAMINGS), side)
    return _turned(square) if chance(TURNED) else square


def augment(draw: Callable[[], Picture], side: int) -> tuple[Tensor, Tensor]:
    """One input for the network and its mask. `draw` gives a random picture."""
    square = _square(draw, side)
    has_depth = chance(WITH_INVENTED_DEPTH if square.nearness is None else WITH_OWN_DEPTH)
    nearness = sensor.varied(square, lambda: squeeze(draw(), side)) if has_depth else None
    planes = network_input(relight(square.color), nearness)
    return (planes.flip(2), square.mask.flip(2)) if chance(0.5) else (planes, square.mask)
