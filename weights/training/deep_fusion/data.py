"""Training regions. Only their means are kept; feature planes are made batch by batch."""

import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import torch
from numpy.typing import NDArray

from training import core
from training.deep_fusion.forms import Form, Picture
from training.folder import Example, read_mask

SIDE = 32
REGIONS = SIDE * SIDE
MEANS = 7
PLANES = 6


@dataclass(frozen=True)
class RegionSet:
    means: core.Floats
    """Pictures × MEANS × REGIONS."""
    shares: core.Floats
    """Pictures × REGIONS: how much of each region is salient."""

    def planes(self, indices: NDArray[np.int64]) -> torch.Tensor:
        """The network's input for regions that are numbered through all pictures."""
        pictures, regions = np.divmod(indices, REGIONS)
        planes = torch.empty(len(indices), PLANES, SIDE, SIDE)
        core.call("writeFeatureBatch", self.means, pictures, regions, len(indices), planes.numpy())
        return planes


def join(sets: Sequence[RegionSet]) -> RegionSet:
    return RegionSet(
        np.concatenate([part.means for part in sets]),
        np.concatenate([part.shares for part in sets]),
    )


def _describe(picture: Picture) -> RegionSet:
    means, shares = np.empty((1, MEANS, REGIONS), np.float32), np.empty((1, REGIONS), np.float32)
    height, width = picture.mask.shape
    with core.native_scene(picture.scene) as scene:
        core.call("describeFineRegions", scene, picture.mask.copy(), width, height, means, shares)
    return RegionSet(means, shares)


def _describe_copies(example: Example, form: Form, copies: int, seed: int) -> RegionSet:
    random.seed(seed)
    torch.default_generator.manual_seed(seed)
    scene = core.read_scene(example.photo, example.depth)
    original = Picture(scene, read_mask(example.mask, *scene.color.shape[:2]))
    return join([_describe(form(original)) for _ in range(copies)])


def make_regions(
    examples: Sequence[Example], form: Form, copies: int, generator: np.random.Generator
) -> RegionSet:
    """Cuts `copies` altered forms of each picture into regions."""
    seeds = generator.integers(2**32, size=len(examples)).tolist()
    workers = torch.get_num_threads()
    with ProcessPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        jobs = pool.map(
            _describe_copies, examples, repeat(form), repeat(copies), seeds, chunksize=8
        )
        return join(list(jobs))
