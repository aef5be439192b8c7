"""Trains legs from scratch on folders with RGB/ and GT/."""

import torch

from training.color_run import start
from training.export import export
from training.legs.local import fit_local
from training.legs.network import FEATURES, SIDE, Legs
from training.legs.search import fit_search


def main() -> None:
    run = start(__doc__, steps=4000)
    network = Legs()
    print("Local estimation")
    fit_local(network, run)
    print("Global search")
    fit_search(network, run)
    inputs = {"estimate": [(3, SIDE, SIDE)], "search": [(FEATURES, 1, 1)]}
    export(network, "legs", inputs, run.output, torch.int8)


main()
