"""What each head is shown: views with depth of every quality, and the masks to find in them."""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.pixel_fusion import sensor
from training.pixel_fusion.planes import chance
from training.pixel_fusion.scenes import Square, network_input
from training.semantic_fusion import user
from training.semantic_fusion.cache import View
from training.semantic_fusion.views import FIRST_THING, Kind

SMALLEST_THING = 120
"""In pixels of a view."""
MOST_POINTS = 8
CORRECTED = 0.58
"""The share of answers that the user goes on to correct."""


@dataclass(frozen=True)
class Lesson:
    view: View
    planes: Tensor
    """The network's input."""
    wanted: Tensor
    """One plane from 0 to 1, of the input's size."""
    choice: user.Choice | None = None

    def wanted_mask(self) -> user.Mask:
        return np.asarray(self.wanted[0] > 0.5)


def _square(view: View) -> Square:
    color, nearness, salient = (view.planes[:5] / 255).split([3, 1, 1])
    return Square(color, nearness if nearness.any() else None, salient)


def _varied_depth(view: View, square: Square, draw: Callable[[], View]) -> Tensor | None:
    # Depth invented from a few of a scene's things would give away which those are.
    invented = 0.12 if view.source.kind == Kind.THINGS else 0.6
    if not chance(invented if square.nearness is None else 0.85):
        return None
    return sensor.varied(square, lambda: _square(draw()))


def things_in(view: View) -> list[Tensor]:
    numbers = view.planes[5:6]
    areas = np.bincount(numbers.numpy().ravel())
    return [numbers == n for n in range(FIRST_THING, len(areas)) if areas[n] >= SMALLEST_THING]


def plain_lesson(view: View) -> Lesson:
    square = _square(view)
    return Lesson(view, network_input(square.color, square.nearness), square.mask)


class SalientLessons:
    """Batches, each of one size."""

    WEIGHTS: Mapping[Kind, float] = {Kind.SALIENT: 1, Kind.GROUPS: 1}
    """The chance that a view of each kind is dealt in a pass."""

    def __init__(self, views: Sequence[View]) -> None:
        self.views = [view for view in views if view.source.kind in self.WEIGHTS]
        self.decks: dict[int, list[View]] = defaultdict(list)
        totals: dict[int, float] = defaultdict(float)
        for view in self.views:
            totals[view.planes.shape[-1]] += self.WEIGHTS[view.source.kind]
        if not totals:
            raise SystemExit("None of these folders can teach this head.")
        self.sides, self.cumulative = list(totals), list(itertools.accumulate(totals.values()))

    def batch(self, size: int) -> list[Lesson]:
        side = random.choices(self.sides, cum_weights=self.cumulative)[0]
        return [self.lesson(side) for _ in range(size)]

    def deal(self, side: int) -> View:
        deck = self.decks[side]
        while not deck:
            fitting = (view for view in self.views if view.planes.shape[-1] == side)
            deck += [view for view in fitting if chance(self.WEIGHTS[view.source.kind])]
            random.shuffle(deck)
        return deck.pop()

    def show(self, view: View, wanted: Tensor) -> Lesson:
        square = _square(view)
        nearness = _varied_depth(view, square, lambda: random.choice(self.views))
        return Lesson(view, network_input(square.color, nearness), wanted)

    def lesson(self, side: int) -> Lesson:
        view = self.deal(side)
        return self.show(view, view.planes[4:5] / 255)

    def review(self, lessons: list[Lesson], logits: Tensor) -> None:
        """Sees the head's answers."""


class ChosenLessons(SalientLessons):
    """Each answer may come back with a correcting click, so corrections cost no extra pass."""

    WEIGHTS: Mapping[Kind, float] = {
        Kind.SALIENT: 0.12,
        Kind.GROUPS: 1,
        Kind.THINGS: 1,
        Kind.TWINS: 0.7,
    }
    WAITING = 200
    """Corrections wait among this many others, so that the head has forgotten the picture."""

    def __init__(self, views: Sequence[View]) -> None:
        super().__init__([view for view in views if view.planes[5].max() >= FIRST_THING])
        self.corrections: dict[int, list[Lesson]] = defaultdict(list)

    def lesson(self, side: int) -> Lesson:
        waiting = self.corrections[side]
        if chance(len(waiting) / self.WAITING):
            return waiting.pop(random.randrange(len(waiting)))
        view = self.deal(side)
        thing = random.choice(things_in(view) or [view.planes[5:6] >= FIRST_THING])
        lesson = self.show(view, thing.float())
        return replace(lesson, choice=user.begin(lesson.wanted_mask()))

    def review(self, lessons: list[Lesson], logits: Tensor) -> None:
        side = lessons[0].planes.shape[-1]
        answers = functional.interpolate(logits, side, mode="bilinear") > 0
        for lesson, shown in zip(lessons, answers[:, 0].numpy(), strict=True):
            choice = lesson.choice or user.Choice()
            if len(choice.points) >= MOST_POINTS or not chance(CORRECTED - 0.2 * bool(choice.box)):
                continue
            if not choice.box and chance(0.08) and (things := things_in(lesson.view)):
                # The user wants a second object as well.
                other = random.choice(things)
                lesson = replace(lesson, wanted=torch.maximum(lesson.wanted, other.float()))
                choice = user.click(choice, other[0].numpy(), np.zeros_like(shown), careful=False)
            else:
                choice = user.click(choice, lesson.wanted_mask(), shown, careful=chance(0.4))
            self.corrections[side].append(replace(lesson, choice=choice))
