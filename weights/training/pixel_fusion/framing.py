"""Other ways to have taken a labelled picture: closer, off centre, in a studio, or in company."""

import math
import random
from dataclasses import dataclass
from random import uniform

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from training import core
from training.pixel_fusion.planes import chance
from training.pixel_fusion.scenes import Picture

Frame = NDArray[np.float64]
"""Left, top, right and bottom, in pixels."""

SMALLEST_TO_FRAME = 0.04
"""The share of the picture that an object needs, to bear being enlarged."""


@dataclass(frozen=True)
class Framings:
    """How often a picture is not simply shown whole."""

    corner: float
    studio: float
    tight: float
    off_center: float
    wide: float = 0
    dyed: float = 0
    """Of the objects in a studio."""


def whole_frame(mask: NDArray[np.uint8]) -> Frame:
    return np.array([0, 0, *mask.shape[::-1]], float)


def bounds(found: NDArray[np.bool_]) -> Frame:
    rows, columns = np.flatnonzero(found.any(1)), np.flatnonzero(found.any(0))
    return np.array([columns[0], rows[0], columns[-1] + 1, rows[-1] + 1], float)


def between(whole: Frame, tight: Frame, most: float) -> Frame:
    return whole + (tight - whole) * np.random.uniform(0, most, 4)


def cropped(picture: Picture, frame: Frame) -> Picture:
    left, top, right, bottom = frame.clip(0, [*picture.mask.shape[::-1]] * 2).round().astype(int)
    part, scene = np.s_[top:bottom, left:right], picture.scene
    nearness = None if scene.nearness is None else scene.nearness[part]
    return Picture(core.Scene(scene.color[part], nearness), picture.mask[part])


def _widened(picture: Picture) -> Picture:
    """Mirrored at its borders, so that the object is smaller and may lie to one side."""
    margins = (np.random.uniform(0, 0.55, (2, 2)) ** 2 * picture.mask.shape).T.astype(int)
    scene = picture.scene
    color = np.pad(scene.color, [*margins, (0, 0)], "symmetric")
    nearness = None if scene.nearness is None else np.pad(scene.nearness, margins, "symmetric")
    return Picture(core.Scene(color, nearness), np.pad(picture.mask, margins, "symmetric"))


def _alpha(mask: NDArray[np.uint8]) -> core.Floats:
    """A little inside the outline, so that no rim of the old background gives it away."""
    inside = ndimage.minimum_filter(mask, 2) / np.float32(255)
    return np.asarray(ndimage.gaussian_filter(inside, 0.6)[..., None])


def _dyed(color: NDArray[np.uint8]) -> core.Floats:
    """In one colour with faint shading and grain, as cloth, plastic and china are."""
    shade = color[..., 1:2] / np.float32(128) - 1
    tint = uniform(0, 1) ** 2 * 230 + uniform(0, 1) ** 2 * np.random.uniform(0, 120, 3)
    grain = np.random.standard_normal(shade.shape) * 14 * uniform(0, 1) ** 2
    return np.asarray((tint + 50 * uniform(0, 1) ** 2 * shade + grain).clip(0, 255), np.float32)


def _in_studio(picture: Picture, is_dyed: bool) -> Picture:
    """The object on a plain ground, as in a shop's catalogue."""
    color = picture.scene.color.copy()
    front = _dyed(color) if is_dyed else color[..., :3]
    ground = random.choice((255, 255, 248, 235, 200, 20)) - chance(0.5) * np.random.uniform(
        0, 12, 3
    )
    if is_dyed and abs(front.mean() - ground.mean()) < 25:
        ground = 255 - ground
    shadow = ndimage.uniform_filter(picture.mask / np.float32(255), random.randint(10, 40))
    shadow = np.roll(shadow, random.randint(0, 12), 0)[..., None]
    left, right = 1 - chance(0.5) * np.random.uniform(0, 0.15, 2)
    light = np.linspace(left, right, color.shape[1])[:, None]
    back = ground * light * (1 - chance(0.5) * uniform(0, 0.4) * shadow)
    color[..., :3] = back + _alpha(picture.mask) * (front - back)
    return Picture(core.Scene(color, None), picture.mask)


def with_guest(host: Picture, guest: Picture) -> Picture:
    """The guest's object stands in the host's scene, and both stand out."""
    found = guest.mask > 127
    if found.mean() < SMALLEST_TO_FRAME:
        return host
    guest, (height, width) = cropped(guest, bounds(found)), host.mask.shape
    zoom = uniform(0.35, 0.9) * min(np.divide(host.mask.shape, guest.mask.shape))
    size = (math.ceil(zoom * guest.mask.shape[1]), math.ceil(zoom * guest.mask.shape[0]))
    front = np.array(Image.fromarray(guest.scene.color).resize(size, Image.Resampling.BILINEAR))
    alpha = _alpha(np.array(Image.fromarray(guest.mask).resize(size, Image.Resampling.BILINEAR)))
    # What the guest's own frame cut off at the bottom stays at the bottom.
    top = height - size[1] if found[-1].any() else random.randint(0, height - size[1])
    left = random.randint(0, width - size[0])
    place = np.s_[top : top + size[1], left : left + size[0]]
    color, mask = host.scene.color.copy(), host.mask.copy()
    color[place][..., :3] = (alpha * front + (1 - alpha) * color[place])[..., :3]
    mask[place] = np.maximum(mask[place], 255 * alpha[..., 0])
    return Picture(core.Scene(color, None), mask)


def reframe(picture: Picture, shares: Framings) -> Picture:
    whole, found, lot = whole_frame(picture.mask), picture.mask > 127, random.random()
    size = whole[2:]
    if (lot := lot - shares.corner) < 0:
        # Only background, which teaches that nothing need stand out.
        start = np.random.randint(0, 2, 2) * 0.65 * size
        corner = cropped(picture, np.r_[start, start + 0.35 * size])
        if corner.mask.max() <= 127:
            return corner
    elif (lot := lot - shares.wide) < 0:
        return _widened(picture)
    elif found.mean() > SMALLEST_TO_FRAME:
        tight = bounds(found)
        outwards = np.tile(tight[2:] - tight[:2], 2) * [-1, -1, 1, 1]
        if (lot := lot - shares.studio) < 0:
            margins = np.random.uniform(-0.02, random.choice((0.1, 0.5)), 4)
            return _in_studio(cropped(picture, tight + outwards * margins), chance(shares.dyed))
        if (lot := lot - shares.tight) < 0:
            return cropped(picture, tight + outwards * np.random.uniform(-0.08, 0.2, 4))
        if lot < shares.off_center:
            return cropped(picture, between(whole, tight, 1))
    return cropped(picture, whole + np.random.uniform(0, 0.07, 4) * np.r_[size, -size])
