"""Other colours for pictures that have been drawn already. Channels come first."""

import torch
from numpy.random import Generator
from torch import Tensor


def recoloured(images: Tensor) -> Tensor:
    """As other cameras would give them."""
    count, levels = len(images), images / 255

    def uniform(low: float, high: float, channels: int = 1) -> Tensor:
        return levels.new_empty(count, channels, 1, 1).uniform_(low, high)

    levels = levels.mean(1, keepdim=True).lerp(levels, uniform(0.7, 1.2))
    levels = (levels * uniform(0.9, 1.1, 3) * uniform(0.85, 1.1)).clamp(0, 1)
    return 255 * levels.pow(uniform(-0.26, 0.26).exp())


def swap_colours(rng: Generator, images: Tensor) -> None:
    """In every third example. One that holds several pictures has them all swapped alike."""
    some = torch.unflatten(images[::3], 1, (-1, 3))
    some.copy_(torch.stack([some[:, :, channel] for channel in rng.permutation(3).tolist()], 2))
