"""Makes a folder of things from plain photos: DETR finds objects, and SAM 2 outlines them."""

import argparse
import shutil
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image, ImageOps
from torch import Tensor
from torch.nn import functional
from transformers import DetrForObjectDetection, Sam2Config, Sam2Model

from training.command import claim_output, run
from training.semantic_fusion.convert import IMAGENET_DEVIATION, IMAGENET_MEAN
from training.semantic_fusion.views import FIRST_THING

DETECTOR = "facebook/detr-resnet-50"
OUTLINER = "facebook/sam2.1-hiera-tiny"
# Half of SAM's own side, at a sixth of the cost. It is still finer than the head sees.
SIDE = 512
LEAST_DETECTION_SCORE = 0.8
LEAST_OUTLINE_SCORE = 0.7
LEAST_BOX_AREA = 0.003
MOST_THINGS = 12


def _load_outliner() -> Sam2Model:
    config = Sam2Config.from_pretrained(OUTLINER)
    config.prompt_encoder_config.image_size = SIDE
    config.vision_config.backbone_feature_sizes = [[SIDE // step] * 2 for step in (4, 8, 16)]
    return Sam2Model.from_pretrained(OUTLINER, config=config).eval()


def _normalised(photo: Image.Image, size: tuple[int, int]) -> Tensor:
    pixels = torch.from_numpy(np.array(photo.resize(size, Image.Resampling.BICUBIC)))
    return ((pixels.permute(2, 0, 1) / 255 - IMAGENET_MEAN) / IMAGENET_DEVIATION)[None]


def find_boxes(detector: DetrForObjectDetection, photo: Image.Image) -> Tensor:
    """Left, top, right and bottom of each thing, from 0 to 1, the surest first."""
    found = detector(_normalised(photo, ImageOps.contain(photo, (SIDE, SIDE)).size))
    scores = found.logits[0].float().softmax(1)[:, :-1].amax(1)
    centers, sizes = found.pred_boxes[0].float().split(2, 1)
    kept = (scores > LEAST_DETECTION_SCORE) & (sizes.prod(1) > LEAST_BOX_AREA)
    boxes = torch.cat([centers - sizes / 2, centers + sizes / 2], 1)[kept]
    return boxes[scores[kept].argsort(descending=True)[:MOST_THINGS]]


def outline(outliner: Sam2Model, photo: Image.Image, boxes: Tensor) -> NDArray[np.uint8]:
    """Each pixel's thing, by number. Smaller things lie on top of larger ones."""
    result = outliner(
        _normalised(photo, (SIDE, SIDE)), input_boxes=boxes[None] * SIDE, multimask_output=False
    )
    logits = functional.interpolate(result.pred_masks[0].float(), photo.size[::-1], mode="bilinear")
    masks = (logits[:, 0] > 0)[result.iou_scores[0, :, 0] > LEAST_OUTLINE_SCORE].numpy()
    numbers = np.ones(photo.size[::-1], np.uint8)
    for number, mask in enumerate(sorted(masks, key=np.sum, reverse=True), FIRST_THING):
        numbers[mask] = number
    return numbers


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new folder")
    parser.add_argument("--least", type=int, default=2, help="things that a photo must have")
    arguments = parser.parse_args()
    claim_output(parser, arguments.output)

    for kind in ("RGB", "GT"):
        (arguments.output / kind).mkdir(parents=True)
    detector, outliner = DetrForObjectDetection.from_pretrained(DETECTOR).eval(), _load_outliner()
    for path in arguments.photos:
        with Image.open(path) as file:
            photo = ImageOps.exif_transpose(file).convert("RGB")
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            boxes = find_boxes(detector, photo)
            if len(boxes) < arguments.least:
                continue
            numbers = outline(outliner, photo, boxes)
        if numbers.max() >= FIRST_THING:
            Image.fromarray(numbers).save(arguments.output / "GT" / f"{path.stem}.png")
            shutil.copy(path, arguments.output / "RGB")


if __name__ == "__main__":
    run(main)
