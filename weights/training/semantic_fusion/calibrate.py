"""Fits the weights of `confidence` on held-out pictures, and prints them for the C++ core."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training import core
from training.command import run, seed_all
from training.pixel_fusion import network as pixel_fusion
from training.semantic_fusion import fit, network, sources
from training.semantic_fusion.cache import Cache, View
from training.semantic_fusion.lessons import ChosenLessons, plain_lesson
from training.semantic_fusion.views import Kind

SCENE = (240, 320)
DOUBTS = 8
RIDGE = 2e-4

Case = tuple[Tensor, Tensor]
"""A map's doubts, and its true overlap."""


def _in_scene(planes: Tensor) -> Tensor:
    return functional.interpolate(planes.float().cpu(), SCENE, mode="bilinear").contiguous()


def _case(wanted: Tensor, logits: Tensor, second: Tensor | None = None) -> Case:
    shown, truth = _in_scene(logits).sigmoid(), _in_scene(wanted[None]) > 0.5
    other = None if second is None else _in_scene(second).sigmoid().numpy()
    doubts = np.empty(DOUBTS, np.float32)
    core.call("readMapDoubts", shown.numpy(), other, *reversed(SCENE), doubts)
    found = shown > 0.5
    return torch.from_numpy(doubts), ((found & truth).sum() + 1) / ((found | truth).sum() + 1)


@torch.no_grad()
def gather_cases(views: list[View], weights: Path) -> dict[str, list[Case]]:
    fusion, (default, side) = network.load(weights), pixel_fusion.load(pixel_fusion.SHIPPED)
    cases: dict[str, list[Case]] = {"pixel-fusion": [], "unasked": [], "chosen": []}
    for lesson in (plain_lesson(view) for view in views if view.source.kind == Kind.SALIENT):
        planes, tokens = lesson.planes[None], lesson.view.tokens().permute(2, 0, 1)[None]
        smaller = functional.interpolate(planes, side, mode="bilinear", antialias=True)
        cases["pixel-fusion"].append(_case(lesson.wanted, default(smaller)))
        cases["unasked"].append(_case(lesson.wanted, *fusion.detect(planes, tokens)))

    lessons = ChosenLessons(views)
    for _ in range(len(lessons.views)):
        batch = lessons.batch(1)
        logits, _ = fit.answer(fusion.chosen, fusion.pixels, batch)
        lessons.review(batch, logits)
        cases["chosen"].append(_case(batch[0].wanted, logits))
    return cases


def regress(doubts: Tensor, overlaps: Tensor) -> Tensor:
    """Logistic regression by Newton's method. The first weight is the constant, and is free."""
    weights, ridge = torch.zeros(doubts.shape[1]), torch.full(doubts.shape[1:], RIDGE)
    ridge[0] = 0
    for _ in range(25):
        expected = (doubts @ weights).sigmoid()
        slope = doubts.T @ (expected - overlaps) / len(doubts) + ridge * weights
        curvature = doubts.T * expected * (1 - expected) @ doubts / len(doubts) + ridge.diag()
        weights -= torch.linalg.solve(curvature, slope)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sources.add_arguments(parser)
    parser.add_argument("--weights", type=Path, default=network.SHIPPED)
    arguments = parser.parse_args()
    cache = Cache(arguments.work / "views")
    views = [v for source in sources.read(parser, arguments) for v in cache.held_out_views(source)]
    seed_all(0)
    for name, cases in gather_cases(views, arguments.weights).items():
        doubts, overlaps = map(torch.stack, zip(*cases, strict=True))
        weights = regress(doubts, overlaps)
        error = ((doubts @ weights).sigmoid() - overlaps).abs().mean()
        numbers = ", ".join(f"{weight:.3f}f" for weight in weights)
        print(f"{name}: {{{numbers}}}, mean error {error:.3f} on {len(cases)} maps")


if __name__ == "__main__":
    run(main)
