"""Whether each player's row of discard piles will fit in the picture."""

from collections.abc import Sequence

import numpy as np

from models.spec import Array

ROW_LENGTH = 4.6  # card widths from the stock's centre to the fourth discard pile's, laid close
OFF_CENTRE = 1.0  # card widths: a stock so far to one side shows which way its row will run


def has_room(stock: Array, stocks: Sequence[Array], size: tuple[int, int]) -> bool:
    """Outlines are in shares of the picture, and `size` is its width and height.

    A row runs along the stock's short side, towards the middle of its player's side of the table.
    """
    corners = stock * size
    sides = [(corners[i + 1] - corners[i] + corners[i + 2] - corners[i - 1]) / 2 for i in (0, 1)]
    across, centre = min(sides, key=lambda side: float(side @ side)), corners.mean(0)
    middle = np.mean([other.mean(0) for other in stocks], 0) * size
    inward = float((middle - centre) @ across / (across @ across))
    ways = [np.sign(inward)] if abs(inward) > OFF_CENTRE else [1, -1]
    ends = (centre + way * ROW_LENGTH * across for way in ways)
    return any(((end >= 0) & (end <= size)).all() for end in ends)
