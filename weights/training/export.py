"""Writes and reads weights files. docs/training.md describes the format."""

import copy
import json
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn

from training import quantize
from training.graph import Shape, trace
from training.layers import Dense

FORMAT_VERSION = "2"
FEWEST_ROUNDED = 8
"""A convolution with fewer outputs is small, and would not run in 8 bits anyway."""


def _store(module: nn.Module, dtype: torch.dtype) -> quantize.Stored:
    weight = module.get_parameter("weight").detach()
    if dtype == torch.int8 and isinstance(module, nn.Conv2d) and len(weight) < FEWEST_ROUNDED:
        return {"weight": weight}
    if isinstance(module, Dense) or dtype == torch.int8:
        return quantize.to_bytes(weight, quantize.largest_for(module))
    return {"weight": weight.to(dtype)}


def write(
    path: Path, method: str, graphs: Mapping[str, object], tensors: dict[str, Tensor]
) -> None:
    text = json.dumps(graphs, separators=(",", ":"))
    plain = save(tensors)
    data = plain[8 + int.from_bytes(plain[:8], "little") :]
    metadata = {
        "format": "rgbd-saliency",
        "format_version": FORMAT_VERSION,
        "method": method,
        "graphs": text,
        "crc32": str(zlib.crc32(text.encode() + data)),
    }
    unfinished = path.with_name(f".{path.name}.partial")
    unfinished.write_bytes(save(tensors, metadata))
    unfinished.replace(path)


def export(
    network: nn.Module,
    method: str,
    inputs: Shape | Mapping[str, Sequence[Shape]],
    path: Path,
    dtype: torch.dtype = torch.float16,
    quantized: Mapping[str, quantize.Stored] | None = None,
) -> None:
    """Tensors are named after their modules.

    `inputs` is the shape that `forward` takes, or the shapes that each of several methods takes.
    `quantized` holds weights that are already as they should be stored.
    """
    network = copy.deepcopy(network).cpu().eval()
    graphs: dict[str, object] = {}
    tensors: dict[str, Tensor] = {}
    for name, shapes in (inputs if isinstance(inputs, Mapping) else {"forward": [inputs]}).items():
        graphs[name], weighted = trace(network, shapes, name)
        for layer, module in weighted.items():
            stored = dict((quantized or {}).get(layer) or _store(module, dtype))
            if isinstance(module, nn.Conv2d | Dense):
                bias = torch.zeros(len(module.weight)) if module.bias is None else module.bias
                stored["bias"] = bias.detach().to(dtype if dtype.is_floating_point else torch.half)
            tensors |= {f"{layer}.{part}": value.contiguous() for part, value in stored.items()}
    write(path, method, graphs, tensors)


def read_state(path: Path) -> dict[str, Tensor]:
    """A file's weights and biases as floats, for `load_state_dict`."""
    layers: dict[str, quantize.Stored] = defaultdict(dict)
    for key, tensor in load_file(path).items():
        layer, _, part = key.rpartition(".")
        layers[layer][part] = tensor
    weights = {f"{name}.weight": quantize.expand(stored) for name, stored in layers.items()}
    return weights | {
        f"{name}.bias": s["bias"].float() for name, s in layers.items() if "bias" in s
    }


def read_graphs(path: Path) -> dict[str, Any]:
    """A file's graphs as today's format has them."""
    with safe_open(path, "pt") as file:
        metadata = file.metadata()
    if metadata["format_version"] != "1":
        return dict(json.loads(metadata["graphs"]))
    graph = json.loads(metadata["graph"])
    inputs = [{"name": "input", "shape": graph["input"]}]
    outputs = [graph["layers"][-1]["name"]]
    return {"forward": {"inputs": inputs, "layers": graph["layers"], "outputs": outputs}}
