"""Trains pixel-fusion on folders of RGB/, GT/ and, where there is depth, depth/."""

import argparse
import statistics
from pathlib import Path

import torch

from training import folder
from training.command import claim_output, require_positive, run, seed_all
from training.export import export
from training.pixel_fusion.batches import batches
from training.pixel_fusion.network import INPUT_PLANES, SHIPPED, SIDE, PixelFusion, load
from training.pixel_fusion.optimize import optimize
from training.schedule import schedule

SAVE_EVERY = 200
RATE_ONWARD = 1.5e-4
RATE_FROM_SCRATCH = 5e-3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new .safetensors file")
    origin = parser.add_mutually_exclusive_group()
    origin.add_argument(
        "--start", type=Path, default=SHIPPED, help="by default the shipped weights"
    )
    origin.add_argument("--from-scratch", action="store_true", help="start from random weights")
    parser.add_argument("--shares", type=float, nargs="+", help="of each folder; by default equal")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--minutes", type=float, default=10)
    length.add_argument("--steps", type=int, help="instead of minutes, for a repeatable run")
    parser.add_argument("--rate", type=float, help="the peak learning rate")
    parser.add_argument("--batch", type=int, default=8)
    parser.add_argument("--side", type=int, help="of the input; by default as in the start weights")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    require_positive(parser, arguments, "minutes", "steps", "rate", "batch", "side")
    if arguments.shares and (
        len(arguments.shares) != len(arguments.folders) or min(arguments.shares) <= 0
    ):
        parser.error("--shares needs one number above 0 for each folder")
    if arguments.side and arguments.side % 32:
        parser.error("--side must be a multiple of 32")
    claim_output(parser, arguments.output)
    return arguments


def main() -> None:
    arguments = parse_arguments()
    seed_all(arguments.seed)
    folders = [folder.list_examples(root, needs_depth=False) for root in arguments.folders]
    is_new = arguments.from_scratch
    network, start_side = (PixelFusion(), SIDE) if is_new else load(arguments.start)
    side = arguments.side or start_side
    rate = arguments.rate or (RATE_FROM_SCRATCH if is_new else RATE_ONWARD)
    losses: list[float] = []

    def save() -> None:
        export(network, "pixel-fusion", (INPUT_PLANES, side, side), arguments.output, torch.int8)
        recent = statistics.fmean(losses[-SAVE_EVERY:])
        print(f"step {len(losses)}: loss {recent:.3f}, saved {arguments.output}", flush=True)

    progress = schedule(arguments.steps, arguments.minutes)
    stream = batches(folders, arguments.shares, side, arguments.batch)
    for loss in optimize(network, is_new, stream, progress, rate):
        losses.append(loss)
        if len(losses) % SAVE_EVERY == 0:
            save()
    if len(losses) % SAVE_EVERY:
        save()


if __name__ == "__main__":
    run(main)
