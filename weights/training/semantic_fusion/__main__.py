"""Trains semantic-fusion's two heads from the start, on a GPU if there is one."""

import argparse
import statistics
from pathlib import Path

import torch

from training.command import claim_output, require_positive, run, seed_all
from training.device import DEVICE
from training.export import export
from training.schedule import schedule
from training.semantic_fusion import fit, sources
from training.semantic_fusion.cache import Cache, Source, View
from training.semantic_fusion.lessons import ChosenLessons, SalientLessons
from training.semantic_fusion.network import SemanticFusion, graph_inputs, load

LESSONS = {"salient": SalientLessons, "chosen": ChosenLessons}
SAVE_EVERY = 500


def parse_arguments() -> tuple[argparse.Namespace, list[Source]]:
    parser = argparse.ArgumentParser(description=__doc__)
    sources.add_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new .safetensors file")
    parser.add_argument(
        "--heads",
        nargs="+",
        choices=LESSONS,
        default=list(LESSONS),
        help="to train; by default both",
    )
    parser.add_argument("--start", type=Path, help="weights to go on from")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--minutes", type=float, default=60, help="for each head")
    length.add_argument("--steps", type=int, help="instead of minutes, for a repeatable run")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    require_positive(parser, arguments, "minutes", "steps")
    claim_output(parser, arguments.output)
    return arguments, sources.read(parser, arguments)


def starting_network(start: Path | None) -> SemanticFusion:
    """Without `start`, only the frozen copy of pixel-fusion comes from the shipped file."""
    network = load(start) if start else SemanticFusion()
    if not start:
        network.pixels = load().pixels
    return network.eval().to(DEVICE).to(memory_format=torch.channels_last)


def train_head(
    network: SemanticFusion, name: str, views: list[View], arguments: argparse.Namespace
) -> None:
    head, checkpoint = getattr(network, name), arguments.work / f"{name}.pt"

    def save() -> None:
        torch.save(head.state_dict(), checkpoint.with_suffix(".partial"))
        checkpoint.with_suffix(".partial").replace(checkpoint)
        export(network, "semantic-fusion", graph_inputs(), arguments.output, torch.int8)

    losses: list[float] = []
    progress = schedule(arguments.steps, arguments.minutes)
    for loss in fit.train(head, network.pixels, LESSONS[name](views), progress):
        losses.append(loss)
        if len(losses) % SAVE_EVERY == 0:
            save()
            recent = statistics.fmean(losses[-SAVE_EVERY:])
            print(f"{name}, step {len(losses)}: loss {recent:.3f}", flush=True)
    save()
    print(f"{name}: {len(losses)} steps")


def main() -> None:
    arguments, folders = parse_arguments()
    cache = Cache(arguments.work / "views")
    views = [view for source in folders for view in cache.training_views(source)]
    held_out = [view for source in folders for view in cache.held_out_views(source)]

    seed_all(arguments.seed)
    network = starting_network(arguments.start)
    for name in arguments.heads:
        train_head(network, name, views, arguments)
        for test, overlap in fit.score(getattr(network, name), network.pixels, held_out).items():
            print(f"held out, {test}: overlap {overlap:.3f}", flush=True)

    # A head that another run trained in the same folder, perhaps at the same time.
    for name in LESSONS.keys() - arguments.heads:
        if (checkpoint := arguments.work / f"{name}.pt").exists():
            getattr(network, name).load_state_dict(torch.load(checkpoint, DEVICE))
            print(f"{name} is from {checkpoint}")
    export(network, "semantic-fusion", graph_inputs(), arguments.output, torch.int8)


if __name__ == "__main__":
    run(main)
