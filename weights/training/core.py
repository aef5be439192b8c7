"""The C++ core, so that training sees pictures exactly as users' programs do."""

import ctypes
import functools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

LIBRARY = Path(__file__).parents[2] / "build/training/weights/native/rgbd_training.so"

Floats = NDArray[np.float32]


class CoreError(Exception):
    """The core refused its input."""


@functools.cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(LIBRARY))


def call(name: str, *arguments: Any) -> None:
    """Calls a function of weights/native. Arrays go by address, so they must be contiguous."""
    function = getattr(_library(), name)
    function.restype = ctypes.c_char_p
    passed = [np.ctypeslib.as_ctypes(a) if isinstance(a, np.ndarray) else a for a in arguments]
    if message := function(*passed):
        raise CoreError(message.decode())


@dataclass(frozen=True)
class Scene:
    color: NDArray[np.uint8]
    """Height × width × RGBA."""
    nearness: Floats | None
    """Height × width, with 1 nearest."""


@contextmanager
def _created(constructor: str, *arguments: Any) -> Iterator[ctypes.c_void_p]:
    handle = ctypes.c_void_p()
    call(constructor, *arguments, ctypes.byref(handle))
    try:
        yield handle
    finally:
        call("deleteScene", handle)


def _copy(handle: ctypes.c_void_p, has_depth: bool) -> Scene:
    sides = np.zeros(2, np.int32)
    call("measureScene", handle, sides)
    color, nearness = np.empty((*sides, 4), np.uint8), np.empty(tuple(sides), np.float32)
    call("copyScene", handle, color, nearness)
    return Scene(color, nearness if has_depth else None)


@contextmanager
def opened_scene(
    photo: Path, depth: Path | None, longer_side: int = 0
) -> Iterator[ctypes.c_void_p]:
    """The core's scene for a pair of files."""
    arguments: list[Any] = []
    for content in (photo.read_bytes(), depth.read_bytes() if depth else None):
        arguments += [content, ctypes.c_size_t(len(content or b""))]
    try:
        with _created("readScene", *arguments, longer_side) as handle:
            yield handle
    except CoreError as error:
        raise CoreError(f"{photo}: {error}") from None


def read_scene(photo: Path, depth: Path | None, longer_side: int = 0) -> Scene:
    """Decodes a pair of files to the working size, or to at most `longer_side`."""
    with opened_scene(photo, depth, longer_side) as handle:
        return _copy(handle, depth is not None)


@contextmanager
def native_scene(scene: Scene, side: int = 0) -> Iterator[ctypes.c_void_p]:
    """The core's scene for arrays of any size. Nearness may have any scale, and NaN for holes."""
    height, width, _ = scene.color.shape
    color = np.array(scene.color, np.uint8, order="C")
    nearness = None if scene.nearness is None else np.array(scene.nearness, np.float32, order="C")
    with _created("makeScene", color, nearness, width, height, side) as handle:
        yield handle


def prepare(scene: Scene, side: int = 0) -> Scene:
    """Brings an altered scene to the working size or a square, with its depth scaled anew."""
    with native_scene(scene, side) as handle:
        return _copy(handle, scene.nearness is not None)
