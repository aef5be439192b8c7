"""Labelled scenes as tensors, and the network's input, both made by the C++ core."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from training import core, folder
from training.pixel_fusion.network import INPUT_PLANES


@dataclass(frozen=True)
class Picture:
    """Planes of one size, from 0 to 1."""

    color: Tensor
    nearness: Tensor | None
    mask: Tensor


def color_planes(scene: core.Scene) -> Tensor:
    return torch.from_numpy(scene.color[..., :3]).permute(2, 0, 1) / 255


def read_picture(example: folder.Example) -> Picture:
    scene = core.read_scene(example.photo, example.depth)
    height, width, _ = scene.color.shape
    return Picture(
        color_planes(scene),
        None if scene.nearness is None else torch.from_numpy(scene.nearness)[None],
        torch.from_numpy(folder.read_mask(example.mask, height, width))[None],
    )


def network_input(color: Tensor, nearness: Tensor | None) -> Tensor:
    """For square planes of the network's size. Nearness may have any scale, and NaN for holes."""
    side = color.shape[-1]
    pixels = np.full((side, side, 4), 255, np.uint8)
    pixels[..., :3] = (color * 255).round().permute(1, 2, 0).numpy()
    values = None if nearness is None else nearness.contiguous().numpy()
    planes = np.empty((INPUT_PLANES, side, side), np.float32)
    core.call("pixelFusionInput", pixels, values, side, planes)
    return torch.from_numpy(planes)
