"""How the cards of a drawn pile shade each other, which is most of what shows their edges."""

import numpy as np
from numpy.random import Generator

from models.drawing.paint import paste
from models.spec import Array
from models.training.scenes import card_shadow

# Of tables. A lamp overhead shows no card's edge, and a low one's shadow looks like another card.
OVERHEAD_LAMP_SHARE, LOW_LAMP_SHARE = 0.25, 0.2
WORN_SHARE = 0.5  # of decks, whose cards are bowed, so that each casts a shadow of its own size
BOWED = 0.4  # the spread of that size, as a logarithm
# Of tables, where the cards of a run lie so tight that they cast one shadow, and little on each
# other. A network that has only seen a shadow for each card is too sure that a squared run is one.
TIGHT_SHARE, MOST_SHADOW_WITHIN = 0.6, 0.3
RIM_PX = 4


class Stacking:
    def __init__(self, rng: Generator, card_px: int) -> None:
        self._rng, self.shadow = rng, _edge_shadow(rng, card_px)
        self._bowed = BOWED * (rng.random() < WORN_SHARE)
        self._bows: dict[int, float] = {}  # by card
        self.is_tight = rng.random() < TIGHT_SHARE
        self._within = MOST_SHADOW_WITHIN * rng.random() ** 2

    def laid_on(self, drawing: Array, cards: list[tuple[Array, Array]], top: int) -> Array:
        """Each a sprite with its corners. Where their shadows overlap, they are no darker."""
        *cast, strength = self.shadow
        bow = self._bows.setdefault(top, np.exp(self._rng.normal(0, self._bowed)))
        dx, dy, blur = (bow * length for length in cast)
        cards = [_without_a_fringe(*card) for card in cards] if self.is_tight else cards
        alone = [drawing.copy() for _ in cards]
        for own, card in zip(alone, cards, strict=True):
            paste(own, *card, (dx, dy, blur, strength))
        drawing = np.minimum.reduce(alone)
        for card in cards if self.is_tight else ():
            paste(drawing, *card, (dx, dy, blur, strength * self._within))
        return np.asarray(drawing)


def _edge_shadow(rng: Generator, card_px: int) -> tuple[float, float, float, float]:
    (dx, dy, blur, strength), lamp = card_shadow(rng, card_px), rng.random()
    if lamp < LOW_LAMP_SHARE:
        cast = card_px * rng.uniform(0.02, 0.06) * np.exp(1j * rng.uniform(0, 7))
        return cast.real, cast.imag, rng.uniform(1, 5), rng.uniform(0.2, 0.6)
    return dx, dy, blur, strength * (rng.uniform(0, 0.3) if 1 - lamp < OVERHEAD_LAMP_SHARE else 1)


def _without_a_fringe(sprite: Array, corners: Array) -> tuple[Array, Array]:
    """A warp darkens a sprite's rim, which would show every white edge on a white card."""
    padded = np.pad(sprite, ((RIM_PX, RIM_PX), (RIM_PX, RIM_PX), (0, 0)), "edge")
    padded[..., 3] = np.pad(sprite[..., 3], RIM_PX)
    across, along = corners[1] - corners[0], corners[3] - corners[0]
    outwards = np.array([across / sprite.shape[1], along / sprite.shape[0]]) * RIM_PX
    return padded, corners + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ outwards
