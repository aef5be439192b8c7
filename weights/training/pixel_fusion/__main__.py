"""Fine-tunes pixel-fusion on folders of RGB/, GT/ and, where there is depth, depth/."""

import argparse
import functools
import random
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor

from training import core, folder
from training.arguments import refuse_existing, require_positive
from training.export import export
from training.pixel_fusion.augment import augment
from training.pixel_fusion.network import INPUT_PLANES, SHIPPED, load
from training.pixel_fusion.optimize import optimize
from training.pixel_fusion.scenes import Picture, read_picture
from training.schedule import schedule

SAVE_EVERY = 50
# A decoded picture takes 1.5 MB.
LARGEST_FOLDER_IN_MEMORY = 1000


def picture_source(root: Path) -> Callable[[], Picture]:
    """Each call gives the folder's next picture, in an order that is shuffled for each pass."""
    examples = folder.list_examples(root, needs_depth=False)
    is_small = len(examples) <= LARGEST_FOLDER_IN_MEMORY
    read = functools.cache(read_picture) if is_small else read_picture

    def pictures() -> Iterator[Picture]:
        while True:
            yield from map(read, random.sample(examples, len(examples)))

    return pictures().__next__


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new .safetensors file")
    parser.add_argument(
        "--start", type=Path, default=SHIPPED, help="by default the shipped weights"
    )
    parser.add_argument("--shares", type=float, nargs="+", help="of each folder; by default equal")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--minutes", type=float, default=10)
    length.add_argument("--steps", type=int, help="instead of minutes, for a repeatable run")
    parser.add_argument("--rate", type=float, default=1.5e-4, help="the peak learning rate")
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
    refuse_existing(parser, arguments.output)
    return arguments


def main() -> None:
    arguments = parse_arguments()
    random.seed(arguments.seed)
    torch.manual_seed(arguments.seed)
    sources = [picture_source(root) for root in arguments.folders]
    network, start_side = load(arguments.start)
    side = arguments.side or start_side
    arguments.output.parent.mkdir(parents=True, exist_ok=True)

    def draw() -> Picture:
        return random.choices(sources, arguments.shares)[0]()

    def batch() -> tuple[Tensor, Tensor]:
        inputs, masks = zip(*(augment(draw, side) for _ in range(arguments.batch)), strict=True)
        return torch.stack(inputs), torch.stack(masks)

    losses: list[float] = []

    def save() -> None:
        export(network, "pixel-fusion", (INPUT_PLANES, side, side), arguments.output)
        recent = statistics.fmean(losses[-SAVE_EVERY:])
        print(f"step {len(losses)}: loss {recent:.3f}, saved {arguments.output}", flush=True)

    progress = schedule(arguments.steps, arguments.minutes)
    for loss in optimize(network, batch, progress, arguments.rate):
        losses.append(loss)
        if len(losses) % SAVE_EVERY == 0:
            save()
    if len(losses) % SAVE_EVERY:
        save()


if __name__ == "__main__":
    try:
        main()
    except core.CoreError as error:
        raise SystemExit(str(error)) from None
