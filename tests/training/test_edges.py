"""The edges networks' features and composites, and training from a folder to a usable file."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image

from training.edges import fit, native, planes, scenes
from training.edges.__main__ import main
from training.edges.network import COARSE_SIDE, FEATURES, LANES, TILE_SIDE, Edges
from training.export import read_state

ROOT = Path(__file__).parents[2]
CUT_OUT = """
import { cutout, init, readMask } from 'rgbd-saliency';
const [weights, photo, mask] = process.argv.slice(1);
await init({ methods: [], files: { 'edges.safetensors': weights } });
process.stdout.write(new Uint8Array((await cutout(photo, await readMask(mask))).data.buffer));
"""
Y, X = np.mgrid[:COARSE_SIDE, :COARSE_SIDE]
DISC = np.hypot(X - 150, Y - 140) < 70
MASK = DISC.astype(np.uint8) * 255
PHOTO = np.where(DISC[..., None], (200, 60, 30, 255), (40, 120, 150, 255)).astype(np.uint8)


def pixels(features):
    """One window's features as planes of pixels."""
    blocks = features[0].reshape(*features.shape[1:3], FEATURES, 2, 2)
    return blocks.transpose(2, 0, 3, 1, 4).reshape(FEATURES, 2 * len(blocks), -1)


def test_features_tell_the_sides_apart():
    nearness = DISC.astype(np.float32)
    found = native.features(PHOTO, nearness, MASK, np.array([[200, 120]], np.int32), 40)
    rough, red, _, _, mixture, _, palette, depth = pixels(found)
    side = 2.0 * DISC[120:160, 200:240] - 1
    for feature in (rough, mixture, palette, depth):
        np.testing.assert_allclose(feature, side, atol=0.05)
    np.testing.assert_allclose(red, (side + 1) / 2 * 3 * 160 / 255, atol=0.05)


def test_a_composite_is_its_subject_where_alpha_is_solid():
    planes.seed(3)
    red = np.where(DISC[..., None], (250, 0, 0), (0, 0, 250)).astype(np.uint8)
    made = [scenes.composite(lambda: (red, MASK)) for _ in range(4)]
    for scene in made:
        assert 0.05 < np.mean(scene.alpha == 255) < 0.95
        assert np.median(scene.color[scene.alpha == 255, 0]) > 200
    assert any(np.mean((scene.alpha > 10) & (scene.alpha < 245)) > 0.03 for scene in made)


@pytest.fixture
def data(tmp_path):
    for kind, picture in (("RGB", PHOTO), ("GT", MASK)):
        (tmp_path / kind).mkdir()
        Image.fromarray(picture).save(tmp_path / kind / "disc.png")
    return tmp_path


def package_alpha(weights, data):
    files = [weights, data / "RGB/disc.png", data / "GT/disc.png"]
    output = subprocess.check_output(
        ["node", "--input-type=module", "-e", CUT_OUT, *files], cwd=ROOT
    )
    return np.frombuffer(output, np.uint8).reshape(PHOTO.shape)[..., 3] / 255


@torch.no_grad()
def test_the_package_runs_the_shipped_networks_as_pytorch_does(data):
    shipped = ROOT / "weights/edges.safetensors"
    edges = Edges()
    edges.load_state_dict(read_state(shipped))

    def redraw(network, rough, corner, side):
        features = native.features(PHOTO, None, rough, np.array([corner], np.int32), side)
        assert features.shape[3] == FEATURES * LANES
        return planes.harden(network.alpha(torch.from_numpy(features))[0].numpy(), 1 / 0.96)

    mended = planes.to_octets(redraw(edges.mender, MASK, (0, 0), COARSE_SIDE))
    # Only this tile covers its middle 36×36 pixels.
    expected = redraw(edges.detailer, mended, (210, 126), TILE_SIDE)[6:42, 6:42]
    assert np.ptp(expected) == 1
    np.testing.assert_allclose(package_alpha(shipped, data)[132:168, 216:252], expected, atol=0.02)


def test_training_gives_a_file_that_cuts_out(data, monkeypatch):
    output = data / "edges.safetensors"
    monkeypatch.setattr(fit, "WAITING", 1)
    arguments = [str(data), "-o", str(output), "--scenes", "2", "--steps", "4"]
    monkeypatch.setattr(sys, "argv", ["edges", *arguments])
    main()
    state = read_state(output)
    assert state["mender.head.weight"].any() and state["detailer.head.weight"].any()
    assert np.mean((package_alpha(output, data) > 0.5) == DISC) > 0.99
