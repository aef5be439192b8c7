"""Weights files of today's format: their quantisation, and each operation against PyTorch."""

import ctypes

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn import functional

from training import core, layers, quantize
from training.export import export, read_state
from training.pixel_fusion.scenes import network_input
from training.semantic_fusion import backbone, network, user

SAMPLES = backbone.SHIPPED.parents[1] / "examples/samples"


@pytest.fixture(autouse=True)
def seeded_without_gradients():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def errors(path, graph, inputs, expected):
    """For each output, the runner's root mean square error as a share of the output's size."""

    def flat(tensor):
        return tensor[0].permute(1, 2, 0).flatten()

    file, wanted = path.read_bytes(), [flat(output) for output in expected]
    found = np.empty(sum(map(len, wanted)), np.float32)
    given = torch.cat([flat(tensor) for tensor in inputs]).numpy()
    core.call("runGraph", file, ctypes.c_size_t(len(file)), graph.encode(), given, found)
    parts = torch.from_numpy(found).split([len(output) for output in wanted])
    return [((a - b).norm() / b.norm()).item() for a, b in zip(parts, wanted, strict=True)]


class Joined(nn.Module):
    def __init__(self):
        super().__init__()
        self.narrow = nn.Conv2d(24, 5, 1)

    def forward(self, x):
        return torch.cat([x, self.narrow(x), x], 1)


def embedding():
    embed = layers.Embed(24, 5)
    embed.weight.normal_()
    return embed


@pytest.mark.parametrize(
    ("make", "tolerance"),
    [
        (layers.Norm, 1e-6),
        (nn.GELU, 1e-6),
        (nn.Sigmoid, 5e-5),
        (layers.Shuffle, 0),
        (Joined, 1e-6),
        (embedding, 1e-6),
        (lambda: nn.Sequential(embedding(), layers.Patches()), 1e-6),
        (lambda: layers.Attention(2), 2e-3),
        (lambda: layers.Dense(24, 13), 0.015),
        (lambda: nn.Sequential(nn.Conv2d(24, 7, 1), layers.Dense(7, 16)), 0.015),
    ],
)
def test_each_operation(make, tolerance, tmp_path):
    module, x = nn.Sequential(make()), 2 * torch.randn(1, 24, 5, 5) + 1
    export(module, "test", (24, 5, 5), tmp_path / "w", torch.float32)
    assert errors(tmp_path / "w", "forward", [x], [module(x)])[0] <= tolerance


@pytest.mark.parametrize(
    ("inputs", "outputs", "kernel", "stride", "padding"),
    [(5, 16, 3, 2, 1), (6, 12, 5, 1, 0), (7, 9, 3, 1, 2), (3, 8, 1, 2, 0), (19, 21, 1, 1, 0)],
)
def test_integer_convolutions_are_exact_on_whole_numbers(
    inputs, outputs, kernel, stride, padding, tmp_path
):
    module = nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, padding), nn.ReLU())
    x = torch.randint(-127, 128, (1, inputs, 11, 7)).float()
    x[:, 0] = 127
    export(module, "test", (inputs, 11, 7), tmp_path / "w", torch.int8)
    module.load_state_dict(read_state(tmp_path / "w"))
    assert errors(tmp_path / "w", "forward", [x], [module(x)])[0] < 1e-6
    # Other numbers are rounded, which floats would not do.
    x += torch.rand_like(x)
    assert 1e-4 < errors(tmp_path / "w", "forward", [x], [module(x)])[0] < 0.02


def test_attention_is_pytorchs_own():
    x = torch.randn(2, 24, 3, 5)
    parts = x.flatten(2).unflatten(1, (3, 2, 4)).permute(1, 0, 2, 4, 3)
    expected = functional.scaled_dot_product_attention(*parts).mT.reshape(2, 8, 3, 5)
    torch.testing.assert_close(layers.Attention(2)(x), expected)


def test_four_bits_of_a_hand_worked_row():
    stored = {
        "weight": torch.tensor([[0xF0, 0x87] + [0] * 14], dtype=torch.uint8),
        "steps": torch.tensor([[85]], dtype=torch.uint8),
        "scale": torch.tensor([0.5]),
    }
    assert quantize.expand(stored)[0, :4].tolist() == [-10.5, 10.5, -0.5, 0.5]


def test_four_bits_make_up_for_their_errors(tmp_path):
    module = nn.Sequential(layers.Dense(64, 16))
    weight, x = module[0].weight, torch.randn(2000, 12) @ torch.randn(12, 64)
    blind, knowing = (
        quantize.to_nibbles(weight, moments) for moments in (torch.eye(64), x.T.cov())
    )
    misses = [(x @ (quantize.expand(stored) - weight).T).norm() for stored in (blind, knowing)]
    assert misses[1] < 0.5 * misses[0] < 0.06 * (x @ weight.T).norm()

    export(module, "test", (64, 1, 50), tmp_path / "w", quantized={"0": knowing})
    module.load_state_dict(read_state(tmp_path / "w"))
    pixels = x[:50].T[None, :, None]
    assert errors(tmp_path / "w", "forward", [pixels], [module(pixels)])[0] < 0.01


def rounding_inputs(module):
    def to_8_bits(_, inputs):
        step = inputs[0].abs().amax(1, keepdim=True) / 127
        return (inputs[0] / step).round() * step

    for layer in module.modules():
        if isinstance(layer, layers.Dense):
            layer.register_forward_pre_hook(to_8_bits)
    return module


def test_each_stage_of_semantic_fusion():
    scene = core.read_scene(SAMPLES / "duck.jpg", SAMPLES / "duck-depth.png", 640)
    square = core.prepare(scene, 320)
    color = torch.from_numpy(square.color[..., :3]).permute(2, 0, 1) / 255
    planes = network_input(color, torch.from_numpy(square.nearness))[None]
    tokens = backbone.load()(planes[:, :3])
    # Over 48 layers, no two ways of rounding agree. So the runner may stray as far as PyTorch
    # does when it rounds too.
    stray = (
        (rounding_inputs(backbone.load())(planes[:, :3]) - tokens).norm() / tokens.norm()
    ).item()
    assert errors(backbone.SHIPPED, "forward", [planes[:, :3]], [tokens])[0] < 1.2 * stray < 0.15

    fusion, picture = network.load(), [planes, tokens]
    own, pixel_fusion = errors(network.SHIPPED, "detect", picture, fusion.detect(*picture))
    assert own < 0.01 and pixel_fusion < 1e-4
    levels = fusion.prepare(*picture)
    assert max(errors(network.SHIPPED, "prepare", picture, levels)) < 0.01

    choice = user.Choice((0.3, 0.2, 0.8, 0.9), ((0.5, 0.5, True), (0.35, 0.3, False)))
    hints = [p.permute(2, 0, 1)[None] for p in user.hint_planes(choice, tokens[0].permute(1, 2, 0))]
    inputs = [*levels, *hints]
    assert errors(network.SHIPPED, "choose", inputs, [fusion.choose(*inputs)])[0] < 0.01
