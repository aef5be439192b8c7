"""The loss and the training loop."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.device import DEVICE, fast_arithmetic
from training.pixel_fusion.learner import Learner
from training.pixel_fusion.network import PixelFusion

WARM_UP = 0.03
AVERAGED_STEPS = 1000
SKETCH_WEIGHTS = (0.4, 0.3, 0.2)
DECAY_WHEN_NEW = 0.05


def mask_loss(logits: Tensor, masks: Tensor) -> Tensor:
    """Cross-entropy plus soft intersection over union, at the masks' size."""
    logits = functional.interpolate(logits, masks.shape[2:], mode="bilinear")
    saliency = logits.sigmoid()
    both = (saliency * masks).sum((2, 3))
    either = (saliency + masks).sum((2, 3)) - both
    overlap = ((both + 1) / (either + 1)).mean()
    return functional.binary_cross_entropy_with_logits(logits, masks) + 1 - overlap


def _loss(answers: list[Tensor], masks: Tensor) -> Tensor:
    losses = [
        weight * mask_loss(logits.float(), functional.adaptive_avg_pool2d(masks, logits.shape[-1]))
        for weight, logits in zip((1, *SKETCH_WEIGHTS), answers, strict=False)
    ]
    return torch.stack(losses).sum()


def optimize(
    network: PixelFusion,
    is_new: bool,
    batches: Iterator[tuple[Tensor, Tensor]],
    progress: Iterator[float],
    rate: float,
) -> Iterator[float]:
    """Takes one step for each value of `progress`, which rises from 0 to 1, and yields its loss.

    A copy learns, and `network` follows it as a running average: small batches are noisy.
    """
    network.to(DEVICE)
    learner = Learner(network, is_new).to(DEVICE)
    filters = [p for p in learner.parameters() if p.dim() > 1]
    others = [p for p in learner.parameters() if p.dim() == 1]
    groups: list[dict[str, object]] = [
        {"params": filters, "weight_decay": DECAY_WHEN_NEW * is_new},
        {"params": others},
    ]
    optimizer = torch.optim.AdamW(groups, rate, (0.9, 0.99), weight_decay=0, fused=True)

    for step, (done, (inputs, masks)) in enumerate(zip(progress, batches, strict=False)):
        for group in optimizer.param_groups:
            group["lr"] = rate * min(0.01 + done / WARM_UP, 1 - done)
        with fast_arithmetic():
            answers = learner(inputs.to(DEVICE, memory_format=torch.channels_last))
        loss = _loss(answers, masks.to(DEVICE))
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(learner.parameters(), 2.0)
        optimizer.step()

        with torch.no_grad():
            for kept, live in zip(network.parameters(), learner.folded(), strict=True):
                kept.lerp_(live, max(1 / AVERAGED_STEPS, 6 / (step + 6)))
        yield loss.item()
