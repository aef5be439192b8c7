"""What the commands for the colour-only methods, s-cnn and legs, have in common."""

import argparse
import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from training import core
from training.command import claim_output, require_positive, seed_all
from training.folder import Example, list_examples, read_mask


@dataclass(frozen=True)
class Job:
    examples: list[Example]
    chances: NDArray[np.float64]
    """Of each example being drawn."""
    steps: int
    output: Path
    random: np.random.Generator

    def draw(self, count: int) -> NDArray[np.int64]:
        """The numbers of some examples."""
        return self.random.choice(len(self.examples), count, p=self.chances)

    def scenes(self) -> Iterator[tuple[ctypes.c_void_p, core.Floats]]:
        """Each example's scene in the core, which lasts until the next, and its mask."""
        sides = np.zeros(2, np.int32)
        for example in self.examples:
            with core.opened_scene(example.photo, None) as scene:
                core.call("measureScene", scene, sides)
                yield scene, read_mask(example.mask, *sides.tolist())


def start(description: str | None, steps: int) -> Job:
    """Reads the command line. A folder's share of the draws goes with the root of its size."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new .safetensors file")
    parser.add_argument("--steps", type=int, default=steps, help="for each network")
    parser.add_argument("--pictures", type=int, default=8000, help="the most from each folder")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    claim_output(parser, arguments.output)
    require_positive(parser, arguments, "steps", "pictures")

    random = seed_all(arguments.seed)
    examples: list[Example] = []
    weights: list[float] = []
    for folder in arguments.folders:
        found = list_examples(folder, needs_depth=False)
        chosen = random.permutation(len(found))[: arguments.pictures]
        examples += [found[index] for index in chosen]
        weights += [len(chosen) ** -0.5] * len(chosen)
    chances = np.divide(weights, sum(weights))
    return Job(examples, chances, arguments.steps, arguments.output, random)
