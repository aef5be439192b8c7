"""Training reads a mask's file as the package does."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from training.folder import read_mask

READ = """
import { readMask } from 'rgbd-saliency';
for (const file of process.argv.slice(1))
  process.stdout.write(Uint8Array.from((await readMask(file)).data));
"""
Y, X = np.mgrid[:48, :64]
RADIUS = np.hypot(X - 30, Y - 22)
SHAPE = RADIUS < 15
LABELS = np.select([SHAPE & (X < 30), SHAPE, RADIUS < 17], [1, 2, 255]).astype(np.uint8)


def test_each_form_gives_the_shape_in_both(tmp_path):
    palette = Image.fromarray(LABELS)
    palette.putpalette([0, 0, 0, 128, 0, 0, 0, 128, 0, *[0] * 756, 224, 224, 192])
    pictures = {
        "bits.png": Image.fromarray(SHAPE),
        "void.png": Image.fromarray(LABELS),
        "palette.png": palette,
        "wide.png": Image.fromarray(np.uint16(SHAPE) * 1000),
        "alpha.png": Image.fromarray(np.uint8(np.dstack([0 * SHAPE, 255 * SHAPE]))),
        "lossy.jpg": Image.fromarray(np.uint8(128 * SHAPE)),
        "floats.tif": Image.fromarray(np.float32(SHAPE)),
    }
    for name, picture in pictures.items():
        picture.save(tmp_path / name)
        assert (read_mask(tmp_path / name, 48, 64) == SHAPE).all(), name
    command = ["node", "--input-type=module", "-e", READ, *(tmp_path / name for name in pictures)]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    assert (np.frombuffer(output, np.uint8).reshape(len(pictures), 48, 64) == SHAPE).all()


def test_an_ambiguous_mask_stops_the_run_and_is_named(tmp_path):
    Image.fromarray(np.uint8(SHAPE * np.where(X < 30, 127, 255))).save(tmp_path / "two.png")
    with pytest.raises(SystemExit, match=r"two\.png: .*level 127"):
        read_mask(tmp_path / "two.png", 48, 64)
