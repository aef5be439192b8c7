"""semantic-fusion's hints and simulated user, and training from a folder to a usable file."""

import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image

from training.folder import list_examples
from training.semantic_fusion import network, user
from training.semantic_fusion.__main__ import main
from training.semantic_fusion.calibrate import regress
from training.semantic_fusion.views import FIRST_THING, Kind, make_view

ROOT = Path(__file__).parents[2]
DETECT = """
import { detect } from 'rgbd-saliency';
const { data } = await detect(process.argv[1], null, { weights: process.argv[2] });
process.stdout.write(new Uint8Array(data.buffer));
"""
Y, X = np.mgrid[:96, :128]
RED, BLUE = np.hypot(X - 36, Y - 48) < 22, np.hypot(X - 92, Y - 48) < 22


@pytest.fixture
def data(tmp_path):
    """A red disc and a blue one, of which only the blue is wanted."""
    photo = np.full((96, 128, 3), 120, np.uint8)
    photo[RED], photo[BLUE] = (220, 40, 40), (40, 60, 220)
    for kind, pixels in {"RGB": photo, "GT": BLUE}.items():
        (tmp_path / "data" / kind).mkdir(parents=True)
        Image.fromarray(pixels).save(tmp_path / "data" / kind / "discs.png")
    return tmp_path / "data"


def test_hints_of_a_hand_worked_choice():
    tokens = torch.ones(2, 2, 4 * 384)
    tokens[:, 1, ::2] = -1  # The right half is at right angles to the left.
    choice = user.Choice((0, 0, 0.3125, 0.5), ((0.8125, 0.0625, False),))
    marks, likeness = user.hint_planes(choice, tokens)
    assert marks[0, :4, 4].tolist() == [1, 1, 0.5, 0] and not marks[4:, :, 4].any()
    assert marks[0, 6, 1] == 1 and marks[0, 7, 1] == pytest.approx(np.exp(-0.5 / 1.2**2))
    assert not marks[..., 0].any()
    assert likeness[1, 0, :4].min() > 0.95 and likeness[1, 1, :4].max() < 0.3
    assert likeness[1, 1, 4:].min() > 0.99 and likeness[1, 0, 4:].max() < 0.01


def test_the_user_clicks_in_the_thick_of_what_is_wrong():
    wanted, shown = np.zeros((2, 20, 20), bool)
    wanted[2:7, 2:7] = shown[10:19, 10:19] = True
    first = user.click(user.Choice(), wanted, shown, careful=True)
    second = user.click(first, wanted, np.zeros_like(shown), careful=True)
    assert second.points == ((14.5 / 20, 14.5 / 20, False), (4.5 / 20, 4.5 / 20, True))
    assert user.click(first, wanted, wanted, careful=True) == first
    assert user.draw_box(wanted, careful=True).box == (0.1, 0.1, 0.35, 0.35)


@pytest.mark.parametrize("kind", [Kind.SALIENT, Kind.TWINS])
def test_masks_stay_on_their_objects(data, kind):
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    (example,) = list_examples(data, needs_depth=False)
    agreements = []
    for _ in range(60):
        red, _, blue, _, mask, numbers = make_view(example, kind, 64).float()
        assert torch.equal(numbers >= FIRST_THING, mask > 127)
        if mask.any():
            agreements.append((blue > red + 60)[mask > 127].float().mean())
    # A few views are in black and white.
    assert np.quantile(agreements, 0.15) > 0.9


def test_the_regression_finds_the_weights_behind_its_data():
    torch.manual_seed(0)
    doubts = torch.cat([torch.ones(400, 1), torch.randn(400, 2)], 1)
    weights = torch.tensor([1.5, -1, 0.5])
    found = regress(doubts, (doubts @ weights).sigmoid())
    torch.testing.assert_close(found, weights, atol=0.01, rtol=0)


def test_training_from_the_start_gives_weights_that_the_package_runs(data, monkeypatch):
    monkeypatch.setattr("training.semantic_fusion.fit.BATCH", 2)
    monkeypatch.setattr("training.semantic_fusion.fit.WARM_UP_STEPS", 5)
    output = data.parent / "new.safetensors"
    arguments = ["--salient", data, 6, "--work", data.parent / "work", "-o", output, "--steps", 25]
    monkeypatch.setattr(sys, "argv", ["semantic_fusion", *map(str, arguments)])
    main()
    command = ["node", "--input-type=module", "-e", DETECT, data / "RGB/discs.png", output]
    found = np.frombuffer(subprocess.check_output(command, cwd=ROOT), np.float32).reshape(96, 128)
    assert np.mean((found > 0.5) == BLUE) > 0.95
    trained, shipped = (
        network.load(path).pixels.state_dict() for path in (output, network.SHIPPED)
    )
    for name, tensor in shipped.items():
        half_a_step = tensor.abs().max().item() / 125
        torch.testing.assert_close(trained[name], tensor, atol=half_a_step, rtol=0)

    with pytest.raises(SystemExit):
        main()
