"""Trains legs from scratch on folders with RGB/ and GT/."""

import torch

from training.color_job import start
from training.command import run
from training.export import export
from training.legs.local import fit_local
from training.legs.network import FEATURES, SIDE, Legs
from training.legs.search import fit_search


def main() -> None:
    job = start(__doc__, steps=4000)
    network = Legs()
    print("Local estimation")
    fit_local(network, job)
    print("Global search")
    fit_search(network, job)
    inputs = {"estimate": [(3, SIDE, SIDE)], "search": [(FEATURES, 1, 1)]}
    export(network, "legs", inputs, job.output, torch.int8)


if __name__ == "__main__":
    run(main)
