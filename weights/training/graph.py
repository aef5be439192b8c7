"""Traces a PyTorch module to the layers of a weights file."""

import operator
from collections.abc import Sequence
from typing import Any

import torch
from torch import fx, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from training import layers

Layer = dict[str, Any]
Shape = tuple[int, int, int]
"""Channels, height, width."""

_MODULES: dict[type, str] = {
    nn.Sigmoid: "sigmoid",
    layers.Dense: "dense",
    layers.Norm: "norm",
    layers.Attention: "attention",
    layers.Embed: "embed",
    layers.Patches: "patches",
    layers.Shuffle: "shuffle",
}
_FUNCTIONS: dict[Any, str] = {
    operator.add: "add",
    operator.mul: "multiply",
    torch.cat: "concatenate",
}


class _Tracer(fx.Tracer):
    def is_leaf_module(self, m: nn.Module, module_qualified_name: str) -> bool:
        return type(m) in _MODULES or super().is_leaf_module(m, module_qualified_name)


def _operation(node: fx.Node, module: nn.Module | None) -> Layer:
    match module:
        case nn.Conv2d(dilation=(1, 1), padding_mode="zeros"):
            settings = {"stride": module.stride[0], "padding": module.padding[0]}
            return {"op": "conv", **settings, "groups": module.groups, "relu": False}
        case layers.Attention():
            return {"op": "attention", "heads": module.heads}
        case nn.GELU(approximate="none"):
            return {"op": "gelu"}
        case nn.AvgPool2d(kernel_size=2, stride=2, padding=0):
            return {"op": "average_pool"}
        case nn.AdaptiveAvgPool2d(output_size=1):
            return {"op": "mean"}
        case nn.Upsample(scale_factor=2.0, mode="bilinear") if not module.align_corners:
            return {"op": "upsample"}
    if name := _MODULES.get(type(module)) or _FUNCTIONS.get(node.target):
        return {"op": name}
    raise ValueError(f"The runner has no operation for {module or node.target}.")


def _sources(node: fx.Node) -> list[fx.Node]:
    """Unlike `all_input_nodes`, this keeps one that is read twice."""
    found: list[fx.Node] = []
    fx.map_arg(node.args, found.append)
    return found


def trace(
    network: nn.Module, shapes: Sequence[Shape], method: str = "forward"
) -> tuple[dict[str, Any], dict[str, nn.Module]]:
    """The graph of one of the network's methods, and its modules that have weights, by name.

    Batch norm and ReLU are folded into the convolutions before them.
    """
    tracer = _Tracer()
    tracer.traced_func_name = method
    made: dict[fx.Node, Layer] = {}
    graph: dict[str, Any] = {"inputs": [], "layers": []}
    weighted: dict[str, nn.Module] = {}
    for node in tracer.trace(network).nodes:
        inputs = [made[source] for source in _sources(node)]
        module = network.get_submodule(str(node.target)) if node.op == "call_module" else None
        if node.op == "placeholder":
            made[node] = {"name": node.name, "shape": shapes[len(graph["inputs"])]}
            graph["inputs"].append(made[node])
        elif node.op == "output":
            graph["outputs"] = [layer["name"] for layer in inputs]
        elif isinstance(module, nn.BatchNorm2d | nn.ReLU):
            layer = made[node] = inputs[0]
            convolution = weighted.get(layer["name"])
            is_shared = len(_sources(node)[0].users) > 1
            if not isinstance(convolution, nn.Conv2d) or layer["relu"] or is_shared:
                raise ValueError(f"{node.target} must directly follow a convolution.")
            if isinstance(module, nn.ReLU):
                layer["relu"] = True
            else:
                weighted[layer["name"]] = fuse_conv_bn_eval(convolution, module)
        elif isinstance(module, nn.Dropout | nn.Identity):
            made[node] = inputs[0]
        else:
            taken = module is None or any(layer["name"] == node.target for layer in made.values())
            name = node.name if taken else str(node.target)
            names = [source["name"] for source in inputs]
            made[node] = {"name": name, "inputs": names, **_operation(node, module)}
            graph["layers"].append(made[node])
            if module is not None and hasattr(module, "weight"):
                weighted[name] = module
    return graph, weighted
