"""OpenCV's operations, on square float pictures."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from training.core import Floats
from training.edges.native import Octets

RANDOM = np.random.default_rng()


def seed(value: int) -> None:
    RANDOM.bit_generator.state = np.random.default_rng(value).bit_generator.state


def uniform(low: float, high: float, power: float = 1) -> float:
    """A power above 1 favours the low end."""
    return float(low + (high - low) * RANDOM.random() ** power)


def chance(probability: float) -> bool:
    return RANDOM.random() < probability


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)


def from_octets(values: ArrayLike) -> Floats:
    return floats(values) * np.float32(1 / 255)


def to_octets(values: Floats) -> Octets:
    return np.asarray(cv2.convertScaleAbs(np.maximum(values, 0), alpha=255), np.uint8)


def blur(values: Floats, sigma: float) -> Floats:
    return floats(cv2.GaussianBlur(values, (2 * round(2.5 * sigma) + 1,) * 2, sigma))


def resize(values: Floats, side: int) -> Floats:
    method = cv2.INTER_AREA if side < len(values) else cv2.INTER_LINEAR
    return floats(cv2.resize(values, (side, side), interpolation=method))


def waves(side: int, cells: int) -> Floats:
    """Smooth noise with a deviation of about 1."""
    noise = RANDOM.standard_normal((cells, cells), np.float32)
    return floats(cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC))


def harden(values: Floats, gain: float, threshold: float = 0.5) -> Floats:
    return floats(np.clip((values - threshold) * gain + 0.5, 0, 1))


def mix(back: Floats, front: Floats, alpha: Floats) -> Floats:
    return floats(cv2.blendLinear(front, back, alpha, 1 - alpha))


def outline(alpha: Floats) -> Floats:
    """The x and y of pixels at which alpha changes, or else of the middle."""
    steps = cv2.morphologyEx(alpha, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    points = cv2.findNonZero((steps > 0.08).view(np.uint8))
    return floats([[len(alpha) / 2] * 2] if points is None else points).reshape(-1, 2)
