"""The shipped networks, as the package runs them, against PyTorch on the same weights."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image
from scipy import ndimage
from test_runner import errors
from torch import nn
from torch.nn import functional

from training import core
from training.deep_fusion.data import MEANS, REGIONS, RegionSet
from training.deep_fusion.network import paper_cnn
from training.export import read_state
from training.legs.local import read_colors
from training.legs.network import Legs
from training.legs.search import describe_candidates
from training.pixel_fusion.network import SHIPPED, load
from training.s_cnn import data as s_cnn_data
from training.s_cnn.network import SuperCnn

ROOT = Path(__file__).parents[2]
HEIGHT, WIDTH = 240, 320
MAP_SETS = {
    "fundamental": "localColor globalColor localDepth globalDepth compactness "
    "backgroundColor backgroundDepth",
    "sophisticated": "lbe acsd gp lmh mb+ bsca",
}


def from_package(code, *arguments, given=b""):
    """The maps that the code lists, with `rgbd` as the package."""
    program = f"""
        import * as rgbd from 'rgbd-saliency';
        import {{ buffer }} from 'node:stream/consumers';
        const args = process.argv.slice(1);
        const given = new Float32Array(new Uint8Array(await buffer(process.stdin)).buffer);
        for (const {{ data }} of {code}) process.stdout.write(new Uint8Array(data.buffer));
    """
    command = ["node", "--input-type=module", "-e", program, *arguments]
    output = subprocess.check_output(command, cwd=ROOT, input=given)
    return np.frombuffer(output, np.float32).reshape(-1, HEIGHT, WIDTH).copy()


@pytest.fixture(params=["teapot", "duck"])
def pair(request, tmp_path):
    """A sample at the working size, so that the package's map is the method's own."""
    files = tmp_path / "photo.png", tmp_path / "depth.png"
    for file, ending in zip(files, (".jpg", "-depth.png"), strict=True):
        with Image.open(ROOT / "examples/samples" / f"{request.param}{ending}") as sample:
            sample.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST).save(file)
    return files


def shipped_cnn(name, channels):
    """The file has batch norm folded in."""
    network = paper_cnn(channels)
    network.norm1 = network.norm2 = network.norm3 = nn.Identity()
    network.load_state_dict(read_state(ROOT / "weights" / f"{name}.safetensors"))
    return network.eval().requires_grad_(False)


def resampled(planes, side):
    """By area where an axis shrinks, and by interpolation where it grows."""
    for _ in range(2):
        length = planes.shape[-1]
        if side < length:
            planes = planes.repeat_interleave(side, -1).unflatten(-1, (side, length)).mean(-1)
        else:
            planes = functional.interpolate(planes, side, mode="linear")
        planes = planes.transpose(-1, -2)
    return planes


@pytest.mark.parametrize("has_depth", [True, False])
def test_pixel_fusion(pair, has_depth):
    network, side = load(SHIPPED)
    scene = core.read_scene(pair[0], pair[1] if has_depth else None)
    color = torch.from_numpy(scene.color[..., :3]).permute(2, 0, 1).float()
    planes = torch.zeros(5, side, side)
    planes[:3] = resampled(color, side).round() / 127.5 - 1
    if has_depth:
        planes[3], planes[4] = 2 * resampled(torch.from_numpy(scene.nearness)[None], side) - 1, 1
    with torch.no_grad():
        logits = functional.interpolate(network(planes[None]), (HEIGHT, WIDTH), mode="bilinear")
    expected = logits[0, 0].numpy()

    (found,) = from_package(
        "[await rgbd.detect(args[0], args[1] ?? null)]", *pair[: 2 if has_depth else 1]
    )
    # The package moves the outline onto the photo's edges, so the log-odds are compared off it.
    outline = ndimage.binary_dilation(np.abs(expected) < 2, iterations=16)
    compared = ~outline & (np.abs(expected) < 11)
    assert compared.sum() > 100
    difference = torch.from_numpy(found).logit().numpy() - expected
    # The package also rounds each layer's input to 8 bits.
    assert np.quantile(np.abs(difference[compared]), 0.9) < 0.5
    assert np.mean((found > 0.5) == (expected > 0)) > 0.99


def test_deep_fusion(pair):
    (found,) = from_package(
        "[await rgbd.detect(...args, { method: 'deep-fusion', propagate: false })]", *pair
    )
    means, shares = np.empty((1, MEANS, REGIONS), np.float32), np.empty((1, REGIONS), np.float32)
    with core.opened_scene(*pair) as scene:
        core.call("describeFineRegions", scene, found, WIDTH, HEIGHT, means, shares)
    logits = shipped_cnn("deep-fusion", 6)(RegionSet(means, shares).planes(np.arange(REGIONS)))
    expected = logits.flatten(1).softmax(1)[:, 1].numpy()
    assert np.ptp(expected) > 0.5
    has_pixels = means[0, 0] > 0
    gaps = np.abs(shares[0] - expected)[has_pixels]
    assert gaps.max() < 0.05 and gaps.mean() < 0.004


@pytest.mark.parametrize("map_set", MAP_SETS)
def test_the_fusion_cnns(map_set):
    names = MAP_SETS[map_set].split()
    torch.manual_seed(0)
    bumps = torch.rand(1, 1, 6, 8) * 0.7 + torch.rand(1, len(names), 6, 8) * 0.3
    maps = functional.interpolate(bumps, (HEIGHT, WIDTH), mode="bilinear")
    (found,) = from_package(
        f"""[await rgbd.fuse(Object.fromEntries(args.map((name, i) => [name, {{
            width: {WIDTH},
            height: {HEIGHT},
            data: given.subarray(i * {WIDTH * HEIGHT}, (i + 1) * {WIDTH * HEIGHT}),
        }}])), {{ method: 'cnn' }})]""",
        *names,
        given=maps.numpy().tobytes(),
    )
    # Each region has a value of its own: the verdict on the patch around its centre.
    values, labels = np.unique(found, return_inverse=True)
    centers = ndimage.center_of_mass(
        np.ones_like(found), labels.reshape(found.shape), range(len(values))
    )
    halves = functional.pad(functional.avg_pool2d(maps[0], 2), (16, 16, 16, 16))
    corners = ((np.array(centers) + 0.5) // 2).astype(int)
    patches = torch.stack([halves[:, y : y + 32, x : x + 32] for y, x in corners])
    expected = shipped_cnn(f"cnn-{map_set}", len(names))(patches).flatten(1).softmax(1)[:, 1]
    assert len(values) > 500 and np.ptp(values) > 0.5
    # A centre that lies on the border between two pixels may round either way.
    assert np.mean(np.abs(values - expected.numpy()) < 2e-3) > 0.9


@torch.no_grad()
def test_s_cnn(pair):
    (found,) = from_package(
        "[await rgbd.detect(...args, { method: 's-cnn', steps: { multiscale: false } })]", *pair
    )
    with core.opened_scene(*pair) as scene:
        regions = s_cnn_data.RegionSet([(scene, found)])
    numbers = np.arange(regions.counts[0, -1])
    *sequences, shares = regions.batch(0 * numbers, np.full_like(numbers, -1), numbers)
    network = SuperCnn()
    network.load_state_dict(read_state(ROOT / "weights/s-cnn.safetensors"))
    expected = network(*sequences).sigmoid()
    gaps = (shares - expected / expected.max()).abs()
    assert gaps.max() < 0.15 and gaps.mean() < 0.01


@torch.no_grad()
def test_legs(pair):
    network = Legs().eval()
    for index, layer in enumerate(network.patches):
        if isinstance(layer, nn.BatchNorm2d):
            network.patches[index], network.patches[index - 1].bias = nn.Identity(), layer.bias
    path = ROOT / "weights/legs.safetensors"
    network.load_state_dict(read_state(path))
    local, found = from_package(
        """await Promise.all([{ refinement: false, globalSearch: false }, {}].map((steps) =>
            rgbd.detect(...args, { method: 'legs', steps })))""",
        *pair,
    )
    with core.opened_scene(*pair) as scene:
        logits = network.estimate(read_colors(scene))
        features, agreements = describe_candidates(network, scene, found)
    expected = functional.interpolate(logits, (HEIGHT, WIDTH), mode="bilinear").sigmoid()
    assert (expected / expected.max() - torch.from_numpy(local)).abs().mean() < 0.01

    candidates = features[:, None, :, None, None]
    predictions = network.search(candidates[:, 0])
    best = predictions.prod(1).flatten().topk(16).indices
    for index in best.tolist():
        (error,) = errors(path, "search", [candidates[index]], [predictions[index, None]])
        assert error < 0.1
    # The package has lit those candidates.
    assert agreements[best, 0].mean() > 5 * found.mean()
