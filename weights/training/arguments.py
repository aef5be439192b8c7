"""What the training commands check alike."""

import argparse
from pathlib import Path


def refuse_existing(parser: argparse.ArgumentParser, output: Path) -> None:
    if output.exists():
        parser.error(f"{output} exists; choose another name")


def require_positive(
    parser: argparse.ArgumentParser, arguments: argparse.Namespace, *names: str
) -> None:
    """An option that was left out passes."""
    for name in names:
        if (value := getattr(arguments, name)) is not None and not value > 0:
            parser.error(f"--{name} must be above 0")
