"""Runs a head on lessons: to train it, and to score it on held-out pictures."""

import copy
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from pytorch_optimizer import Muon
from torch import Tensor, nn
from torch.nn import functional

from training.device import DEVICE, fast_arithmetic
from training.pixel_fusion.network import PixelFusion
from training.pixel_fusion.optimize import mask_loss
from training.semantic_fusion import user
from training.semantic_fusion.cache import View
from training.semantic_fusion.lessons import Lesson, SalientLessons, plain_lesson, things_in
from training.semantic_fusion.network import Head, HintedHead
from training.semantic_fusion.views import Kind

BATCH = 12
MATRIX_RATE = 0.012
OTHER_RATE = 2.5e-3
WARM_UP_STEPS = 40
AVERAGED_STEPS = 250
TOKEN_DROPOUT = 0.1
# Tokens usually tell enough, so a head learns to use depth only by sometimes going without them.
BLINDED_WITH_DEPTH = 0.1


def _planes(items: Sequence[Tensor]) -> Tensor:
    """From height × width × channels."""
    return torch.stack(list(items)).to(DEVICE).permute(0, 3, 1, 2)


def answer(head: Head, pixels: PixelFusion, lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
    """The head's logits, and its sketch."""
    tokens = [lesson.view.tokens() for lesson in lessons]
    planes = _planes([lesson.planes.permute(1, 2, 0) for lesson in lessons])
    shown = _planes(tokens)
    if head.training:
        has_depth = planes[:, 4:, :1, :1]
        is_blinded = torch.rand_like(has_depth) < BLINDED_WITH_DEPTH * has_depth
        shown = functional.dropout2d(shown, TOKEN_DROPOUT) * ~is_blinded
    with fast_arithmetic():
        levels = head.gather(planes, shown, pixels.encode(planes))
        if isinstance(head, HintedHead):
            choices = [lesson.choice or user.Choice() for lesson in lessons]
            marks, likeness = zip(*map(user.hint_planes, choices, tokens), strict=True)
            levels = head.add_hints(levels, _planes(marks), _planes(likeness))
        logits, sketch = head.decode(levels)
    return logits.float(), sketch.float()


def _optimizer(head: Head) -> torch.optim.Optimizer:
    """Muon (Jordan et al., 2024) for the matrices, and Adam for the rest."""
    groups = defaultdict(list)
    for parameter in head.parameters():
        is_matrix = parameter.dim() > 1 and min(parameter.shape[:2]) >= 16
        groups[is_matrix].append(parameter)
    matrices = {"params": groups[True], "use_muon": True, "lr": MATRIX_RATE, "weight_decay": 0.05}
    others = {"params": groups[False], "use_muon": False, "lr": OTHER_RATE, "betas": (0.9, 0.99)}
    optimizer: torch.optim.Optimizer = Muon([matrices, others])
    return optimizer


def train(
    head: Head, pixels: PixelFusion, lessons: SalientLessons, progress: Iterator[float]
) -> Iterator[float]:
    """Takes one step for each value of `progress`, which rises from 0 to 1, and yields its loss.

    A copy learns, and `head` follows it as a running average.
    """
    learner = copy.deepcopy(head).train()
    optimizer = _optimizer(learner)
    rates = [group["lr"] for group in optimizer.param_groups]
    for step, done in enumerate(progress):
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min((step + 1) / WARM_UP_STEPS, 1 - done)
        batch = lessons.batch(BATCH)
        logits, sketch = answer(learner, pixels, batch)
        masks = functional.avg_pool2d(torch.stack([lesson.wanted for lesson in batch]), 2).to(
            DEVICE
        )
        loss = mask_loss(logits, masks) + 0.3 * mask_loss(sketch, functional.avg_pool2d(masks, 4))
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(learner.parameters(), 2.0)
        optimizer.step()
        lessons.review(batch, logits.detach().cpu())

        with torch.no_grad():
            for kept, live in zip(head.parameters(), learner.parameters(), strict=True):
                kept.lerp_(live, max(1 / AVERAGED_STEPS, 8 / (step + 8)))
        yield loss.item()


@torch.no_grad()
def score(head: Head, pixels: PixelFusion, views: Sequence[View]) -> dict[str, float]:
    """Mean overlaps with the wanted masks, for each folder and each way of asking."""
    overlaps = defaultdict(list)

    def attempt(lesson: Lesson, way: str) -> user.Mask:
        logits, wanted = answer(head, pixels, [lesson])[0], lesson.wanted_mask()
        shown = np.asarray(
            functional.interpolate(logits, len(wanted), mode="bilinear").cpu()[0, 0] > 0
        )
        overlap = ((shown & wanted).sum() + 1) / ((shown | wanted).sum() + 1)
        overlaps[f"{lesson.view.source.root.name} {way}"].append(overlap)
        return shown

    for view in views:
        if not isinstance(head, HintedHead):
            if view.source.kind != Kind.THINGS:
                attempt(plain_lesson(view), "unasked")
        elif view.source.kind == Kind.THINGS and (things := things_in(view)):
            lesson = replace(plain_lesson(view), wanted=things[len(things) // 2].float())
            wanted, choice = lesson.wanted_mask(), user.Choice()
            attempt(replace(lesson, choice=user.draw_box(wanted, careful=True)), "box")
            shown = np.zeros_like(wanted)
            for count in (1, 2, 3):
                choice = user.click(choice, wanted, shown, careful=True)
                shown = attempt(replace(lesson, choice=choice), f"click {count}")
    return {name: statistics.fmean(values) for name, values in overlaps.items()}
