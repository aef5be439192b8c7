"""Pictures to learn from: real ones with their masks, and composites, whose alpha is exact."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from training.core import Floats
from training.edges import shapes
from training.edges.native import Octets
from training.edges.network import COARSE_SIDE
from training.edges.planes import (
    RANDOM,
    blur,
    chance,
    floats,
    from_octets,
    harden,
    mix,
    resize,
    to_octets,
    uniform,
    waves,
)

COMPOSITE_SIDE = 2 * COARSE_SIDE
REAL_SIDE = 384

Draw = Callable[[], tuple[Octets, Octets]]
"""Gives some RGB photo and its mask."""


@dataclass
class Scene:
    color: Octets
    """RGBA, and square."""
    alpha: Octets
    nearness: NDArray[np.float16] | None = None
    detected: Octets | None = None
    """A detector's map at the coarse size, if it found the right object."""


def _opaque(photo: Octets) -> Octets:
    return np.asarray(cv2.cvtColor(photo, cv2.COLOR_RGB2RGBA), np.uint8)


def real(draw: Draw) -> Scene:
    """Cropped and recoloured, so that a detector that has learned the photo still errs."""
    photo, mask = draw()
    top, left, bottom, right = (int(uniform(0, 0.2, 2) * side) for side in 2 * mask.shape)
    part = np.s_[top : len(mask) - bottom, left : mask.shape[1] - right]
    size = (REAL_SIDE, REAL_SIDE)
    color, alpha = (np.asarray(cv2.resize(p[part], size), np.uint8) for p in (photo, mask))
    return Scene(_opaque(color[..., RANDOM.permutation(3)]), alpha)


def _place(picture: Octets, turn: NDArray[np.float64], border: int) -> Floats:
    size = (COMPOSITE_SIDE, COMPOSITE_SIDE)
    return from_octets(cv2.warpAffine(picture, turn, size, None, cv2.INTER_LINEAR, border))


def _turn(middle: tuple[float, float], degrees: float, zoom: float) -> NDArray[np.float64]:
    turn = np.array(cv2.getRotationMatrix2D(middle, uniform(-degrees, degrees), zoom), np.float64)
    turn[:, 2] += COMPOSITE_SIDE / 2 - np.array(middle) + RANDOM.normal(0, 30, 2)
    return turn


def _spread(color: Floats, alpha: Floats) -> Floats:
    """The object's colours, carried on past its edge."""
    small = COMPOSITE_SIDE // 6
    weight = resize(alpha, small)[..., None] ** 8
    sums = floats(np.dstack([resize(color, small) * weight, weight]))
    sums = blur(sums, 1) + 1e-3 * blur(sums, 5) + 1e-6 * sums.mean((0, 1))
    return resize(floats(sums[..., :3] / (sums[..., 3:] + 1e-12)), COMPOSITE_SIDE)


def _scaled(color: Floats, gain: Floats) -> Floats:
    return floats(cv2.multiply(color, cv2.merge([gain] * 3)))


def _subject(draw: Draw) -> tuple[Floats, Floats, Floats]:
    """Its colour, its alpha, and the part of that which a depth camera would see."""
    photo, mask = draw()
    x, y, width, height = cv2.boundingRect(mask)
    zoom = min(2.6, uniform(0.5, 1.1) * COMPOSITE_SIDE / max(width, height, 1))
    turn = _turn((x + width / 2, y + height / 2), 25, zoom)
    # The outline is drawn a little inside the mask, where no old background is left.
    body = harden(blur(_place(mask, turn, cv2.BORDER_CONSTANT), 1.5 * zoom), 6 * zoom, 0.8)
    color = _place(photo, turn, cv2.BORDER_REFLECT)
    spread = _spread(color, body)
    color = mix(spread, color, body)
    if chance(0.35):
        body = body * (1 - shapes.gaps(body))

    def some_color() -> Floats:
        own = spread[tuple(RANDOM.integers(COMPOSITE_SIDE, size=2))]
        return floats(own if chance(0.5) else RANDOM.random(3) ** 1.5 * uniform(0.2, 1))

    if chance(0.3):
        paint, cover = shapes.parts(body, some_color())
        body = body + cover - body * cover
        color = mix(color, paint, cover / (body + 1e-4))
        spread = _spread(color, body)
    alpha = body
    if chance(0.6):
        cover, shade = shapes.hair(body)
        if chance(0.3):
            spread = floats(0.2 * spread + 0.8 * some_color())
        alpha = body + cover - body * cover
        color = mix(color, _scaled(spread, shade), cover / (alpha + 1e-4))
    # A rim is often lit, or in shade.
    rim = resize(1 - blur(resize(alpha, COARSE_SIDE), uniform(0.7, 3)), COMPOSITE_SIDE)
    grain = uniform(0, 0.12, 2) * waves(COMPOSITE_SIDE, int(uniform(100, 400)))
    light = uniform(0, 0.5) * rim * waves(COMPOSITE_SIDE, 4) + grain
    return floats(np.clip(_scaled(color, 1 + light), 0, 1)), alpha, body


