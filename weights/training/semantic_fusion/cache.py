"""Views and their tokens on disk. What is already there is kept, so a run can stop and go on."""

import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from training import folder
from training.device import DEVICE, fast_arithmetic
from training.semantic_fusion import backbone
from training.semantic_fusion.views import Kind, make_view

CHUNK = 64
TOKEN_STEP = 1 / 16
# The first view of a salient picture is smaller, which nearly halves its cost.
QUICK_PATCHES = 16
HELD_OUT = {Kind.SALIENT: 0.04, Kind.THINGS: 0.1, Kind.GROUPS: 0.0, Kind.TWINS: 0.0}


@dataclass(frozen=True)
class Source:
    kind: Kind
    root: Path
    views: int
    """Of each picture."""


@dataclass(frozen=True)
class View:
    source: Source
    planes: Tensor
    """As `make_view` gives them."""
    packed_tokens: Tensor

    def tokens(self) -> Tensor:
        """Height × width × channels."""
        return self.packed_tokens * TOKEN_STEP


def _is_held_out(example: folder.Example, kind: Kind) -> bool:
    """Goes by the photo's content, so that a photo in two folders is held out of both."""
    return zlib.crc32(example.photo.read_bytes()) / 2**32 < HELD_OUT[kind]


class Cache:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.backbone = backbone.load().to(DEVICE).to(memory_format=torch.channels_last)

    def training_views(self, source: Source) -> Iterator[View]:
        examples = self._examples(source, held_out=False)
        for number in range(source.views):
            is_quick = number == 0 and source.kind in (Kind.SALIENT, Kind.TWINS)
            patches = QUICK_PATCHES if is_quick else backbone.PATCHES
            yield from self._views(source, examples, f"view-{number}", patches, varied=True)

    def held_out_views(self, source: Source) -> Iterator[View]:
        examples = self._examples(source, held_out=True)
        return self._views(source, examples, "held-out", backbone.PATCHES, varied=False)

    def _examples(self, source: Source, held_out: bool) -> list[folder.Example]:
        examples = folder.list_examples(source.root, needs_depth=False)
        return [e for e in examples if _is_held_out(e, source.kind) == held_out]

    def _views(
        self, source: Source, examples: list[folder.Example], name: str, patches: int, varied: bool
    ) -> Iterator[View]:
        for first in range(0, len(examples), CHUNK):
            chunk = examples[first : first + CHUNK]
            # Named by its files' content, so that a changed picture or mask is never served stale.
            seed = zlib.crc32(f"{source.kind} {name}".encode())
            for file in (f for e in chunk for f in (e.photo, e.depth, e.mask) if f):
                seed = zlib.crc32(file.read_bytes(), seed)
            path = self.root / f"{source.root.resolve().name}-{name}-{first}-{seed:08x}.pt"
            if not path.exists():
                random.seed(seed)
                np.random.seed(seed)
                torch.manual_seed(seed)
                side = backbone.PATCH * patches
                self._write(
                    torch.stack([make_view(e, source.kind, side, varied) for e in chunk]), path
                )
            for planes, tokens in zip(*torch.load(path, mmap=True), strict=True):
                yield View(source, planes, tokens)

    def _write(self, views: Tensor, path: Path) -> None:
        with fast_arithmetic():
            colors = (part.to(DEVICE) / 127.5 - 1 for part in views[:, :3].split(4))
            tokens = [self.backbone(color).permute(0, 2, 3, 1) for color in colors]
        packed = torch.cat([(t / TOKEN_STEP).round().clamp(-127, 127).char() for t in tokens])
        self.root.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".partial")
        torch.save((views, packed.cpu().contiguous()), unfinished)
        unfinished.replace(path)
        print(f"made {path.name}", flush=True)
