"""The data folders on a command line."""

import argparse
from pathlib import Path

from training.semantic_fusion.cache import Source
from training.semantic_fusion.views import Kind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for kind in Kind:
        parser.add_argument(
            f"--{kind}",
            nargs=2,
            action="append",
            default=[],
            metavar=("FOLDER", "VIEWS"),
            help="see docs/training.md",
        )
    parser.add_argument("--work", type=Path, required=True, help="for views and checkpoints")


def read(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> list[Source]:
    given = [(kind, *pair) for kind in Kind for pair in getattr(arguments, kind)]
    if not given or not all(views.isdecimal() and int(views) for _, _, views in given):
        parser.error("give at least one folder, each with a number of views above 0")
    return [Source(kind, Path(root), int(views)) for kind, root, views in given]