def _background(draw: Draw, front: Floats, alpha: Floats) -> Floats:
    if chance(0.1):
        corners = RANDOM.normal(uniform(0.1, 1, 0.4) + RANDOM.normal(0, 0.05, 3), 0.03, (2, 2, 3))
        back = resize(floats(corners), COMPOSITE_SIDE)
    else:
        photo, mask = min(draw(), draw(), key=lambda pair: float(pair[1].mean()))
        middle = uniform(0, mask.shape[1]), uniform(0, len(mask))
        back = _place(photo, _turn(middle, 180, uniform(0.9, 3, 2)), cv2.BORDER_REFLECT)
        back = blur(back, uniform(0.6, 3, 2)) if chance(0.4) else back
    if chance(0.2):
        object_mean = cv2.mean(front, (alpha > 0.5).view(np.uint8))
        back = floats(cv2.add(back, uniform(0.5, 1) * (np.array(object_mean) - cv2.mean(back))))
    if chance(0.3):
        shade = np.roll(blur(resize(alpha, 96), uniform(0.6, 4)), RANDOM.integers(-4, 5, 2), (0, 1))
        back = _scaled(back, 1 - uniform(0.1, 0.7) * resize(shade, COMPOSITE_SIDE))
    return floats(np.clip(back, 0, 1))


def _nearness(body: Floats) -> Floats:
    """The object stands on a floor, so that there is no step at its foot."""
    rows = np.linspace(0, 1, COMPOSITE_SIDE, dtype=np.float32)[:, None]
    foot = rows[np.flatnonzero(body.max(1) > 0.5).max(initial=0), 0] + uniform(0, 0.3, 3)
    clutter = uniform(0, 0.25) * (waves(COMPOSITE_SIDE, 6) > 0.7)
    back = np.maximum(rows, uniform(0, 0.5) * foot) + clutter * (rows < foot - 0.3)
    bulge = resize(blur(resize(body, 96), 3), COMPOSITE_SIDE)
    front = np.maximum(foot + 0.1 * (bulge - 0.5) + 0.03 * waves(COMPOSITE_SIDE, 5), back)
    seen = np.roll(body, RANDOM.integers(-1, 2, 2) * chance(0.2), (0, 1)) > uniform(0.3, 0.7)
    return floats(np.where(seen, front, back))


def _photograph(front: Floats, back: Floats, alpha: Floats) -> tuple[Octets, Floats]:
    """Light mixes before a camera's gamma, which squaring nearly undoes."""
    is_linear = chance(0.6)
    front, back = (front * front, back * back) if is_linear else (front, back)
    softness = uniform(0.35, 2.2, 3)
    lit, alpha = blur(_scaled(front, alpha), softness), blur(alpha, softness)
    color = np.maximum(lit + _scaled(back, 1 - alpha), 0)
    color = np.sqrt(color) if is_linear else color
    if chance(0.25):
        color += uniform(0.2, 1) * (color - blur(color, 1))
    noise = RANDOM.standard_normal((COMPOSITE_SIDE // 4, COMPOSITE_SIDE // 4, 3), np.float32)
    photo = to_octets(color + np.tile(noise * uniform(0, 0.02, 2), (4, 4, 1)))
    if chance(0.5):
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(uniform(70, 97))]
        photo = np.asarray(cv2.imdecode(cv2.imencode(".jpg", photo, quality)[1], cv2.IMREAD_COLOR))
    return photo, alpha


def composite(draw: Draw) -> Scene:
    front, alpha, body = _subject(draw)
    back = _background(draw, front, alpha)
    nearness = _nearness(body).astype(np.float16) if chance(0.15) else None
    if nearness is not None and chance(0.4):
        # Only depth shows an object that has its background's pattern.
        front = floats(np.rot90(back)) * uniform(0.8, 1)
    photo, alpha = _photograph(front, back, alpha)
    return Scene(_opaque(photo), to_octets(alpha), nearness)
