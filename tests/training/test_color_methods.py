"""The commands for s-cnn and legs, on toy pictures."""

import runpy

import numpy as np
import pytest
from PIL import Image
from test_shipped_weights import HEIGHT, WIDTH, from_package


def draw_square(folder, name, random):
    """A bright square on a dark, grainy ground. Returns its mask."""
    mask = np.zeros((HEIGHT, WIDTH), bool)
    top, left = random.integers(30, (HEIGHT - 120, WIDTH - 120))
    mask[top : top + 90, left : left + 90] = True
    photo = np.where(mask[..., None], random.integers(150, 230, 3), random.integers(20, 70, 3))
    photo += random.integers(20, size=photo.shape)
    for kind, pixels in (("RGB", photo), ("GT", 255 * mask)):
        (folder / kind).mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.uint8(pixels)).save(folder / kind / f"{name}.png", compress_level=0)
    return mask


@pytest.mark.parametrize("command", ["s_cnn", "legs"])
def test_the_command_learns_to_find_a_square(command, tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    for number in range(8):
        draw_square(tmp_path / "seen", number, random)
    mask = draw_square(tmp_path / "unseen", "new", random)
    weights = tmp_path / "toy.safetensors"
    arguments = [command, str(tmp_path / "seen"), "--steps", "130", "-o", str(weights)]
    monkeypatch.setattr("sys.argv", arguments)
    runpy.run_module(f"training.{command}", run_name="__main__")

    (found,) = from_package(
        "[await rgbd.detect(args[0], null, { weights: args[1] })]",
        *(tmp_path / "unseen/RGB/new.png", weights),
    )
    assert (mask & (found > 0.5)).sum() / (mask | (found > 0.5)).sum() > 0.8

    with pytest.raises(SystemExit):
        runpy.run_module(f"training.{command}", run_name="__main__")
