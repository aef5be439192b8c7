"""Windows of features with their true alpha, as each network will meet them."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
import torch

from training.core import Floats
from training.edges import native
from training.edges.native import Octets
from training.edges.network import COARSE_SIDE, TILE_SIDE, Redrawer
from training.edges.planes import (
    RANDOM,
    blur,
    chance,
    floats,
    from_octets,
    harden,
    outline,
    resize,
    to_octets,
    uniform,
    waves,
)
from training.edges.scenes import Scene

COARSE_WINDOW = 112

Lesson = tuple[Floats, Floats]


@dataclass
class _View:
    color: Octets
    alpha: Floats
    nearness: Floats | None
    detected: Floats | None


def _views(scene: Scene) -> Callable[[int], _View]:
    """The scene at any side, in one random way of mirroring it."""
    flip, is_transposed = int(RANDOM.integers(-1, 3)), chance(0.5)

    def show(picture: cv2.typing.MatLike, side: int) -> cv2.typing.MatLike:
        method = cv2.INTER_AREA if len(picture) > 1.5 * side else cv2.INTER_LINEAR
        picture = cv2.resize(picture, (side, side), interpolation=method)
        picture = cv2.flip(picture, flip) if flip < 2 else picture
        return cv2.transpose(picture) if is_transposed else picture

    return lambda side: _View(
        np.asarray(show(scene.color, side), np.uint8),
        from_octets(show(scene.alpha, side)),
        None if scene.nearness is None else floats(show(floats(scene.nearness), side)),
        None if scene.detected is None else from_octets(show(scene.detected, COARSE_SIDE)),
    )


def _shaken(alpha: Floats, pixels: float, cells: int) -> Floats:
    side = len(alpha)
    places = np.arange(side, dtype=np.float32)
    xs, ys = (at + pixels * waves(side, cells) for at in (places, places[:, None]))
    return floats(cv2.remap(alpha, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))


def _guessed(alpha: Floats) -> Floats:
    """As a detector errs: a little off, taking in the gaps, or losing what is thin."""
    small = resize(_shaken(alpha, uniform(0, 3, 1.5), int(uniform(6, 20))), int(uniform(60, 150)))
    if chance(0.7):
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * int(uniform(1, 6, 2)) + 1,) * 2)
        operation = cv2.MORPH_CLOSE if chance(0.7) else cv2.MORPH_OPEN
        small = floats(cv2.morphologyEx(small, operation, disc))
    small = resize(blur(small, uniform(0.3, 1.5)), COARSE_SIDE)
    return harden(small, uniform(2, 7), uniform(0.3, 0.7))


def _rough(view: _View) -> Floats:
    """What a user may pass to `cutout`: a true mask of any size, or a detector's map."""
    if chance(0.27):
        return resize(resize(view.alpha, int(COARSE_SIDE / uniform(1, 4.5))), COARSE_SIDE)
    return view.detected if view.detected is not None and chance(0.7) else _guessed(view.alpha)


def _cut(view: _View, rough: Floats, count: int, side: int) -> list[Lesson]:
    middles = RANDOM.choice(outline(rough), count) * len(view.alpha) / len(rough)
    corners = middles + side * RANDOM.uniform(-0.9, -0.1, (count, 2))
    corners = np.clip(corners, 0, len(view.alpha) - side).astype(np.int32)
    features = native.features(view.color, view.nearness, to_octets(rough), corners, side)
    truths = (view.alpha[y : y + side, x : x + side].copy() for x, y in corners)
    return [(window.copy(), truth) for window, truth in zip(features, truths, strict=True)]


def coarse_lessons(scene: Scene) -> list[Lesson]:
    view = _views(scene)(COARSE_SIDE)
    return _cut(view, _rough(view), 3, COARSE_WINDOW)


@torch.no_grad()
def _mended(view: _View, mender: Redrawer) -> Floats:
    whole = np.zeros((1, 2), np.int32)
    rough = to_octets(_rough(view))
    features = native.features(view.color, view.nearness, rough, whole, COARSE_SIDE)
    return harden(mender.alpha(torch.from_numpy(features))[0].numpy(), 1.04)


def fine_lessons(scene: Scene, mender: Redrawer) -> list[Lesson]:
    """After the coarse network, or, as in a large photo, after a step that was nearly right."""
    at = _views(scene)
    full = len(scene.alpha)
    view = at(full if chance(0.7) else int(uniform(COARSE_SIDE, full)))
    if chance(0.55):
        rough = _mended(at(COARSE_SIDE), mender)
    else:
        rough = resize(view.alpha, len(view.alpha) // 2)
        rough = blur(_shaken(rough, uniform(0.1, 0.9), int(uniform(20, 70))), uniform(0.3, 1.3))
        rough = harden(rough, uniform(1.04, 1.7, 2), uniform(0.47, 0.53))
    return _cut(view, rough, 48, TILE_SIDE)
