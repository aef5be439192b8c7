import math
import random
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from PIL import Image
from torch.nn import functional

from training.folder import list_examples
from training.pixel_fusion import augment as augmenting
from training.pixel_fusion.__main__ import main
from training.pixel_fusion.learner import Learner, _WideDepthwise
from training.pixel_fusion.network import SHIPPED, PixelFusion, load
from training.pixel_fusion.optimize import mask_loss
from training.pixel_fusion.scenes import network_input, read_picture, squeeze


@pytest.fixture
def data(tmp_path):
    """A red disc and a blue one, of which only the blue is wanted."""
    y, x = np.mgrid[:96, :128]
    red, blue = np.hypot(x - 40, y - 48) < 22, np.hypot(x - 92, y - 48) < 22
    photo = np.full((96, 128, 3), 120, np.uint8)
    photo[red], photo[blue] = (220, 40, 40), (40, 60, 220)
    depth = np.where(red | blue, 1000, 3000 - 5 * y).astype(np.uint16)
    for kind, pixels in {"RGB": photo, "depth": depth, "GT": blue}.items():
        (tmp_path / kind).mkdir()
        Image.fromarray(pixels).save(tmp_path / kind / "discs.png")
    return tmp_path


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["pixel_fusion", *map(str, arguments)])
    main()


def test_loss_of_a_hand_worked_case():
    masks = torch.tensor([[[[1.0, 0.0], [0.0, 0.0]]]])
    assert mask_loss(torch.zeros(1, 1, 2, 2), masks).item() == pytest.approx(
        math.log(2) + 1 - 1.5 / 3.5
    )


def test_input_has_its_holes_filled_and_says_when_depth_is_missing():
    color = torch.ones(3, 32, 32)
    nearness = torch.full((1, 32, 32), 3.0)
    nearness[:, 16:], nearness[:, 24:28, 8:12] = 7, torch.nan
    assert network_input(color, nearness)[:, 26, 10].tolist() == pytest.approx([1, 1, 1, 1, 1])
    assert network_input(color, nearness)[3, 2, 2] == -1
    assert not network_input(color, None)[3:].any()


def test_augmented_masks_stay_on_their_objects(data, monkeypatch):
    monkeypatch.setattr(augmenting, "FRAMINGS", replace(augmenting.FRAMINGS, dyed=0))
    random.seed(1)
    np.random.seed(1)
    torch.manual_seed(1)
    picture = read_picture(list_examples(data)[0], 128)
    samples = [augmenting.augment(lambda: picture, 64) for _ in range(200)]
    for planes, mask in samples:
        assert planes.abs().max() <= 1.001
        # Pasting blends the rim with its new ground.
        inside = -functional.max_pool2d(-mask, 5, 1, 2)[0] > 0.99
        assert (planes[2] > planes[0])[inside].all()
    assert {planes[4].mean().item() for planes, _ in samples} == {0, 1}


@pytest.mark.parametrize("stride", [1, 2])
def test_the_quick_depthwise_gradients_are_pytorchs_own(stride):
    torch.manual_seed(0)
    tensors = [torch.randn(s, requires_grad=True) for s in [(2, 6, 8, 10), (6, 1, 5, 5), (6,)]]
    expected = functional.conv2d(*tensors, stride, 2, groups=6)
    slope = torch.randn_like(expected)
    torch.testing.assert_close(
        torch.autograd.grad(_WideDepthwise.apply(*tensors, stride), tensors, slope),
        torch.autograd.grad(expected, tensors, slope),
    )


@torch.no_grad()
def test_folding_batch_norm_keeps_the_answers():
    torch.manual_seed(0)
    network, planes = PixelFusion(), torch.randn(4, 5, 64, 64)
    learner = Learner(network, is_new=True)
    for _ in range(40):
        learner(planes)
    for plain, folded in zip(network.parameters(), learner.folded(), strict=True):
        plain.copy_(folded)
    # Only the learner's weights are rounded.
    expected = learner.eval()(planes)[0]
    assert (network(planes) - expected).std() < 0.15 * expected.std()


def loss_on_discs(data, weights):
    square = squeeze(read_picture(list_examples(data)[0], 128), 64)
    planes = network_input(square.color, square.nearness)[None]
    return mask_loss(load(weights)[0](planes), square.mask[None])


def test_fine_tuning_learns_a_new_taste(data, monkeypatch):
    output = data / "tuned.safetensors"
    run(monkeypatch, data, "-o", output, "--steps", 30, "--batch", 2, "--side", 64, "--rate", 1e-3)
    assert load(output)[1] == 64
    assert loss_on_discs(data, output) < loss_on_discs(data, SHIPPED) / 2


def test_training_from_scratch_finds_the_blue_disc(data, monkeypatch):
    output = data / "new.safetensors"
    run(
        monkeypatch, data, "-o", output, "--from-scratch", "--steps", 80, "--batch", 4, "--side", 64
    )
    assert loss_on_discs(data, output) < 0.5
