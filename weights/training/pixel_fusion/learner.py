"""The network in the form that learns: with batch norm or scaled filters, and rounded weights."""

import copy
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.grad import conv2d_weight

from training import quantize
from training.pixel_fusion.network import WIDTHS, Block, PixelFusion

TYPICAL_WEIGHT = 0.1
WIDEST_QUICK_FILTER = 3


class _WideDepthwise(torch.autograd.Function):
    """On a CPU, PyTorch's gradients of a depthwise filter over three columns wide are slow.

    Here the filter's is taken in strips, and the input's as a forward convolution.
    """

    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor, bias: Tensor, stride: int) -> Tensor:
        context.save_for_backward(x, weight)
        context.stride = stride
        return functional.conv2d(x, weight, bias, stride, weight.shape[-1] // 2, groups=len(weight))

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        (x, weight), slope, stride = context.saved_tensors, slopes[0], context.stride
        channels, _, side, _ = weight.shape
        strips, reach = [], side // 2
        for first in range(0, side, WIDEST_QUICK_FILTER):
            end = min(first + WIDEST_QUICK_FILTER, side)
            seen = functional.pad(x, (reach - first, end - 1 - reach, reach, reach))
            shape = (channels, 1, side, end - first)
            strips.append(conv2d_weight(seen, shape, slope, stride, groups=channels))
        spread = slope
        if stride > 1:
            spread = torch.zeros_like(x)
            spread[..., ::stride, ::stride] = slope
        inward = functional.conv2d(spread, weight.flip(2, 3), padding=reach, groups=channels)
        return inward, torch.cat(strips, 3), slope.sum((0, 2, 3)), None


class _Convolution(nn.Module):
    def __init__(self, plain: nn.Conv2d, has_norm: bool) -> None:
        super().__init__()
        self.stride, self.groups = plain.stride[0], plain.groups
        self.largest = quantize.largest_for(plain)
        # Folding batch norm leaves filters of very different sizes. They all learn at one size.
        size = plain.weight.detach().square().mean((1, 2, 3), keepdim=True).sqrt()
        self.scale = nn.Buffer(size.clamp(min=1e-6) / TYPICAL_WEIGHT)
        self.weight = nn.Parameter(plain.weight.detach() / self.scale)
        self.bias = nn.Parameter(plain.get_parameter("bias").detach().clone())
        self.norm = nn.BatchNorm2d(plain.out_channels) if has_norm else None

    def forward(self, x: Tensor) -> Tensor:
        weight = self.weight * self.scale
        with torch.no_grad():
            rounding = quantize.expand(quantize.to_bytes(weight, self.largest)) - weight
        weight, side = weight + rounding, weight.shape[-1]
        if self.groups > 1 and side > WIDEST_QUICK_FILTER and x.is_cpu:
            y = _WideDepthwise.apply(x, weight.to(x.dtype), self.bias.to(x.dtype), self.stride)
        else:
            y = functional.conv2d(x, weight, self.bias, self.stride, side // 2, groups=self.groups)
        result: Tensor = y if self.norm is None else self.norm(y)
        return result

    def folded(self) -> list[Tensor]:
        """The weight and bias of one plain convolution that does the same."""
        weight, norm = self.weight * self.scale, self.norm
        if norm is None:
            return [weight, self.bias]
        gain = norm.weight / (norm.get_buffer("running_var") + norm.eps).sqrt()
        bias = (self.bias - norm.get_buffer("running_mean")) * gain + norm.bias
        return [weight * gain.view(-1, 1, 1, 1), bias]


class Learner(nn.Module):
    """A new network learns with batch norm, and also answers at each coarser size."""

    def __init__(self, network: PixelFusion, is_new: bool) -> None:
        super().__init__()
        self.network = copy.deepcopy(network)
        for name, module in network.named_modules():
            if isinstance(module, nn.Conv2d):
                has_norm = is_new and name != "head" and ".gate." not in name
                self.network.set_submodule(name, _Convolution(module, has_norm))
        for block in self.network.modules():
            if is_new and isinstance(block, Block) and block.skips:
                nn.init.zeros_(block.get_parameter("body.2.0.norm.weight"))
        self.sketches = nn.ModuleList(nn.Conv2d(width, 1, 1) for width in WIDTHS[1:-1] if is_new)

    def forward(self, x: Tensor) -> list[Tensor]:
        """Logits, the finest first."""
        finest, *coarser = self.network.ascend(self.network.encode(x))
        sketches = [sketch(y) for sketch, y in zip(self.sketches, coarser, strict=False)]
        return [self.network.head(finest), *sketches]

    def folded(self) -> list[Tensor]:
        """In the order of the plain network's parameters."""
        layers = (layer for layer in self.network.modules() if isinstance(layer, _Convolution))
        return [tensor for layer in layers for tensor in layer.folded()]
