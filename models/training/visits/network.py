"""The networks that compare pictures of one spot. Each takes them as channels of 0 to 255."""

import torch
from torch import Tensor, nn

from models.pairs import CHANGES, RING_SIZE, RINGS
from models.training.networks import Residual, convolution
from models.training.visits.examples import BACKWARDS

DARKEST = 12  # of 255: a darker picture is not brought up further, since it is mostly noise
RARE = -3.0  # as a logit: each mask is mostly empty, which is slow to learn from even odds
FAINT_GAIN = 6
USUAL_OFFSET = 0.03  # card widths, of an edge from the finder's outline
# Pairs of a pile's four views: round the old card, round the new, each round its own, and crossed.
COMPARED = (0, 1), (2, 3), (0, 3), (1, 2)
CHANNELS = torch.channels_last


class Comparer(nn.Module):
    def logits(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Of the classes, and of the masks that only training asks for."""
        raise NotImplementedError

    def forward(self, pictures: Tensor) -> Tensor:
        return self.logits(pictures)[0].softmax(1)


def _evened(pictures: Tensor, count: int) -> tuple[Tensor, ...]:
    return (pictures / (pictures.mean((1, 2, 3), keepdim=True) + DARKEST) - 1).chunk(count, 1)


def _difference(first: Tensor, second: Tensor) -> Tensor:
    return (first - second).abs().sum(1, keepdim=True)


def _pooled(*maps: Tensor) -> Tensor:
    return torch.cat([pool for m in maps for pool in (m.mean((2, 3)), m.amax((2, 3)))], 1)


def _verdict(inputs: int, classes: int) -> nn.Module:
    hidden = nn.Linear(inputs, 96, bias=False)
    return nn.Sequential(hidden, nn.BatchNorm1d(96), nn.ReLU(), nn.Linear(96, classes))


def _masks(inputs: int, count: int) -> nn.Module:
    layer = nn.Conv2d(inputs, count, 1)
    layer.state_dict()["bias"].fill_(RARE)
    return layer


def _faint(difference: Tensor) -> Tensor:
    """A white border on a white border shows only as a faint line, which has to count."""
    return torch.tanh(FAINT_GAIN * difference)


def _block(inputs: int, outputs: int, kernel: tuple[int, int] = (1, 1)) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, kernel, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _RoundTheCard(nn.Module):
    """Each stretch of the edge hears from those beside it, and from the one across the card.

    An outline that is a millimetre out on one side is as far in on the other. A second card is not.
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.mix = _block(4 * channels, channels)

    def forward(self, columns: Tensor) -> Tensor:
        heard = [columns.roll(shift, 3) for shift in (1, -1, RING_SIZE[0] // 4)]
        return torch.add(columns, self.mix(torch.cat([columns, *heard], 1)))


class EdgesNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            convolution(4, 24, (1, 2)),
            convolution(24, 32, (2, 1)),
            Residual(32),
            _block(32, 80, (len(RINGS) // 2, 1)),
            *(_RoundTheCard(80) for _ in range(4)),
            nn.Conv2d(80, 1, 1),
        )

    def forward(self, rings: Tensor) -> Tensor:
        (view,) = _evened(rings, 1)
        grey = view.mean(1, keepdim=True)
        layers = torch.cat([view, _faint(grey - grey.roll(1, 2))], 1)
        offsets: Tensor = self.layers(layers.contiguous(memory_format=CHANNELS))
        return USUAL_OFFSET * offsets.flatten(1)


class ChangeNetwork(Comparer):
    def __init__(self, masks: int) -> None:
        super().__init__()
        self.edges = nn.Sequential(
            convolution(24, 32, (1, 2)),
            Residual(32),
            convolution(32, 32, (2, 1)),
            convolution(32, 32),
        )
        self.across = _block(32, 112, (len(RINGS) // 2, 1))
        self.along = nn.Sequential(*(_RoundTheCard(112) for _ in range(3)))
        self.masks, self.verdict = _masks(112, masks), _verdict(2 * 112, len(CHANGES))

    def logits(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        views = _evened(pictures, 4)
        greys = torch.cat([view.sum(1, keepdim=True) for view in views], 1) / 3
        first, second = zip(*COMPARED, strict=True)
        differences = [_difference(views[one], views[other]) for one, other in COMPARED]
        lines = _faint(greys - greys.roll(1, 2)), _faint(greys[:, first] - greys[:, second])
        layers = torch.cat([*views, *differences, *lines], 1)
        stretches = self.along(self.across(self.edges(layers.contiguous(memory_format=CHANNELS))))
        return self.verdict(_pooled(stretches)), self.masks(stretches)

    def forward(self, pictures: Tensor) -> Tensor:
        """A visit is judged as it is, mirrored, and played backwards, whose errors differ."""
        backwards = torch.cat(pictures.chunk(4, 1)[::-1], 1)
        views = [pictures, pictures.flip(3), backwards, backwards.flip(3)]
        plain, mirrored, *undone = self.logits(torch.cat(views))[0].log_softmax(1).chunk(4)
        forwards = (plain + mirrored) / 2
        opposite = [CHANGES.index(BACKWARDS.get(name, name)) for name in CHANGES]
        has_one = torch.tensor([name in BACKWARDS for name in CHANGES])
        both = (forwards + (undone[0] + undone[1])[:, opposite] / 2) / 2
        return torch.where(has_one, both, forwards).softmax(1)


class CarryNetwork(Comparer):
    def __init__(self, masks: int) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolution(12, 24, 2), convolution(24, 32, 2))
        self.coarse = nn.Sequential(
            convolution(32, 48, 2), convolution(48, 48), convolution(48, 48)
        )
        self.up = nn.Sequential(nn.Conv2d(48, 32, 1), nn.Upsample(scale_factor=2))
        self.last = convolution(32, 32)
        self.masks, self.verdict = _masks(32, masks), _verdict(2 * (32 + 48), 2)

    def logits(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        frames = before, now, after = _evened(pictures, 3)
        came, went = _difference(before, now), _difference(now, after)
        fine = self.fine(torch.cat([*frames, came, went, torch.minimum(came, went)], 1))
        coarse = self.coarse(fine)
        last = self.last(fine + self.up(coarse))
        return self.verdict(_pooled(last, coarse)), self.masks(last)
