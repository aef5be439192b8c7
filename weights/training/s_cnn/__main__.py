"""Trains s-cnn from scratch on folders with RGB/ and GT/."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from training.color_job import start
from training.command import run
from training.descent import descend
from training.export import export
from training.s_cnn.data import SCALES, RegionSet
from training.s_cnn.network import DISTRIBUTION, UNIQUENESS, SuperCnn

BATCH = 512
RATE = 5e-3
COLUMN_WEIGHT = 0.3
"""Of the loss that makes each column a detector by itself."""


def main() -> None:
    job = start(__doc__, steps=6000)
    regions, network = RegionSet(job.scenes()), SuperCnn()

    def next_loss() -> Tensor:
        pictures, scales = job.draw(BATCH), job.random.integers(SCALES, size=BATCH)
        numbers = job.random.integers(regions.counts[pictures, scales])
        uniqueness, distribution, shares = regions.batch(pictures, scales, numbers)
        verdicts = network.verdicts(uniqueness, distribution)
        alone = cross_entropy(verdicts, shares.expand_as(verdicts))
        return cross_entropy(network.merge(verdicts), shares) + COLUMN_WEIGHT * alone

    descend(network, next_loss, job.steps, RATE)
    export(network, "s-cnn", {"forward": [UNIQUENESS, DISTRIBUTION]}, job.output, torch.int8)


if __name__ == "__main__":
    run(main)
