"""An endless stream of augmented batches from folders of pictures."""

import functools
import random
import zlib
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset

from training import core, folder
from training.device import DEVICE
from training.pixel_fusion.augment import augment
from training.pixel_fusion.scenes import Picture, read_mask, read_picture

# A decoded picture takes about a megabyte.
LARGEST_FOLDER_IN_MEMORY = 1000


@functools.cache
def _packed_mask(example: folder.Example, height: int, width: int) -> bytes:
    return zlib.compress(read_mask(example, height, width).tobytes(), 1)


def _read_again(example: folder.Example, longer_side: int) -> Picture:
    """Keeps only the mask, which is the slower to read and packs small."""
    scene = core.read_scene(example.photo, example.depth, longer_side)
    shape = scene.color.shape[:2]
    mask = np.frombuffer(zlib.decompress(_packed_mask(example, *shape)), np.uint8)
    return Picture(scene, mask.reshape(shape))


def _pictures(examples: Sequence[folder.Example], longer_side: int) -> Iterator[Picture]:
    is_small = len(examples) <= LARGEST_FOLDER_IN_MEMORY
    read = functools.cache(read_picture) if is_small else _read_again
    while True:
        for example in random.sample(examples, len(examples)):
            yield read(example, longer_side)


class _Inputs(IterableDataset[tuple[Tensor, Tensor]]):
    def __init__(
        self, folders: list[list[folder.Example]], shares: list[float] | None, side: int
    ) -> None:
        self.folders, self.shares, self.side = folders, shares, side

    def __iter__(self) -> Iterator[tuple[Tensor, Tensor]]:
        # Large enough that a part of the picture still fills the input.
        sources = [_pictures(examples, self.side * 25 // 16) for examples in self.folders]
        while True:
            yield augment(lambda: next(random.choices(sources, self.shares)[0]), self.side)


def batches(
    folders: list[list[folder.Example]], shares: list[float] | None, side: int, size: int
) -> Iterator[tuple[Tensor, Tensor]]:
    """Inputs and masks. With a GPU, the processor's cores all prepare them."""
    workers = 0 if DEVICE.type == "cpu" else torch.get_num_threads()
    return iter(DataLoader(_Inputs(folders, shares, side), size, num_workers=workers))
