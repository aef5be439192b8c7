"""What the training commands do alike."""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from training.core import CoreError


def run(main: Callable[[], None]) -> None:
    """A file that the core refuses ends the command with the core's message."""
    # A processor is many times slower on denormal numbers.
    torch.set_flush_denormal(True)
    try:
        main()
    except CoreError as error:
        raise SystemExit(str(error)) from None


def seed_all(seed: int) -> np.random.Generator:
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)
    return np.random.default_rng(seed)


def claim_output(parser: argparse.ArgumentParser, output: Path) -> None:
    """Refuses a path that exists, and makes its folder."""
    if output.exists():
        parser.error(f"{output} exists; choose another name")
    output.parent.mkdir(parents=True, exist_ok=True)


def require_positive(
    parser: argparse.ArgumentParser, arguments: argparse.Namespace, *names: str
) -> None:
    """An option that was left out passes."""
    for name in names:
        if (value := getattr(arguments, name)) is not None and not value > 0:
            parser.error(f"--{name.replace('_', '-')} must be above 0")
