"""The core's features and detector, on square RGBA photos."""

import ctypes
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from training import core
from training.core import Floats
from training.edges.network import FEATURES, LANES

Octets = NDArray[np.uint8]


def features(
    color: Octets, nearness: Floats | None, rough: Octets, corners: NDArray[np.int32], side: int
) -> Floats:
    """Window × row of blocks × column × channel, for windows with these left and top corners."""
    count = len(corners)
    windows = np.column_stack([corners, np.full(count, side)]).astype(np.int32, order="C")
    result = np.empty((count, side // 2, side // 2, FEATURES * LANES), np.float32)
    core.call(
        "edgesFeatures", color, nearness, len(color), rough, len(rough), windows, count, result
    )
    return result


class Detector:
    def __init__(self, weights: Path) -> None:
        file = weights.read_bytes()
        self._network = ctypes.c_void_p()
        core.call("openNetwork", file, ctypes.c_size_t(len(file)), ctypes.byref(self._network))

    def __call__(self, color: Octets) -> Floats:
        """The map that `detect` gives."""
        saliency = np.empty(color.shape[:2], np.float32)
        core.call("detectInPhoto", self._network, color, len(color), len(color), saliency)
        return saliency
