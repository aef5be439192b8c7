"""Trains deep-fusion from scratch on a folder with RGB/, depth/ and GT/."""

import argparse
from pathlib import Path

import numpy as np

from training.command import claim_output, require_positive, run, seed_all
from training.deep_fusion import forms
from training.deep_fusion.batches import Source, batches
from training.deep_fusion.data import make_regions
from training.deep_fusion.fit import fit
from training.folder import list_examples

BATCH = 256
FORM_SHARES = {forms.plain: 3 / 15, forms.distorted: 10 / 15, forms.stereo: 2 / 15}
# A quarter of each batch, beside the three above.
PHOTOS_SHARE = 1 / 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new .safetensors file")
    parser.add_argument("--photos", type=Path, help="more RGB/ and GT/, to be given invented depth")
    parser.add_argument("--samples", type=int, default=400_000, help="regions to train on")
    parser.add_argument("--copies", type=int, default=20, help="altered forms of each picture")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    require_positive(parser, arguments, "samples", "copies")
    claim_output(parser, arguments.output)
    return arguments


def make_sources(arguments: argparse.Namespace, generator: np.random.Generator) -> list[Source]:
    examples = list_examples(arguments.folder)
    photos = list_examples(arguments.photos, needs_depth=False) if arguments.photos else []
    sources = []
    for form, share in FORM_SHARES.items():
        copies = max(round(share * arguments.copies), 1)
        sources.append(Source(make_regions(examples, form, copies, generator), share))
    if photos:
        sources.append(Source(make_regions(photos, forms.invented, 1, generator), PHOTOS_SHARE))
    return sources


def main() -> None:
    arguments = parse_arguments()
    generator = seed_all(arguments.seed)
    sources = make_sources(arguments, generator)
    fit(batches(sources, BATCH, generator), max(arguments.samples // BATCH, 1), arguments.output)


if __name__ == "__main__":
    run(main)
