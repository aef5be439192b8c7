"""A data folder: RGB/, depth/ and GT/, with files paired by name."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from training.core import CoreError, Floats, call


@dataclass(frozen=True)
class Example:
    name: str
    photo: Path
    depth: Path | None
    mask: Path


def _files_by_name(root: Path, kind: str) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for folder in (f for f in root.iterdir() if f.name.lower() == kind.lower()):
        for file in sorted(folder.iterdir()):
            if file.name.startswith(".") or file.name.lower() in ("thumbs.db", "desktop.ini"):
                continue
            name = re.sub("_depth$", "", file.stem, flags=re.IGNORECASE)
            if files.setdefault(name, file) != file:
                raise SystemExit(f"{file} and {files[name]} have the same name. Remove one.")
    return files


def list_examples(root: Path, needs_depth: bool = True) -> list[Example]:
    """Stops with a message if any file lacks a partner."""
    if not root.is_dir():
        raise SystemExit(f"{root} is not a folder.")
    photos, depths, masks = (_files_by_name(root, kind) for kind in ("RGB", "depth", "GT"))
    if not photos:
        raise SystemExit(f"{root} has no pictures in a folder named RGB.")
    kinds = {"RGB": photos, "GT": masks} | ({"depth": depths} if needs_depth or depths else {})
    for kind, files in kinds.items():
        if missing := sorted((photos.keys() | depths.keys() | masks.keys()) - files.keys()):
            raise SystemExit(f"{root / kind} has no file for: {', '.join(missing)}")
    return [Example(name, photos[name], depths.get(name), masks[name]) for name in photos]


def _object_in(picture: Image.Image, path: Path) -> Floats:
    """1 on the object and 0 elsewhere, by the core's rules."""
    is_gray = picture.mode in ("1", "L") and not picture.has_transparency_data
    if picture.mode.startswith(("I", "F")):
        samples, kind = np.array(picture, np.float32), "float" if picture.mode == "F" else "integer"
    else:
        kind = "L" if is_gray else "RGBA"
        samples = np.array(picture.convert(kind))
    mask = np.empty((picture.height, picture.width), np.float32)
    try:
        call("readMask", samples, kind.encode(), picture.width, picture.height, mask)
    except CoreError as error:
        raise SystemExit(f"{path}: {error}") from None
    return mask


def read_mask(path: Path, height: int, width: int) -> Floats:
    """The mask as the package's `readMask` sees it, averaged down to this size."""
    with Image.open(path) as file:
        mask = Image.fromarray(_object_in(ImageOps.exif_transpose(file), path))
    if abs(mask.width * height / (mask.height * width) - 1) > 0.05:
        raise SystemExit(f"{path} is {mask.width}×{mask.height}, which is not its photo's shape.")
    return np.array(mask.resize((width, height), Image.Resampling.BOX), np.float32)
