"""A simulated user, who draws a box or clicks, and then corrects what is still wrong."""

import random
from dataclasses import dataclass, replace

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import ndimage
from torch import Tensor

from training import core
from training.pixel_fusion.planes import chance
from training.semantic_fusion.network import LIKENESS_CHANNELS, MARK_CHANNELS, MARKS_PER_PATCH

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Choice:
    """Positions run from 0 to 1."""

    box: tuple[float, ...] | None = None
    """Left, top, right, bottom."""
    points: tuple[tuple[float, float, bool], ...] = ()
    """x, y, and whether to keep it."""


def draw_box(wanted: Mask, careful: bool) -> Choice:
    rows, columns = np.nonzero(wanted)
    box = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / len(wanted)
    if not careful:
        slack = np.random.uniform(-0.06, 0.2, 4) * random.random()
        box += slack * np.tile(box[2:] - box[:2], 2) * [-1, -1, 1, 1]
    return Choice(tuple(box.clip(0, 1)))


def _inwardness(mask: Mask) -> NDArray[np.int32]:
    distances = ndimage.distance_transform_cdt(np.pad(mask, 1), "taxicab")
    return np.asarray(distances[1:-1, 1:-1])


def click(choice: Choice, wanted: Mask, shown: Mask, careful: bool) -> Choice:
    """Adds a point in the thick of what is wrong, if anything is."""
    depths = _inwardness(wanted & ~shown) + _inwardness(shown & ~wanted)
    if not depths.any():
        return choice
    least = depths.max() * (1 if careful else random.choice((0.7, 0.5, 0.2)))
    places = np.argwhere(depths >= least)
    row, column = places[0] if careful else random.choice(places)
    point = ((column + 0.5) / len(wanted), (row + 0.5) / len(wanted), bool(wanted[row, column]))
    return replace(choice, points=(*choice.points, point))


def begin(wanted: Mask) -> Choice:
    if chance(0.35):
        return draw_box(wanted, careful=chance(0.5))
    return click(Choice(), wanted, np.zeros_like(wanted), careful=chance(0.3))


def hint_planes(choice: Choice, tokens: Tensor) -> tuple[Tensor, Tensor]:
    """The core's marks and likeness. These and `tokens` are height × width × channels."""
    patches = len(tokens)
    marks = np.empty((MARKS_PER_PATCH * patches,) * 2 + (MARK_CHANNELS,), np.float32)
    likeness = np.empty((patches, patches, LIKENESS_CHANNELS), np.float32)
    box = None if choice.box is None else np.array(choice.box, np.float32)
    points = np.array(choice.points, np.float32) if choice.points else None
    values = tokens.contiguous().numpy().ravel()
    core.call(
        "semanticFusionHints", box, points, len(choice.points), values, patches, marks, likeness
    )
    return torch.from_numpy(marks), torch.from_numpy(likeness)
