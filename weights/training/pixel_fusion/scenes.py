"""Labelled scenes, and the network's input, both made by the C++ core."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor

from training import core, folder
from training.pixel_fusion.network import INPUT_PLANES


@dataclass(frozen=True)
class Picture:
    scene: core.Scene
    mask: NDArray[np.uint8]
    """Of the scene's size, from 0 to 255."""


@dataclass(frozen=True)
class Square:
    """A picture as planes of the network's size, from 0 to 1."""

    color: Tensor
    nearness: Tensor | None
    mask: Tensor


def read_mask(example: folder.Example, height: int, width: int) -> NDArray[np.uint8]:
    return (folder.read_mask(example.mask, height, width) * 255).round().astype(np.uint8)


def read_picture(example: folder.Example, longer_side: int) -> Picture:
    scene = core.read_scene(example.photo, example.depth, longer_side)
    return Picture(scene, read_mask(example, *scene.color.shape[:2]))


def color_planes(scene: core.Scene) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(scene.color.transpose(2, 0, 1)[:3])) / 255


def squeeze(picture: Picture, side: int) -> Square:
    scene = core.prepare(picture.scene, side)
    mask = Image.fromarray(picture.mask).resize((side, side), Image.Resampling.BILINEAR)
    return Square(
        color_planes(scene),
        None if scene.nearness is None else torch.from_numpy(scene.nearness)[None],
        torch.from_numpy(np.array(mask))[None] / 255,
    )


def network_input(color: Tensor, nearness: Tensor | None) -> Tensor:
    """For square planes of the network's size. Nearness may have any scale, and NaN for holes."""
    side = color.shape[-1]
    red, green, blue = (color * 255 + 0.5).byte().numpy()
    pixels = np.stack([red, green, blue, np.full_like(red, 255)], 2)
    values = None if nearness is None else nearness.contiguous().numpy()
    by_pixel = np.empty((side, side, INPUT_PLANES), np.float32)
    core.call("pixelFusionInput", pixels, values, side, by_pixel)
    return torch.from_numpy(by_pixel).permute(2, 0, 1)
