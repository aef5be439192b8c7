"""Trains the CRF and CNN-F for both sets of maps, on a folder with RGB/, depth/ and GT/."""

import argparse
from pathlib import Path

from training.command import claim_output, require_positive, run, seed_all
from training.export import export
from training.folder import list_examples
from training.fusion import cnn, crf
from training.fusion.data import SETS, make_stack


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder")
    parser.add_argument("--crf-steps", type=int, default=200)
    parser.add_argument("--cnn-steps", type=int, default=800)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    require_positive(parser, arguments, "crf_steps", "cnn_steps")
    fusions = {
        "crf": (crf.fit, arguments.crf_steps, 1),
        "cnn": (cnn.fit, arguments.cnn_steps, cnn.SIDE),
    }
    paths = {
        (set_name, method): arguments.output / f"{method}-{set_name}.safetensors"
        for set_name in SETS
        for method in fusions
    }
    for path in paths.values():
        claim_output(parser, path)

    random = seed_all(arguments.seed)
    stacks = [make_stack(example) for example in list_examples(arguments.folder)]

    for (set_name, method), path in paths.items():
        fit, steps, side = fusions[method]
        chosen = [stack.only(set_name) for stack in stacks]
        export(fit(chosen, steps, random), path.stem, (len(chosen[0].levels), side, side), path)
        print(f"Wrote {path}", flush=True)


if __name__ == "__main__":
    run(main)
