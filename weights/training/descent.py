"""The training loop of the small networks."""

import time
from collections.abc import Callable

import torch
from pytorch_optimizer import SOAP
from torch import Tensor, nn

WARM_UP_STEPS = 50
REPORTS = 10


def descend(
    network: nn.Module,
    next_loss: Callable[[], Tensor],
    steps: int,
    rate: float,
    decay: float = 0.02,
    save: Callable[[], None] = lambda: None,
) -> None:
    """Lowers `next_loss`, which draws a new batch each time, with SOAP (Vyas et al., 2024)."""
    # Given a kernel as one matrix, SOAP undoes the likeness of its taps and channels together.
    parameters = list(network.parameters())
    matrices = [p.detach().view(len(p), -1).squeeze(1) for p in parameters]
    optimizer = SOAP(matrices, lr=rate, betas=(0.95, 0.99), weight_decay=decay)
    warm_up = min(WARM_UP_STEPS, steps / 10)
    losses: list[Tensor] = []
    network.train()
    for step in range(1, steps + 1):
        for group in optimizer.param_groups:
            group["lr"] = rate * min(step / warm_up, 1 - (step - 1) / steps)
        loss = next_loss()
        for matrix, gradient in zip(matrices, torch.autograd.grad(loss, parameters), strict=True):
            matrix.grad = gradient.reshape(matrix.shape)
        optimizer.step()

        losses.append(loss.detach())
        if step % max(steps // REPORTS, 1) == 0 or step == steps:
            save()
            mean, minutes = torch.stack(losses).mean(), time.process_time() / 60
            print(f"{step / steps:4.0%}  loss {mean:.4f}  {minutes:.1f} min", flush=True)
            losses.clear()
    network.eval()
