"""semantic-fusion as one ONNX model, with its dense layers in 8 bits, for onnxruntime-web."""

import sys
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.shape_inference import quant_pre_process

from training.semantic_fusion import backbone, network


class Whole(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.backbone, self.fusion = backbone.load(), network.load()

    def forward(self, planes):
        return self.fusion.detect(planes, self.backbone(planes[:, :3]))[0]


floats, integers = (Path(sys.argv[1], f"semantic-{kind}.onnx") for kind in ("floats", "fusion"))
example = (torch.zeros(1, 5, 320, 320),)
torch.onnx.export(
    Whole().eval(), example, floats, input_names=["input"], external_data=False, verbose=False
)
quant_pre_process(floats, floats, skip_symbolic_shape=True)
# Its integer convolutions are slower than its float ones.
quantize_dynamic(floats, integers, ["MatMul"], per_channel=True, weight_type=QuantType.QInt8)
