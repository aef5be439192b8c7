"""Trains the edges networks from scratch, on a folder of RGB/ and GT/."""

import argparse
import statistics
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image, ImageOps

from training import folder
from training.command import claim_output, require_positive, run
from training.edges import planes, scenes
from training.edges.fit import fit
from training.edges.lessons import Lesson, coarse_lessons, fine_lessons
from training.edges.native import Detector, Octets
from training.edges.network import COARSE_SIDE, INPUTS, Edges, Redrawer
from training.edges.planes import RANDOM, chance, from_octets, resize, to_octets
from training.edges.scenes import Scene
from training.export import export

DETECTOR = Path(__file__).parents[2] / "pixel-fusion.safetensors"
SAVE_EVERY = 250
LONGEST_SIDE = 512
# A map that overlaps the truth by less has another object, which no edge can mend.
LEAST_OVERLAP = 0.6


def make_scenes(root: Path, count: int) -> tuple[list[Scene], list[Scene]]:
    """So many composites, and so many real pictures."""
    examples = folder.list_examples(root, needs_depth=False)
    detect = Detector(DETECTOR)

    def draw() -> tuple[Octets, Octets]:
        example = examples[RANDOM.integers(len(examples))]
        with Image.open(example.photo) as file:
            photo = ImageOps.exif_transpose(file).convert("RGB")
        photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        return np.array(photo), to_octets(folder.read_mask(example.mask, photo.height, photo.width))

    def detected(scene: Scene) -> Scene:
        found, truth = (
            resize(a, COARSE_SIDE) for a in (detect(scene.color), from_octets(scene.alpha))
        )
        if np.minimum(found, truth).sum() > LEAST_OVERLAP * np.maximum(found, truth).sum():
            scene.detected = to_octets(found)
        return scene

    composites = [detected(scenes.composite(draw)) for _ in range(count)]
    return composites, [detected(scenes.real(draw)) for _ in range(count)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new .safetensors file")
    parser.add_argument(
        "--scenes", type=int, default=1500, help="of each kind; a pair takes 2.7 MB"
    )
    parser.add_argument("--steps", type=int, default=14_000, help="for each network")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    require_positive(parser, arguments, "scenes", "steps")
    claim_output(parser, arguments.output)
    return arguments


def main() -> None:
    arguments = parse_arguments()
    cv2.setNumThreads(1)
    planes.seed(arguments.seed)
    torch.manual_seed(arguments.seed)
    composites, reals = make_scenes(arguments.folder, arguments.scenes)
    edges = Edges()

    def scene(real_share: float) -> Scene:
        return (reals if chance(real_share) else composites)[int(RANDOM.integers(arguments.scenes))]

    def train(network: Redrawer, teach: Callable[[], list[Lesson]], batch: int) -> None:
        losses: list[float] = []
        for loss in fit(network, teach, batch, arguments.steps):
            losses.append(loss)
            if len(losses) % SAVE_EVERY == 0 or len(losses) == arguments.steps:
                export(edges, "edges", INPUTS, arguments.output)
                recent = statistics.fmean(losses[-SAVE_EVERY:])
                print(f"step {len(losses)}: loss {recent:.4f}", flush=True)

    train(edges.mender, lambda: coarse_lessons(scene(0.3)), batch=8)
    # Masks of real pictures are a pixel or two off, which matters more in detail.
    train(edges.detailer, lambda: fine_lessons(scene(0.12), edges.mender), batch=32)


if __name__ == "__main__":
    run(main)
