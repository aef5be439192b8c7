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


def _require_partners(root: Path, kinds: dict[str, dict[str, Path]]) -> None:
    names = {name for files in kinds.values() for name in files}
    for kind, files in kinds.items():
        if missing := sorted(names - files.keys()):
            raise SystemExit(f"{root / kind} has no file for: {', '.join(missing)}")


def list_photos(root: Path, needs_depth: bool = True) -> dict[str, tuple[Path, Path | None]]:
    """Each name's photo and depth. Stops with a message if any file lacks a partner."""
    if not root.is_dir():
        raise SystemExit(f"{root} is not a folder.")
    photos, depths = (_files_by_name(root, kind) for kind in ("RGB", "depth"))
    if not photos:
        raise SystemExit(f"{root} has no pictures in a folder named RGB.")
    if needs_depth or depths:
        _require_partners(root, {"RGB": photos, "depth": depths})
    return {name: (photo, depths.get(name)) for name, photo in photos.items()}


def list_examples(root: Path, needs_depth: bool = True) -> list[Example]:
    """The same, with their masks."""
    pairs, masks = list_photos(root, needs_depth), _files_by_name(root, "GT")
    _require_partners(root, {"RGB": {name: pair[0] for name, pair in pairs.items()}, "GT": masks})
    return [Example(name, *pair, masks[name]) for name, pair in pairs.items()]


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
