"""The loss and the training loop."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from pytorch_optimizer import SOAP
from torch import Tensor

from training.edges.lessons import Lesson
from training.edges.network import Redrawer
from training.edges.planes import RANDOM

RATE = 5e-3
WARM_UP = 0.02
# In batches. Windows of one scene are alike, so they wait here and are drawn at random.
WAITING = 24


def alpha_loss(guess: Tensor, truth: Tensor) -> Tensor:
    """The absolute error of alpha and of its slopes."""
    # Overshooting 0 or 1 is free where the truth is there, since the answer is clamped.
    is_beyond = (truth > 0.99) & (guess > 1) | (truth < 0.01) & (guess < 0)
    error = torch.where(is_beyond, 0, guess - truth)
    slopes = error.diff(dim=1).abs().mean() + error.diff(dim=2).abs().mean()
    return error.abs().mean() + 0.4 * slopes


def _batches(teach: Callable[[], list[Lesson]], size: int) -> Iterator[list[Tensor]]:
    waiting: list[Lesson] = []
    while True:
        while len(waiting) < WAITING * size:
            waiting += teach()
        batch = [waiting.pop(RANDOM.integers(len(waiting))) for _ in range(size)]
        yield [torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True)]


def fit(
    network: Redrawer, teach: Callable[[], list[Lesson]], batch: int, steps: int
) -> Iterator[float]:
    """Yields each step's loss."""
    network.to(memory_format=torch.channels_last)
    optimizer = SOAP(
        network.parameters(), RATE, (0.95, 0.99), weight_decay=0.01, precondition_frequency=40
    )
    for step, (features, truth) in zip(range(steps), _batches(teach, batch), strict=False):
        done = step / steps
        optimizer.param_groups[0]["lr"] = RATE * min(0.05 + done / WARM_UP, 1, 1.5 * (1 - done))
        loss = alpha_loss(network.alpha(features), truth)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        yield loss.item()
