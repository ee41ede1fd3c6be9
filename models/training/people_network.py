"""The network that marks people. It starts from the first stages of a pretrained MobileNetV4."""

from collections import OrderedDict

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from models.training.networks import NORM_MOMENTUM, convolution

BACKBONE = "timm/mobilenetv4_conv_small.e2400_r224_in1k"
# ImageNet's, as BGR.
MEAN, SPREAD = torch.tensor([[103.5, 116.3, 123.7], [57.4, 57.1, 58.4]])[:, None, :, None, None]


def _layer(
    inputs: int, outputs: int, size: int = 1, stride: int = 1, norm: str = "bn1", relu: bool = True
) -> nn.Module:
    """Its parts have the names that the pretrained file gives them. `bn` marks an inner one."""
    groups = inputs if norm == "bn" and size > 1 else 1
    conv = nn.Conv2d(inputs, outputs, size, stride, size // 2, groups=groups, bias=False)
    parts = {"conv": conv, norm: nn.BatchNorm2d(outputs, momentum=NORM_MOMENTUM)}
    return nn.Sequential(OrderedDict(parts | ({"relu": nn.ReLU(inplace=True)} if relu else {})))


class _Bottleneck(nn.Module):
    def __init__(self, inputs: int, is_first: bool) -> None:
        super().__init__()
        self._is_first = is_first
        size, stride = (5, 2) if is_first else (3, 1)
        self.dw_start = (
            _layer(inputs, inputs, 5, 1, "bn", relu=False) if is_first else nn.Identity()
        )
        self.pw_exp = _layer(inputs, 192, norm="bn")
        self.dw_mid = _layer(192, 192, size, stride, "bn")
        self.pw_proj = _layer(192, 96, norm="bn", relu=False)

    def forward(self, features: Tensor) -> Tensor:
        step: Tensor = self.pw_proj(self.dw_mid(self.pw_exp(self.dw_start(features))))
        return step if self._is_first else features + step


class People(nn.Module):
    """It takes BGR pictures of 0 to 255, and gives odds at half their size."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = _layer(3, 32, 3, 2)
        self.blocks = nn.Sequential(
            nn.Sequential(_layer(32, 32, 3, 2), _layer(32, 32)),
            nn.Sequential(_layer(32, 96, 3, 2), _layer(96, 64)),
            nn.Sequential(_Bottleneck(64, True), *(_Bottleneck(96, False) for _ in range(4))),
        )
        self.from_coarse, self.from_middle = nn.Conv2d(96, 32, 1), nn.Conv2d(64, 32, 1)
        self.middle = convolution(32, 32)
        self.fine = nn.Sequential(_layer(64, 24), convolution(24, 24), nn.Conv2d(24, 4, 1))
        stored = load_file(hf_hub_download(BACKBONE, "model.safetensors"))
        stored["stem.conv.weight"] = stored["conv_stem.weight"].flip(1)
        stored |= {f"stem.{name}": it for name, it in stored.items() if name.startswith("bn1.")}
        own = self.state_dict()
        self.load_state_dict(
            {n: stored[n] if n.startswith(("stem", "blocks")) else own[n] for n in own}
        )

    def logits(self, image: Tensor) -> Tensor:
        # The first layers keep what real photos taught them, which drawings would wear away.
        with torch.no_grad():
            fine = self.blocks[0].eval()(self.stem.eval()((image - MEAN) / SPREAD))
        middle = self.blocks[1](fine)
        coarse = self.from_coarse(self.blocks[2](middle))
        middle = self.middle(self.from_middle(middle) + _like(coarse, middle))
        return functional.pixel_shuffle(self.fine(torch.cat([fine, _like(middle, fine)], 1)), 2)

    def forward(self, image: Tensor) -> Tensor:
        return self.logits(image).sigmoid()


def _like(coarse: Tensor, fine: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(coarse, scale_factor=2)
    return doubled[..., : fine.shape[2], : fine.shape[3]]
