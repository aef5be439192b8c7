"""Varied square views of labelled pictures. The backbone is frozen, so it sees each view once."""

import random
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
from training.pixel_fusion.framing import (
    Frame,
    Framings,
    between,
    bounds,
    cropped,
    reframe,
    whole_frame,
)
from training.pixel_fusion.planes import blur, chance, coordinates, per_channel, sample
from training.pixel_fusion.scenes import Picture, color_planes, read_picture

LONGEST_SIDE = 640
FIRST_THING = 2
"""In a mask that numbers things, 0 and 1 are background."""
BLANK = 0.006
FRAMINGS = Framings(corner=0.02, studio=0.07, tight=0.1, off_center=0.1)


class Kind(StrEnum):
    SALIENT = "salient"
    """The mask shows what stands out."""
    THINGS = "things"
    """The mask numbers objects that a user might choose, whether or not they stand out."""
    GROUPS = "groups"
    """The mask numbers objects that stand out together, as on a table."""
    TWINS = "twins"
    """As salient, but copies of the object are pasted in, and are things to tell apart."""


def _read_numbers(example: folder.Example, height: int, width: int) -> NDArray[np.uint8]:
    with Image.open(example.mask) as file:
        numbers = ImageOps.exif_transpose(file).convert("L")
    return np.array(numbers.resize((width, height), Image.Resampling.NEAREST))


def _frame_things(numbers: NDArray[np.uint8]) -> Frame:
    whole = whole_frame(numbers)
    things = np.unique(numbers[numbers >= FIRST_THING])
    if not len(things):
        return whole
    return between(whole, bounds(numbers == random.choice(things)), random.choice((0.15, 0.6)))


def _framed(
    example: folder.Example, kind: Kind, varied: bool
) -> tuple[core.Scene, NDArray[np.uint8]]:
    if kind == Kind.SALIENT:
        picture = read_picture(example, LONGEST_SIDE)
        picture = reframe(picture, FRAMINGS) if varied else picture
        return picture.scene, picture.mask
    scene = core.read_scene(example.photo, example.depth, LONGEST_SIDE)
    numbers = _read_numbers(example, *scene.color.shape[:2])
    framed = cropped(
        Picture(scene, numbers), _frame_things(numbers) if varied else whole_frame(numbers)
    )
    return framed.scene, framed.mask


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
    if varied and kind == Kind.SALIENT and chance(BLANK):
        return torch.cat([_bytes(blank(side).color), torch.zeros(3, side, side, dtype=torch.uint8)])

    scene, labels = _framed(example, kind, varied)
    scene = core.prepare(scene, side)
    resampling = Image.Resampling.BILINEAR if kind == Kind.SALIENT else Image.Resampling.NEAREST
    labels = np.array(Image.fromarray(labels).resize((side, side), resampling))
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
