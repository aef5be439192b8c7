"""Makes the backbone's weights file from facebook/dinov2-small, in 4 bits."""

import argparse
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from training import core, quantize
from training.command import claim_output, run
from training.export import export
from training.layers import Dense
from training.semantic_fusion.backbone import PATCH, PATCHES, WIDTH, Backbone

SOURCE = "facebook/dinov2-small"
SOURCE_PATCH = 14
SOURCE_PATCHES = 37
IMAGENET_MEAN = torch.tensor([0.485, 0.456, 0.406]).view(3, 1, 1)
IMAGENET_DEVIATION = torch.tensor([0.229, 0.224, 0.225]).view(3, 1, 1)

State = dict[str, Tensor]


def _convert_embeddings(source: State) -> State:
    """Folds into the first layer the scaling of colours, and shrinking each patch to DINOv2's."""
    weight = source["embeddings.patch_embeddings.projection.weight"]
    bias = source["embeddings.patch_embeddings.projection.bias"]
    bias = bias + (weight * (0.5 - IMAGENET_MEAN) / IMAGENET_DEVIATION).sum((1, 2, 3))
    shrink = functional.interpolate(
        torch.eye(PATCH)[None, None], (SOURCE_PATCH, PATCH), mode="bicubic"
    )[0, 0]
    weight = shrink.T @ (weight * 0.5 / IMAGENET_DEVIATION) @ shrink

    first, grid = source["embeddings.position_embeddings"][0].split([1, SOURCE_PATCHES**2])
    grid = grid.T.reshape(1, WIDTH, SOURCE_PATCHES, SOURCE_PATCHES)
    grid = functional.interpolate(grid, (PATCHES, PATCHES), mode="bicubic")[0].flatten(1).T
    positions = torch.cat([first + source["embeddings.cls_token"][0], grid])
    return {"cut.weight": weight, "cut.bias": bias, "embed.weight": positions}


def _convert_block(source: State, number: int) -> State:
    """Folds each norm's gain into the layer after it, and each layer scale into the one before."""

    def read(*names: str) -> tuple[Tensor, Tensor]:
        keys = [f"encoder.layer.{number}.{name}" for name in names]
        weight, bias = (torch.cat([source[f"{k}.{p}"] for k in keys]) for p in ("weight", "bias"))
        return weight, bias

    projections = [f"attention.attention.{part}" for part in ("query", "key", "value")]
    halves = {"attend": (projections, "attention.output.dense"), "think": (["mlp.fc1"], "mlp.fc2")}
    state: State = {}
    for half, (name, (first, last)) in enumerate(halves.items(), 1):
        (gain, offset), (weight, bias) = read(f"norm{half}"), read(*first)
        state |= {f"{name}.1.weight": weight * gain, f"{name}.1.bias": bias + weight @ offset}
        scale, (weight, bias) = (
            source[f"encoder.layer.{number}.layer_scale{half}.lambda1"],
            read(last),
        )
        state |= {f"{name}.3.weight": weight * scale[:, None], f"{name}.3.bias": bias * scale}
    return {f"blocks.{number}.{key}": value for key, value in state.items()}


def original() -> Backbone:
    source = load_file(hf_hub_download(SOURCE, "model.safetensors"))
    backbone = Backbone()
    state = _convert_embeddings(source)
    for number in range(len(backbone.blocks)):
        state |= _convert_block(source, number)
    backbone.load_state_dict(state)
    return backbone.eval().requires_grad_(False)


def quantize_in_place(backbone: Backbone, colors: Tensor) -> dict[str, quantize.Stored]:
    """Each layer is quantised as the pictures reach it, so it sees the errors of those before."""
    stored: dict[str, quantize.Stored] = {}
    names = {module: name for name, module in backbone.named_modules()}

    def before(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        weight, tokens = layer.get_parameter("weight"), inputs[0].transpose(0, 1).flatten(1)
        # The mean input's share of the error goes into the bias, so only the rest matters.
        stored[names[layer]] = quantize.to_nibbles(weight, tokens.cov())
        expanded = quantize.expand(stored[names[layer]])
        layer.get_parameter("bias").add_((weight - expanded) @ tokens.mean(1))
        weight.copy_(expanded)

    hooks = [m.register_forward_pre_hook(before) for m in names if isinstance(m, Dense)]
    backbone(colors)
    for hook in hooks:
        hook.remove()
    return stored


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="+", help="some dozens, to calibrate on")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a new .safetensors file")
    arguments = parser.parse_args()
    claim_output(parser, arguments.output)

    side = PATCH * PATCHES
    scenes = [
        core.prepare(core.read_scene(photo, None, 2 * side), side) for photo in arguments.photos
    ]
    pixels = torch.stack([torch.from_numpy(scene.color[..., :3]) for scene in scenes])
    backbone = original()
    stored = quantize_in_place(backbone, pixels.permute(0, 3, 1, 2) / 127.5 - 1)
    export(backbone, "dinov2-small", (3, side, side), arguments.output, torch.int8, stored)


if __name__ == "__main__":
    run(main)
