"""Makes masks of what stands out in a folder's pictures, by semantic-fusion and pixel-fusion."""

import argparse
from pathlib import Path

import torch
from PIL import Image
from torch.nn import functional

from training import core, folder
from training.command import claim_output, run
from training.device import fast_arithmetic
from training.pixel_fusion.scenes import color_planes, network_input
from training.semantic_fusion import backbone, network
from training.semantic_fusion.views import LONGEST_SIDE

# pixel-fusion's usual error is to take in whatever an object stands on. So it may veto, but add
# little.
SECOND_OPINION_LIMITS = (-8, 2)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with RGB/ and, if there is depth, depth/")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new folder")
    parser.add_argument("--weights", type=Path, default=network.SHIPPED)
    arguments = parser.parse_args()
    claim_output(parser, arguments.output)

    photos = folder.list_photos(arguments.folder, needs_depth=False)
    describe, fusion = backbone.load(), network.load(arguments.weights)
    arguments.output.mkdir(parents=True)
    for name, (photo, depth) in photos.items():
        scene = core.read_scene(photo, depth, LONGEST_SIDE)
        square = core.prepare(scene, backbone.PATCH * backbone.PATCHES)
        nearness = None if square.nearness is None else torch.from_numpy(square.nearness)
        planes = network_input(color_planes(square), nearness)
        planes = torch.stack([planes, planes.flip(2)]).contiguous(memory_format=torch.channels_last)
        with fast_arithmetic():
            own, second = fusion.detect(planes, describe(planes[:, :3]))
        plain, mirrored = own.float() + second.clamp(*SECOND_OPINION_LIMITS)
        logits = (plain + mirrored.flip(2))[None] / 2
        mask = functional.interpolate(logits, scene.color.shape[:2], mode="bilinear").sigmoid()
        levels = (255 * mask[0, 0]).round().byte().numpy()
        Image.fromarray(levels).save(arguments.output / f"{name}.png")


if __name__ == "__main__":
    run(main)
