"""Varied square views of labelled pictures. The backbone is frozen, so it sees each view once."""

import random
from dataclasses import dataclass
from enum import StrEnum
from random import uniform

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy import ndimage
from torch import Tensor

from training import core, folder
from training.pixel_fusion.augment import blank, relight
from training.pixel_fusion.planes import blur, chance, coordinates, per_channel, sample
from training.pixel_fusion.scenes import color_planes

LONGEST_SIDE = 640
FIRST_THING = 2
"""In a mask that numbers things, 0 and 1 are background."""

Frame = NDArray[np.float64]
"""Left, top, right and bottom, in pixels."""


class Kind(StrEnum):
    SALIENT = "salient"
    """The mask shows what stands out."""
    THINGS = "things"
    """The mask numbers objects that a user might choose, whether or not they stand out."""
    GROUPS = "groups"
    """The mask numbers objects that stand out together, as on a table."""
    TWINS = "twins"
    """As salient, but copies of the object are pasted in, and are things to tell apart."""


@dataclass(frozen=True)
class Shares:
    """How often a salient picture is not simply shown whole."""

    blank: float = 0.006
    corner: float = 0.02
    studio: float = 0.07
    tight: float = 0.1
    off_center: float = 0.1


SHARES = Shares()


def _read_numbers(example: folder.Example, height: int, width: int) -> NDArray[np.uint8]:
    with Image.open(example.mask) as file:
        numbers = ImageOps.exif_transpose(file).convert("L")
    return np.array(numbers.resize((width, height), Image.Resampling.NEAREST))


def _bounds(mask: NDArray[np.bool_]) -> Frame:
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1], float)


def _between(whole: Frame, tight: Frame, most: float) -> Frame:
    return whole + (tight - whole) * np.random.uniform(0, most, 4)


def _in_studio(color: NDArray[np.uint8], mask: core.Floats) -> NDArray[np.uint8]:
    """The object on a plain ground, as in a shop's catalogue."""
    ground = random.choice((255, 255, 248, 235, 200, 20)) - np.random.uniform(0, 12, 3) * chance(
        0.5
    )
    alpha = ndimage.gaussian_filter(ndimage.minimum_filter(mask, 2), 0.6)[..., None]
    shadow = np.roll(ndimage.gaussian_filter(mask, uniform(3, 12)), random.randint(0, 12), 0)
    ground = ground * (1 - uniform(0, 0.4) * chance(0.5) * shadow[..., None])
    color = color.copy()
    color[..., :3] = color[..., :3] * alpha + ground * (1 - alpha)
    return color


def _frame_salient(scene: core.Scene, mask: core.Floats) -> tuple[core.Scene, Frame]:
    height, width = mask.shape
    size = np.array([width, height])
    whole = np.array([0, 0, width, height], float)
    lot, found = random.random(), mask > 0.5
    if (lot := lot - SHARES.corner) < 0:
        start = np.random.randint(0, 2, 2) * 0.65 * size
        corner = np.r_[start, start + 0.35 * size]
        left, top, right, bottom = corner.astype(int)
        if not found[top:bottom, left:right].any():
            return scene, corner
    elif found.mean() > 0.04:
        tight = _bounds(found)
        outwards = np.tile(tight[2:] - tight[:2], 2) * [-1, -1, 1, 1]
        if (lot := lot - SHARES.studio) < 0:
            scene = core.Scene(_in_studio(scene.color, mask), None)
            return scene, tight + outwards * np.random.uniform(-0.02, random.choice((0.1, 0.5)), 4)
        if (lot := lot - SHARES.tight) < 0:
            return scene, tight + outwards * np.random.uniform(-0.08, 0.2, 4)
        if lot < SHARES.off_center:
            return scene, _between(whole, tight, 1)
    return scene, whole + np.random.uniform(0, 0.07, 4) * np.r_[size, -size]


def _frame_things(numbers: NDArray[np.uint8]) -> Frame:
    whole = np.array([0, 0, *numbers.shape[::-1]], float)
    things = np.unique(numbers[numbers >= FIRST_THING])
    if not len(things):
        return whole
    return _between(whole, _bounds(numbers == random.choice(things)), random.choice((0.15, 0.6)))


