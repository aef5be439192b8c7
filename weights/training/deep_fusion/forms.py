"""Altered forms of a training picture."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import uniform

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training import core
from training.pixel_fusion import sensor
from training.pixel_fusion.planes import blur, chance, coordinates, resize, sample, stretch, waves
from training.pixel_fusion.scenes import color_planes

# Depth is altered as a small square, since only its mean over each region is kept.
DEPTH_SIDE = 96
MARGIN = 0.07


@dataclass(frozen=True)
class Picture:
    scene: core.Scene
    mask: core.Floats


Form = Callable[[Picture], Picture]


def _cropped(picture: Picture, zoom: float, center: tuple[float, float]) -> Picture:
    """`zoom` and `center` are shares of the height and width. The window stays inside."""
    window = []
    for side, middle in zip(picture.mask.shape, center, strict=True):
        length = math.ceil(side * zoom * uniform(0.9, 1))
        start = min(max(round(middle * side - length / 2), 0), side - length)
        window.append(slice(start, start + length))
    at, scene = tuple(window), picture.scene
    nearness = None if scene.nearness is None else scene.nearness[at]
    return Picture(core.Scene(scene.color[at], nearness), picture.mask[at])


def _restyled(picture: Picture) -> Picture:
    """The paper's flips and changes of colour, and a bend in the depth's scale."""
    assert picture.scene.nearness is not None
    flip = np.s_[:, :: random.choice((-1, 1))]
    brightness = uniform(0.75, 1.25)
    gains = np.array([*(brightness * uniform(0.9, 1.1) for _ in range(3)), 1], np.float32)
    color = (picture.scene.color[flip] * gains).clip(0, 255).astype(np.uint8)
    # Users bring disparity as well as distance.
    nearness = picture.scene.nearness[flip] ** np.float32(math.exp(uniform(-0.3, 0.6)))
    return Picture(core.Scene(color, nearness), picture.mask[flip])


def _square(values: core.Floats, side: int) -> Tensor:
    return resize(torch.from_numpy(values.copy())[None], side)


def _spread(planes: Tensor, size: Sequence[int]) -> Tensor:
    return functional.interpolate(planes[None], tuple(size), mode="bilinear")[0]


def _with_depth(picture: Picture, square: Tensor) -> Picture:
    nearness = _spread(stretch(square), picture.mask.shape)
    return replace(picture, scene=core.Scene(picture.scene.color, nearness[0].numpy()))


def _as_stereo(nearness: Tensor) -> Tensor:
    """Matching two views smears outlines and errs in patches, and its files have few levels."""
    side = nearness.shape[-1]
    drift = uniform(0, 0.03) * waves(side, 12, 2)
    nearness = sample(blur(stretch(nearness), random.choice((1, 3, 5))), coordinates(side) + drift)
    nearness += uniform(0, 0.08) * waves(side, 4)
    nearness += uniform(-0.5, 0.5) * (waves(side, random.choice((8, 16))) - 1).relu()
    levels = random.choice((15, 63, 255))
    return (stretch(nearness) * levels).round()


def _shifted(picture: Picture, most_cut: float) -> Picture:
    cut = most_cut * random.random() ** 1.5
    return _cropped(picture, 1 - cut, (0.5 + uniform(-cut, cut) / 2, 0.5 + uniform(-cut, cut) / 2))


def plain(picture: Picture) -> Picture:
    """Much as it was taken. A mirrored margin keeps the crops from enlarging objects on average."""
    assert picture.scene.nearness is not None
    margins = [(round(MARGIN * side),) * 2 for side in picture.mask.shape]
    color = np.pad(picture.scene.color, [*margins, (0, 0)], "reflect")
    nearness, mask = (np.pad(p, margins, "reflect") for p in (picture.scene.nearness, picture.mask))
    return _restyled(_shifted(Picture(core.Scene(color, nearness), mask), 0.35))


def _warped(planes: Tensor) -> Tensor:
    """Turned, sheared, scaled, shifted and bent. Outside, the picture is mirrored."""
    angle = uniform(-0.3, 0.3)
    turn = torch.tensor([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    matrix = math.exp(uniform(-0.3, 0.3)) * turn + torch.empty(2, 2).uniform_(-0.15, 0.15)
    positions = torch.einsum("ij,jyx->iyx", matrix, coordinates(DEPTH_SIDE))
    positions += torch.empty(2, 1, 1).uniform_(-0.2, 0.2) + 0.05 * waves(DEPTH_SIDE, 4, 2)
    return sample(planes, _spread(positions, planes.shape[1:]))


def distorted(picture: Picture) -> Picture:
    """Another shape, palette, light and slope, so that no scene is learned by heart."""
    assert picture.scene.nearness is not None
    rgb = picture.scene.color[..., :3].astype(np.float32) / 255
    layers = np.dstack([rgb, picture.scene.nearness, picture.mask])
    planes = _warped(torch.from_numpy(layers).permute(2, 0, 1))
    color, nearness, mask = planes.split([3, 1, 1])

    mixing = torch.eye(3)[torch.randperm(3)] + 0.3 * torch.randn(3, 3)
    mixing += (1 - mixing.sum(1, keepdim=True)) / 3  # Grey stays grey.
    light = 1 + uniform(0, 0.2) * _spread(
        torch.randn(1, 3, 3) + 0.3 * torch.randn(3, 3, 3), mask.shape[1:]
    )
    color = (torch.einsum("ij,jyx->iyx", mixing, color) * light).clamp(1e-3, 1)
    color = color ** math.exp(uniform(-0.4, 0.4))
    nearness = 1 - (1 - stretch(nearness)) ** math.exp(uniform(-0.5, 0.5))
    nearness += uniform(0, 0.15) * _spread(torch.randn(1, 2, 2), mask.shape[1:])

    pixels = (255 * torch.cat([color, torch.ones_like(mask)])).byte().permute(1, 2, 0).numpy()
    return _restyled(Picture(core.Scene(pixels, stretch(nearness)[0].numpy()), mask[0].numpy()))


def stereo(picture: Picture) -> Picture:
    """Closer to the object, which fills a tenth to a half, and with a stereo camera's faults."""
    if picture.mask.any():
        rows, columns = np.nonzero(picture.mask)
        height, width = picture.mask.shape
        zoom = float(np.clip(math.sqrt(picture.mask.mean() / uniform(0.1, 0.5)), 0.3, 1))
        y, x = (
            c + zoom * uniform(-0.15, 0.15) for c in (rows.mean() / height, columns.mean() / width)
        )
        picture = _cropped(picture, zoom, (y, x))
    assert picture.scene.nearness is not None
    return _restyled(_with_depth(picture, _as_stereo(_square(picture.scene.nearness, DEPTH_SIDE))))


def invented(picture: Picture) -> Picture:
    """A photo without depth, given some that fits its mask."""
    picture = _shifted(picture, 0.15)
    nearness = sensor.invent(color_planes(picture.scene), _square(picture.mask, 2 * DEPTH_SIDE))
    if chance(0.5):
        nearness = _as_stereo(resize(nearness, DEPTH_SIDE))
    return _restyled(_with_depth(picture, nearness))
