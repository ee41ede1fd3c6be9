"""The finder and the reader. Both take BGR pictures of 0 to 255, channels first."""

import torch
from torch import Tensor, nn

from models.shapes import SHAPE_CHANNELS
from models.spec import CLASS_COUNT, NO_CARD_CLASS, OTHER_CLASS
from models.training.crops import LABEL_COUNT

CARD_CHANNELS = 3 + SHAPE_CHANNELS  # score, the way to the centre, the shape
NORM_MOMENTUM = 0.01  # batches are small, and the export keeps whatever the last ones left


def convolution(
    inputs: int, outputs: int, stride: int | tuple[int, int] = 1, dilation: int = 1
) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False),
        nn.BatchNorm2d(outputs, momentum=NORM_MOMENTUM),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.step = convolution(channels, channels, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.step(features))


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            convolution(3, 16, 2),
            convolution(16, 32, 2),
            Residual(32),
            convolution(32, 48, 2),
            Residual(48),
            Residual(48),
        )
        self.coarse = nn.Sequential(
            convolution(48, 80, 2),
            Residual(80),
            Residual(80, dilation=2),
            Residual(80),
            nn.Conv2d(80, 48, 1),
            nn.Upsample(scale_factor=2),
        )
        self.head = nn.Sequential(
            convolution(48, 48), convolution(48, 48), nn.Conv2d(48, CARD_CHANNELS, 1)
        )

    def logits(self, image: Tensor) -> Tensor:
        fine = self.fine((image - 110) / 64)
        maps: Tensor = self.head(fine + self.coarse(fine))
        return maps

    def forward(self, image: Tensor) -> Tensor:
        cards = self.logits(image)
        return torch.cat([cards[:, :1].sigmoid(), cards[:, 1:]], 1)


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 24, 2),
            convolution(24, 48, 2),
            Residual(48),
            convolution(48, 64, 2),
            Residual(64),
            convolution(64, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * 3 * 5, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
        )
        self.head = nn.Linear(160, LABEL_COUNT)
        self.mirror = nn.Linear(160, 1)

    def logits(self, crop: Tensor) -> tuple[Tensor, Tensor]:
        centred = crop - crop.mean((1, 2, 3), keepdim=True)
        features = self.body(centred / (centred.abs().mean((1, 2, 3), keepdim=True) + 4))
        return self.head(features), self.mirror(features)[:, 0]

    def forward(self, crop: Tensor) -> tuple[Tensor, Tensor]:
        logits, mirrored = self.logits(crop)
        odds = logits.softmax(1)
        other = odds[:, CLASS_COUNT:].sum(1, keepdim=True)
        no_card = odds[:, NO_CARD_CLASS:CLASS_COUNT]
        return torch.cat([odds[:, :OTHER_CLASS], other, no_card], 1), mirrored