def _number_parts(mask: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Parts that nearly touch are one thing, such as a body and a leg behind a blade of grass."""
    found = mask > 127
    parts, _ = ndimage.label(ndimage.maximum_filter(found, 7))
    return np.where(found, np.minimum(parts + FIRST_THING - 1, 255), 0).astype(np.uint8)


def _bytes(planes: Tensor) -> Tensor:
    return (planes * 255).round().byte()


def _with_twins(view: Tensor) -> Tensor:
    """Half of these scenes are on a plain ground, as products come."""
    side, is_plain = view.shape[-1], chance(0.5)
    parts, _ = ndimage.label(view[4].numpy() > 127)
    largest = torch.from_numpy(parts == 1 + np.bincount(parts.ravel(), minlength=2)[1:].argmax())
    original = torch.cat([view[:3] / 255, largest[None]])
    color = blank(side).color if is_plain else original[:3]
    numbers = largest[None].byte() * (0 if is_plain else FIRST_THING)
    zoom = uniform(0.35, 0.8)
    for number in range(FIRST_THING + 1, FIRST_THING + random.randint(2, 4) + is_plain):
        scales = torch.tensor([random.choice((-1, 1)), 1]).view(2, 1, 1) * zoom * uniform(0.85, 1.1)
        positions = (coordinates(side) - torch.empty(2, 1, 1).uniform_(-0.6, 0.6)) / scales
        twin, alpha = sample(original, positions).split([3, 1])
        # Cut a little inside the outline, so that no rim of the old background gives it away.
        alpha = (2 * blur(alpha * (positions.abs().amax(0) < 1), 3) - 1).clamp(0, 1)
        color = torch.lerp(color, (twin * per_channel(0.9, 1.1)).clamp(0, 1), alpha)
        numbers[alpha > 0.4] = number
    return torch.cat([_bytes(color), 0 * numbers, (numbers > 0).byte() * 255, numbers])


def make_view(example: folder.Example, kind: Kind, side: int, varied: bool = True) -> Tensor:
    """Six byte planes: colours, nearness (0 without depth), what stands out, things' numbers."""
    if kind == Kind.TWINS:
        return _with_twins(make_view(example, Kind.SALIENT, side))
    if varied and kind == Kind.SALIENT and chance(SHARES.blank):
        return torch.cat([_bytes(blank(side).color), torch.zeros(3, side, side, dtype=torch.uint8)])

    scene = core.read_scene(example.photo, example.depth, LONGEST_SIDE)
    height, width, _ = scene.color.shape
    frame: Frame = np.array([0, 0, width, height], float)
    if kind == Kind.SALIENT:
        soft = folder.read_mask(example.mask, height, width)
        scene, frame = _frame_salient(scene, soft) if varied else (scene, frame)
        labels = (soft * 255).round().astype(np.uint8)
    else:
        labels = _read_numbers(example, height, width)
        frame = _frame_things(labels) if varied else frame

    left, top, right, bottom = frame.clip(0, [width, height] * 2).round().astype(int)
    window = np.s_[top:bottom, left:right]
    nearness = None if scene.nearness is None else scene.nearness[window]
    scene = core.prepare(core.Scene(scene.color[window], nearness), side)
    resampling = Image.Resampling.BILINEAR if kind == Kind.SALIENT else Image.Resampling.NEAREST
    labels = np.array(Image.fromarray(labels[window]).resize((side, side), resampling))
    if kind == Kind.SALIENT:
        mask, numbers = labels, _number_parts(labels)
    else:
        mask, numbers = (labels >= FIRST_THING) * np.uint8(255), labels

    color = color_planes(scene)
    if varied and chance(0.5):
        color = color.mean(0).expand(3, -1, -1) if chance(0.06) else relight(color)
    near = np.zeros((side, side), np.float32) if scene.nearness is None else scene.nearness
    others = torch.from_numpy(np.stack([mask, numbers]))
    view = torch.cat([_bytes(color), _bytes(torch.from_numpy(near))[None], others])
    return view.flip(2) if varied and chance(0.5) else view
