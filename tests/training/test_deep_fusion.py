"""The wasm runner against PyTorch, and training from a folder to a usable weights file."""

import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file
from torch import nn

from training import core, layers
from training.deep_fusion import forms
from training.deep_fusion.data import MEANS, REGIONS, RegionSet
from training.deep_fusion.network import paper_cnn
from training.export import export, read_state
from training.folder import list_examples

ROOT = Path(__file__).parents[2]
DETECT = """
import { detect } from 'rgbd-saliency';
const [photo, depth, weights] = process.argv.slice(1);
const { data } = await detect(photo, depth, { weights, propagate: false });
process.stdout.write(new Uint8Array(data.buffer));
"""


class EveryOperation(nn.Module):
    """Each operation of format version 1, and each form of convolution with a kernel of its own."""

    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(6, 16, 3, 1, 1), nn.ReLU())
        self.depthwise = nn.Sequential(
            *(
                nn.Conv2d(16, 16, k, s, k // 2, groups=16)
                for k, s in [(5, 2), (3, 1), (3, 2), (5, 1)]
            ),
            nn.ReLU(),
        )
        self.gate = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Conv2d(16, 16, 1), nn.Sigmoid())
        self.enlarge = nn.Upsample(scale_factor=2.0, mode="bilinear")
        self.pool = nn.AvgPool2d(2)
        self.head = nn.Sequential(nn.Conv2d(16, 4, 3, 2, groups=2), nn.Conv2d(4, 2, 7))

    def forward(self, x):
        x = self.stem(x)
        y = self.depthwise(x)
        return self.head(self.pool(x) + self.enlarge(y * self.gate(y)))


class EveryLaterOperation(nn.Module):
    """Each operation that format version 2 added."""

    def __init__(self):
        super().__init__()
        self.cut = nn.Sequential(nn.Conv2d(6, 32, 2, 8), layers.Embed(32, 4))
        self.block = layers.Transformer(32, 2, 12)
        self.patches, self.shuffle = layers.Patches(), layers.Shuffle()
        self.head = nn.Conv2d(16, 2, 8)

    def forward(self, x):
        x = self.cut(x)
        return self.head(self.shuffle(self.patches(torch.cat([x, self.block(x)], 1))))


def write_example(folder, name, x):
    """A near orange disc on a far, noisy, blue floor."""
    rows, columns = np.mgrid[:240, :320]
    disc = np.hypot(columns - x, rows - 120) < 55
    noise = np.random.default_rng(x).integers(0, 20, (240, 320, 3))
    for kind, values in {
        "RGB": (np.where(disc[..., None], (230, 120, 30), (60, 90, 140)) + noise).astype(np.uint8),
        "depth": np.where(disc, 1100 + columns, 3500 - 5 * rows).astype(np.uint16),
        "GT": disc.astype(np.uint8),
    }.items():
        (folder / kind).mkdir(exist_ok=True)
        Image.fromarray(values).save(folder / kind / f"{name}.png")
    return folder / "RGB" / f"{name}.png", folder / "depth" / f"{name}.png", disc


def detect(photo, depth, weights):
    command = ["node", "--input-type=module", "-e", DETECT, photo, depth, weights]
    return np.frombuffer(subprocess.check_output(command, cwd=ROOT), np.float32).reshape(240, 320)


def assert_runs_like(network, weights, folder, tolerance=2e-3):
    photo, depth, _ = write_example(folder, "a", 140)
    means, found = np.empty((1, MEANS, REGIONS), np.float32), np.empty((1, REGIONS), np.float32)
    with core.opened_scene(photo, depth) as scene:
        core.call(
            "describeFineRegions",
            scene,
            detect(photo, depth, weights).copy(),
            320,
            240,
            means,
            found,
        )
    with torch.no_grad():
        logits = network.eval()(RegionSet(means, found).planes(np.arange(REGIONS)))
    expected = logits.flatten(1).softmax(1)[:, 1].numpy()
    assert np.ptp(expected) > 0.2
    has_pixels = means[0, 0] > 0
    np.testing.assert_allclose(found[0, has_pixels], expected[has_pixels], atol=tolerance)


def test_the_papers_cnn_runs_as_in_pytorch(tmp_path):
    torch.manual_seed(1)
    network = paper_cnn()
    for parameter in network.parameters():
        nn.init.normal_(
            parameter, std=1 if parameter.ndim == 1 else 3 / parameter[0].numel() ** 0.5
        )
    nn.init.zeros_(network.fc5.bias)
    for _ in range(30):
        network(torch.rand(8, 6, 32, 32) * torch.rand(8, 1, 1, 1))
    export(network, "deep-fusion", (6, 32, 32), tmp_path / "w.safetensors", torch.float32)
    assert_runs_like(network, tmp_path / "w.safetensors", tmp_path)


def test_a_file_of_format_version_1_runs_as_in_pytorch(tmp_path):
    """Users' weights must open in every later release, so this file is never made again."""
    weights = ROOT / "tests/fixtures/format-1.safetensors"
    network = EveryOperation()
    network.load_state_dict(load_file(weights))
    assert_runs_like(network, weights, tmp_path)


def test_a_file_of_format_version_2_runs_as_in_pytorch(tmp_path):
    """Never made again either. It stores weights in 4 bits, and in 8."""
    weights = ROOT / "tests/fixtures/format-2.safetensors"
    network = EveryLaterOperation()
    network.load_state_dict(read_state(weights))
    assert_runs_like(network, weights, tmp_path, tolerance=0.01)


def test_training_on_a_folder_gives_weights_that_find_a_new_disc(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    data = tmp_path / "data"
    data.mkdir()
    for x in range(70, 260, 8):
        write_example(data, x, x)
    weights = tmp_path / "mine.safetensors"
    options = [data, "-o", weights, "--photos", data, "--samples", "40000", "--copies", "3"]
    subprocess.run(
        [sys.executable, "-m", "training.deep_fusion", *options], cwd=ROOT / "weights", check=True
    )
    photo, depth, disc = write_example(tmp_path, "new", 130)
    assert np.mean((detect(photo, depth, weights) > 0.5) == disc) > 0.95


@pytest.mark.parametrize("form", [forms.plain, forms.distorted, forms.stereo, forms.invented])
def test_an_altered_picture_keeps_its_mask_on_the_object(form):
    random.seed(1)
    torch.manual_seed(1)
    rows, columns = np.mgrid[:90, :120]
    mask = (np.hypot(columns - 40, rows - 40) < 22).astype(np.float32)
    color = np.full((90, 120, 4), 255, np.uint8)
    color[..., :3] = 20 + 200 * mask[..., None]
    for _ in range(10):
        altered = form(forms.Picture(core.Scene(color, mask), mask))
        inside = altered.mask.ravel()
        assert np.corrcoef(inside, altered.scene.color[..., :3].mean(2).ravel())[0, 1] > 0.9
        if form is not forms.invented:
            assert np.corrcoef(inside, altered.scene.nearness.ravel())[0, 1] > 0.8


def test_a_picture_without_a_mask_is_named(tmp_path):
    for name in ("kept", "lost"):
        write_example(tmp_path, name, 100)
    (tmp_path / "GT/lost.png").unlink()
    with pytest.raises(SystemExit, match="GT has no file for: lost"):
        list_examples(tmp_path)
